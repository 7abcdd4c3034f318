package cli

type chartCommands struct {
	Notes   notesCommand   `cmd:"" help:"List the notes of a chart file, with their times."`
	Convert convertCommand `cmd:"" help:"Write a chart file, or a folder of them, in another format, and name all that is lost."`
}
