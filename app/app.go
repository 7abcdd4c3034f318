// Package app wires the command line, the studio and the window together.
package app

import (
	"os"

	"woodshed/app/internal/cli"
)

// Main runs the program with the given arguments, and returns its exit status.
func Main(args []string) int {
	return cli.Run(args, &cli.Console{Out: os.Stdout, Err: os.Stderr})
}
