package cli

type scoreCommands struct{}
