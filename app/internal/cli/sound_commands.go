package cli

type soundCommands struct {
	Render renderCommand `cmd:"" help:"Write what practice would play to a WAV file, at any rate."`
	Doctor doctorCommand `cmd:"" help:"Measure how keys come in and sound goes out on this machine."`
}
