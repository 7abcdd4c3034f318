// Package cli is the command line: a thin front that parses arguments, calls the
// packages that do the work, and prints.
package cli

import (
	"errors"
	"fmt"

	"github.com/alecthomas/kong"
)

// commands is the table of commands. Each has a Run(*Console) error method.
type commands struct {
	Charts  chartCommands  `embed:""`
	Editing editCommands   `embed:""`
	Sound   soundCommands  `embed:""`
	Scoring scoreCommands  `embed:""`
	Plugins pluginCommands `embed:""`
}

// Run runs the command that args name. It returns the exit status: 0 on success,
// 1 on failure and 2 on misuse.
func Run(args []string, console *Console) int {
	exited := -1
	parser := kong.Must(&commands{},
		kong.Name("woodshed"),
		kong.Writers(console.Out, console.Err),
		kong.Exit(func(status int) { exited = status }))
	chosen, err := parser.Parse(args)
	if exited >= 0 {
		return exited
	}
	if err != nil {
		err = misuse{err}
	} else {
		err = chosen.Run(console)
	}
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(console.Err, err)
	}
	if errors.As(err, &misuse{}) {
		return 2
	}
	return 1
}

// misuse is an error in how a command was called.
type misuse struct{ error }

func (m misuse) Error() string { return "woodshed: " + m.error.Error() }

// errReported fails a command that has already said why.
var errReported = errors.New("failed")
