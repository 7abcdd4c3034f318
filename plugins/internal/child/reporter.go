package child

import (
	"fmt"
	"os"
	"runtime/metrics"
	"strings"
	"sync"
	"time"

	"woodshed/plugins/internal/vm"
	"woodshed/plugins/internal/wire"
)

const (
	// patrol is how often the watchdog looks at a running script.
	patrol = 20 * time.Millisecond
	// hungry is the memory from which the host is kept told of the script's line,
	// since a process that the system refuses memory can say no more.
	hungry = 64 << 20
	// noticeCost is what a notice counts for against wire.MaxOutput, beyond its text.
	noticeCost = 16
)

// reporter gathers what the script does in a turn, and is its watchdog. Any goroutine may use it.
type reporter struct {
	mu       sync.Mutex
	pipe     *wire.Pipe[wire.Report, wire.Order]
	line     func() int
	notices  []wire.Notice
	printed  strings.Builder // since the last of the notices
	output   int             // bytes in this turn
	timer    *time.Timer
	since    time.Time // zero between turns
	limit    time.Duration
	overtime string // the message, as a format of the limit
}

func newReporter(pipe *wire.Pipe[wire.Report, wire.Order]) *reporter {
	r := &reporter{pipe: pipe, line: func() int { return 0 }}
	r.timer = time.AfterFunc(time.Hour, r.look)
	return r
}

func (r *reporter) follow(line func() int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.line = line
}

// beginTurn gives the script a span of time in which to end its turn.
func (r *reporter) beginTurn(limit time.Duration, overtime string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.since.IsZero() {
		r.timer.Reset(patrol)
	}
	r.since, r.limit, r.overtime = time.Now(), limit, overtime
}

func (r *reporter) endTurn(report wire.Report) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.timer.Stop()
	r.since, r.output, report.Line = time.Time{}, 0, r.line()
	r.send(report)
}

func (r *reporter) send(report wire.Report) {
	r.notePrinted()
	report.Notices, r.notices = r.notices, nil
	if err := r.pipe.Send(report); err != nil || report.Fault != nil {
		os.Exit(0)
	}
}

func (r *reporter) look() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.since.IsZero() {
		return
	}
	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(memory)
	switch used := memory[0].Value.Uint64() - memory[1].Value.Uint64(); {
	case used > wire.MaxMemory:
		r.send(wire.Report{Fault: &vm.Fault{Line: r.line(), Message: wire.OutOfMemory}})
	case time.Since(r.since) > r.limit:
		r.send(wire.Report{Fault: &vm.Fault{Line: r.line(), Message: fmt.Sprintf(r.overtime, r.limit)}})
	case used > hungry:
		r.send(wire.Report{Interim: true, Line: r.line()})
	}
	r.timer.Reset(patrol)
}

// fatal ends the process, so the script cannot recover.
func (r *reporter) fatal(fault vm.Fault) { r.endTurn(wire.Report{Fault: &fault}) }

// reserve tells the host of a line that may be the script's last.
func (r *reporter) reserve(line int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.send(wire.Report{Interim: true, Line: line})
}

// notify queues a notice for the end of the turn.
func (r *reporter) notify(n wire.Notice) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spend(len(n.Key) + len(n.Text) + noticeCost)
	r.notePrinted()
	r.notices = append(r.notices, n)
}

// Write takes what the script prints.
func (r *reporter) Write(text []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spend(len(text))
	return r.printed.Write(text)
}

func (r *reporter) spend(bytes int) {
	if r.output += bytes; r.output > wire.MaxOutput {
		r.send(wire.Report{Fault: &vm.Fault{Line: r.line(), Message: wire.Flood}})
	}
}

func (r *reporter) notePrinted() {
	if r.printed.Len() > 0 {
		r.notices = append(r.notices, wire.Notice{Verb: wire.Print, Text: r.printed.String()})
		r.printed.Reset()
	}
}
