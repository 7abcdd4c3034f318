package judge

import (
	"context"
	"sync/atomic"

	"woodshed/charts"
)

// EventKind says what an Event reports.
type EventKind uint8

// The kinds of event. A lap's first is Start and its last is End.
const (
	Start EventKind = iota
	Bar
	NoteDue
	KeyDown
	KeyUp
	Judgement
	End
)

// Event is something that happened in a lap. It carries the state that it
// describes, because it is read later.
type Event struct {
	Kind     EventKind
	Finished bool // End: the lap was played to its end
	Time     charts.Time
	Lane     charts.Lane // NoteDue, KeyDown, KeyUp and Judgement
	Bar      int         // Bar: its number
	Note     int         // NoteDue: index into the lap's notes
	Combo    int
	Rate     charts.Rate
	Hit      Hit    // Judgement
	Totals   Totals // Start: what the lap holds as it begins
}

const blockSize = 1024

type block [blockSize]Event

// Log is a lap's events. One goroutine appends and never waits; any number read,
// each at its own pace, and lose nothing. The zero value is an empty log.
type Log struct {
	blocks atomic.Pointer[[]*block]
	length atomic.Int64
	grown  atomic.Pointer[chan struct{}] // closed by the next Append, if a reader waits
}

// Append adds an event. It allocates once in 1,024 calls.
func (l *Log) Append(e Event) {
	n := l.Len()
	if n%blockSize == 0 {
		var blocks []*block
		if n > 0 {
			blocks = *l.blocks.Load()
		}
		blocks = append(blocks, new(block))
		l.blocks.Store(&blocks)
	}
	(*l.blocks.Load())[n/blockSize][n%blockSize] = e
	l.length.Add(1)
	if grown := l.grown.Swap(nil); grown != nil {
		close(*grown)
	}
}

// Len returns the number of events so far.
func (l *Log) Len() int { return int(l.length.Load()) }

// At returns event i, which must be below Len.
func (l *Log) At(i int) Event { return (*l.blocks.Load())[i/blockSize][i%blockSize] }

// Cursor returns a new reader, at the first event.
func (l *Log) Cursor() *Cursor { return &Cursor{log: l} }

// Cursor is one reader's place in a Log. One goroutine uses it at a time.
type Cursor struct {
	log  *Log
	next int
}

// Next returns the next event, or false if there is none yet.
func (c *Cursor) Next() (Event, bool) {
	if c.Unread() == 0 {
		return Event{}, false
	}
	c.next++
	return c.log.At(c.next - 1), true
}

// Unread returns how many events Next has yet to return.
func (c *Cursor) Unread() int { return c.log.Len() - c.next }

// Wait blocks until Next has an event. It reports false if none will come,
// because End has been read or ctx is done.
func (c *Cursor) Wait(ctx context.Context) bool {
	for c.Unread() == 0 {
		if c.next > 0 && c.log.At(c.next-1).Kind == End {
			return false
		}
		grown := c.log.grown.Load()
		if grown == nil {
			c.log.grown.CompareAndSwap(nil, new(make(chan struct{})))
			continue
		}
		// An Append between the two loads has not closed this channel, so look again.
		if c.Unread() > 0 {
			break
		}
		select {
		case <-*grown:
		case <-ctx.Done():
			return false
		}
	}
	return true
}
