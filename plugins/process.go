package plugins

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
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
	// grace is how long the child's own watchdog, which knows the line, has to act before the host's.
	grace = 700 * time.Millisecond
)

//go:embed api/*.go builtin/*/*/*.go internal/starters/*/*.go
var embedded embed.FS

func apiSource() fs.FS {
	source, _ := fs.Sub(embedded, "api") // fails only for a malformed name
	return source
}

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
	lost   bool      // it ended with no fault of the script's to show for it
	close  func()    // ends the child and waits for it; any goroutine may call it, any number of times
}

func startProcess(path string) (*process, error) {
	p, err := spawn(path)
	if err != nil {
		return nil, charts.Problem{File: path, Message: "no process could be started for the script: " + err.Error()}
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
	cmd.Env = append(os.Environ(), childVariable+"=1", "GOMAXPROCS=2", "GOGC=200", "GOTRACEBACK=none")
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
	if _, err := proc.ask(ctx, wire.Order{Load: &wire.Script{Program: p.program, Params: params}}, wire.MaxJob); err != nil {
		return nil, err
	}
	return proc, nil
}

// ask gives the child a turn. After an error the child has ended, and the report
// holds only the notices that it sent first.
func (p *process) ask(ctx context.Context, order wire.Order, limit time.Duration) (wire.Report, error) {
	watchdog := time.AfterFunc(limit+grace, p.close)
	defer watchdog.Stop()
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
		case err != nil && !watchdog.Stop():
			p.lost = true
			err = p.problem(fmt.Sprintf("the script did not answer for %v, and was stopped", limit))
		case err != nil:
			p.lost = p.pipe.Stray() == ""
			err = p.problem(causeOfDeath(p.pipe.Stray()))
		case report.Fault != nil:
			p.line = report.Fault.Line
			err = p.problem(report.Fault.Message)
		default:
			if p.line = report.Line; report.Interim {
				continue
			}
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
	return strings.TrimSuffix("the script's process ended unexpectedly: "+first, ": ")
}
