package cli

type pluginCommands struct{}
