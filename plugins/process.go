package plugins

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"woodshed/charts"
	"woodshed/plugins/internal/child"
	"woodshed/plugins/internal/confine"
	"woodshed/plugins/internal/wire"
)

const (
	childVariable = "WOODSHED_PLUGIN_CHILD"
	// maxSilence is how long a child may go without a report. Its own watchdog times
	// the script, and reports while it computes, so this ends only a child that is
	// frozen, and must outlast the worst stall of a busy machine.
	maxSilence = 30 * time.Second
)

// RunChildIfAsked runs a script and exits, if this process was started for that.
// Call it first in main, and in the TestMain of any test that runs a plugin.
func RunChildIfAsked() {
	if os.Getenv(childVariable) != "" {
		child.Main(apiSource(), child.Interpret)
	}
}

// process is a child, which one goroutine talks to. It keeps no goroutine of its
// own, so it costs nothing while it is idle.
type process struct {
	path   string // of the script
	cmd    *exec.Cmd
	pipe   *wire.Pipe[wire.Order, wire.Report]
	orders io.Closer // the child exits when it is closed
	line   int       // the last that the script was known to be at
	close  func()    // ends the child and waits for it; any goroutine may call it, any number of times
}

// mishap is a failure of a script's process that is no fault of the script's, so
// another try may go well. It holds a charts.Problem.
type mishap struct{ error }

func (m mishap) Unwrap() error { return m.error }

func isMishap(err error) bool { return errors.As(err, &mishap{}) }

func startProcess(path string) (*process, error) {
	p, err := spawn(path)
	if err != nil {
		return nil, mishap{charts.Problem{File: path, Message: "no process could be started for the script: " + err.Error()}}
	}
	return p, nil
}

func spawn(path string) (*process, error) {
	if os.Getenv(childVariable) != "" {
		// A child that runs the whole program again would start children without end.
		return nil, errors.New("the program did not call plugins.RunChildIfAsked first")
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(program)
	// Thread stacks count against the memory limit, so the child has few threads.
	// yaegi makes much garbage over a small heap, so the child collects it seldom.
	cmd.Env = append(os.Environ(), childVariable+"=1", "GOMAXPROCS=2", "GOGC=400", "GOTRACEBACK=none")
	orders, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	reports, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stderr = cmd.Stdout
	release, err := confine.Start(cmd, wire.MaxMemory)
	if err != nil {
		return nil, err
	}
	return &process{path: path, cmd: cmd, orders: orders, pipe: wire.NewPipe[wire.Order, wire.Report](reports, orders), close: sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // it may have gone already
		_ = cmd.Wait()
		release()
	})}, nil
}

// start loads the plugin into a new process, with the given values for its parameters.
func (p *Plugin) start(ctx context.Context, values map[string]string) (*process, error) {
	params, err := p.Values(values)
	if err != nil {
		return nil, err
	}
	proc, err := startProcess(p.Path)
	if err != nil {
		return nil, err
	}
	if _, err := proc.ask(ctx, wire.Order{Load: &wire.Script{Program: p.program, Params: params}}); err != nil {
		return nil, err
	}
	return proc, nil
}

// ask gives the child a turn. After an error the child has ended, and the report
// holds only the notices that it sent first.
func (p *process) ask(ctx context.Context, order wire.Order) (wire.Report, error) {
	silence := time.AfterFunc(maxSilence, p.close)
	defer silence.Stop()
	defer context.AfterFunc(ctx, p.close)()
	_ = p.pipe.Send(order) // if the child has died, Receive finds out why
	var notices []wire.Notice
	for {
		report, err := p.pipe.Receive()
		notices = append(notices, report.Notices...)
		report.Notices = notices
		switch {
		case ctx.Err() != nil:
			err = ctx.Err()
		case err != nil && !silence.Stop():
			err = mishap{p.problem(fmt.Sprintf("the script's process stood still for %v, and was stopped", maxSilence))}
		case err != nil && p.pipe.Stray() == "":
			err = mishap{p.problem("the script's process ended unexpectedly")}
		case err != nil:
			err = p.problem(causeOfDeath(p.pipe.Stray()))
		case report.Fault != nil:
			p.line = report.Fault.Line
			err = p.problem(report.Fault.Message)
		case report.Interim:
			p.line = report.Line
			silence.Reset(maxSilence)
			continue
		default:
			p.line = report.Line
			return report, nil
		}
		p.close()
		return report, err
	}
}

func (p *process) problem(message string) error {
	const longest = 500
	if len(message) > longest {
		message = strings.ToValidUTF8(message[:longest], "") + "…"
	}
	return charts.Problem{File: p.path, Line: p.line, Message: message}
}

// causeOfDeath puts the Go runtime's last words plainly.
func causeOfDeath(words string) string {
	for _, sign := range []string{"out of memory", "cannot allocate memory", "errno=1455", "pthread_create failed", "failed to create new OS thread"} {
		if strings.Contains(words, sign) {
			return wire.OutOfMemory
		}
	}
	if strings.Contains(words, "stack overflow") {
		return "the script ran out of stack: look for a function that calls itself without end, or a value that contains itself"
	}
	first, _, _ := strings.Cut(strings.TrimSpace(words), "\n")
	return "the script's process ended unexpectedly: " + first
}
