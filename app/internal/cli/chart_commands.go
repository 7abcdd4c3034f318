package cli

type chartCommands struct{}
