package cli

type soundCommands struct{}
