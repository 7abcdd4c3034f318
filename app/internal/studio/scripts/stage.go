package scripts

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"woodshed/app/internal/studio/practice"
	"woodshed/charts"
	"woodshed/engine"
	"woodshed/engine/input"
	"woodshed/engine/judge"
	"woodshed/plugins"
)

var (
	// errOutdated stops a drill so that it can start again, with a new version or section.
	errOutdated = errors.New("the drill is out of date")
	// errShown marks a lap's failure that practice has already shown.
	errShown = errors.New("the drill has stopped")
)

// stage implements plugins.Stage in the window, for one run of a drill. The drill's
// goroutine and the main thread meet only in its atomics and channels.
type stage struct {
	scripts *Scripts
	ctx     context.Context
	cancel  context.CancelCauseFunc

	clock    atomic.Pointer[drillClock]
	skipped  atomic.Int64 // time that retries have jumped over
	hurry    atomic.Bool
	choices  atomic.Pointer[choices]
	progress atomic.Pointer[progress]
	said     atomic.Pointer[string]
	frames   chan struct{}
	keys     chan charts.Lane

	events *judge.Cursor // the main thread's, for the keys of the lap in play

	// These belong to the drill's goroutine, which sets them before it starts a lap.
	source  string // the drill's name or file
	plugin  *plugins.Plugin
	values  map[string]string
	section charts.Section
	memory  *memory
}

type choices struct {
	section charts.Section
	rate    charts.Rate
	mods    judge.Mods
}

type progress struct {
	label string
	done  float64
}

// drillClock is the time that had passed at a moment, and whether it has stood still since.
type drillClock struct {
	passed time.Duration
	since  input.Stamp
	paused bool
}

func (c *drillClock) now() time.Duration {
	if c.paused {
		return c.passed
	}
	return c.passed + input.Now().Sub(c.since)
}

func newStage(x *Scripts, source string) *stage {
	st := &stage{scripts: x, source: source, section: x.studio.Section(), frames: make(chan struct{}), keys: make(chan charts.Lane)}
	st.ctx, st.cancel = context.WithCancelCause(x.studio.Context())
	st.clock.Store(&drillClock{since: input.Now()})
	st.choices.Store(x.choices())
	return st
}

func (st *stage) setClock(paused bool) {
	st.clock.Store(&drillClock{st.clock.Load().now(), input.Now(), paused})
}

func (st *stage) warn(err error) {
	if s := st.scripts.studio; err != nil {
		s.Post(func() { s.Refuse(err) })
	}
}

func (st *stage) Write(text []byte) (int, error) { return st.scripts.Console.Write(text) }
func (st *stage) Progress(label string, done float64) {
	st.progress.Store(&progress{clip(label), done})
}
func (st *stage) Remember(key, value string) { st.memory.set(key, value) }

func (st *stage) Say(text string) {
	fmt.Fprintln(st, text)
	st.said.Store(new(clip(text)))
}

// clip cuts a script's text to what a line of the window can hold.
func clip(text string) string { return fmt.Sprintf("%.160s", text) }

func (st *stage) Choices() (charts.Section, charts.Rate, judge.Mods) {
	c := st.choices.Load()
	return c.section, c.rate, c.mods
}

func (st *stage) Now() time.Duration { return st.clock.Load().now() + time.Duration(st.skipped.Load()) }

func (st *stage) Sleep(ctx context.Context, d time.Duration) error {
	for until := st.Now() + d; ; {
		left := until - st.Now()
		if left <= 0 {
			return nil
		}
		if st.hurry.Swap(false) {
			st.skipped.Add(int64(left))
			return nil
		}
		var due <-chan time.Time
		if !st.clock.Load().paused {
			due = time.After(left)
		}
		select {
		case <-due:
		case <-st.frames:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (st *stage) Frame(ctx context.Context) error {
	_, err := receive(ctx, st.frames)
	return err
}

func (st *stage) Key(ctx context.Context) (charts.Lane, error) { return receive(ctx, st.keys) }

func receive[T any](ctx context.Context, from <-chan T) (v T, err error) {
	select {
	case v = <-from:
	case <-ctx.Done():
		err = ctx.Err()
	}
	return v, err
}

func (st *stage) Start(ctx context.Context, plan plugins.Plan) (plugins.Run, error) {
	s := st.scripts.studio
	latest, err := s.Catalog.Find(st.source, plugins.Drill)
	if err == nil && latest.Source != st.plugin.Source || !plan.Beat && st.choices.Load().section != st.section {
		st.cancel(errOutdated)
		return nil, errOutdated
	}
	st.warn(st.memory.save())
	for {
		st.hurry.Store(false)
		r := &run{engine: s.Engine, started: make(chan struct{}), ended: make(chan struct{})}
		s.Post(func() { st.scripts.play(st, plan, r) })
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-r.started:
			return r, nil
		case <-r.ended:
			if r.Run != nil {
				return r, nil
			} else if r.lap.Err != nil {
				return nil, errors.Join(r.lap.Err, errShown)
			} // A retry has dropped it while it waited to start.
		}
	}
}

// run implements plugins.Run. The main thread sets its fields before it closes each channel.
type run struct {
	*engine.Run
	engine         *engine.Engine
	rules          judge.Rules
	lap            *practice.Lap
	started, ended chan struct{}
}

func (r *run) Rules() judge.Rules    { return r.rules }
func (r *run) Position() charts.Time { return r.engine.Status().TimeAt(input.Now()) }

func (r *run) Await(ctx context.Context, cursor *judge.Cursor) error {
	cursor.Wait(ctx)
	return ctx.Err()
}

func (r *run) Result(ctx context.Context) (judge.Lap, judge.Score, error) {
	if _, err := receive(ctx, r.ended); err != nil {
		return judge.Lap{}, judge.Score{}, err
	}
	return r.lap.Result, r.lap.Score, r.lap.Err
}
