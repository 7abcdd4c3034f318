package cli

type editCommands struct {
	Check checkCommand `cmd:"" help:"List what is wrong with charts, and fail if a game could not play one."`
	Tempo tempoCommand `cmd:"" help:"Find the BPM and the first beat of an audio file."`
}
