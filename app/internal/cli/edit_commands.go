package cli

type editCommands struct{}
