package engine

import (
	"context"
	"errors"
	"flag"
	"math"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.uber.org/goleak"

	"woodshed/charts"
	"woodshed/engine/audio"
	"woodshed/engine/input"
	"woodshed/engine/internal/signal"
	"woodshed/engine/judge"
)

const ms = time.Millisecond

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	goleak.VerifyTestMain(m)
}

// card is a simulated sound card, which notes when each attack leaves it.
type card struct {
	mu      sync.Mutex
	absent  bool
	stall   time.Duration // that its next period is held up for
	opened  []audio.Request
	attacks []input.Stamp
	latest  []float32 // the left channel of its last period
}

func (c *card) set(change func(*card)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change(c)
}

func (c *card) heard() (attacks []input.Stamp) {
	c.set(func(*card) { attacks = slices.Clone(c.attacks) })
	return attacks
}

type cardOutput struct {
	stop, stopped chan struct{}
	buffer        int
}

func (cardOutput) Name() string { return "Test card" }
func (o cardOutput) Held() int  { return o.buffer }
func (o cardOutput) Close()     { close(o.stop); <-o.stopped }

func (c *card) open(r audio.Request) (audio.Output, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.absent {
		return nil, errors.New("no card")
	}
	c.opened = append(c.opened, r)
	o := cardOutput{make(chan struct{}), make(chan struct{}), r.Buffer}
	go c.play(r, o)
	return o, nil
}

// play asks for a period whenever there is just one left to play.
func (c *card) play(r audio.Request, o cardOutput) {
	defer close(o.stopped)
	out, start := make([]audio.Frame, r.Buffer/2), input.Now()
	var ear signal.Ear
	for frame := int64(0); ; frame += int64(len(out)) {
		absent := false
		c.set(func(*card) { start, c.stall, absent = start.Add(c.stall), 0, c.absent })
		if absent {
			r.Stopped()
			return
		}
		select {
		case <-o.stop:
			return
		case <-time.After(start.Add(audio.DurationOf(frame)).Sub(input.Now())):
		}
		r.Fill(out)
		c.set(func(*card) {
			c.latest = c.latest[:0]
			for i, f := range out {
				if c.latest = append(c.latest, f[0]); ear.Hears(f[0]) {
					c.attacks = append(c.attacks, start.Add(audio.DurationOf(frame+int64(len(out)+i))))
				}
			}
		})
	}
}

// rig is an engine with a keyboard and a card, on fake time.
type rig struct {
	*testing.T
	*Engine
	keys   *input.Relay
	card   *card
	played map[*Run]*charts.Chart
}

func withRig(t *testing.T, sound bool, test func(*rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, keys: input.NewRelay(), card: new(card), played: map[*Run]*charts.Chart{}}
		var config Config
		if sound {
			config.Open = r.card.open
		}
		r.Engine = New(config)
		defer r.Close()
		r.Listen(r.keys)
		r.wait(time.Second)
		test(r)
	})
}

// Start and Then note each lap's chart, for result.
func (r *rig) Start(plan Plan) *Run { return r.noted(r.Engine.Start(plan), plan) }
func (r *rig) Then(plan Plan) *Run  { return r.noted(r.Engine.Then(plan), plan) }

func (r *rig) noted(run *Run, plan Plan) *Run {
	r.played[run] = plan.Chart
	return run
}

func (r *rig) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) now() charts.Time {
	synctest.Wait()
	return r.Status().TimeAt(input.Now())
}

// until waits for the current lap, or playback, to reach a time in milliseconds.
func (r *rig) until(millis float64) {
	r.Helper()
	for left := time.Second; left > time.Microsecond; r.wait(left) {
		now := r.now()
		if r.Status().State != Playing {
			r.Fatalf("stopped at %v, before %v ms", now, millis)
		}
		left = r.Status().Rate.Real(charts.Millis(millis) - now)
	}
}

func (r *rig) key(key input.Key, down bool) {
	r.keys.Key(key, down)
	synctest.Wait()
}

func (r *rig) tap(key input.Key, millis float64) {
	r.Helper()
	r.until(millis)
	r.key(key, true)
	r.key(key, false)
}

// result waits for a lap, and checks that its replay and its log tell the same story.
func (r *rig) result(run *Run) judge.Lap {
	r.Helper()
	lap := run.Lap()
	again := lap.Judge(r.played[run], judge.DefaultRules())
	if diff := cmp.Diff(again.Hits, lap.Hits, cmpopts.EquateEmpty()); diff != "" {
		r.Errorf("the replay scores differently (-replay +live):\n%s", diff)
	}
	var logged []judge.Hit
	for _, e := range eventsOf(run, judge.Judgement) {
		logged = append(logged, e.Hit)
	}
	if !slices.Equal(logged, lap.Hits) || !slices.Equal(run.Notes(), again.Notes) {
		r.Error("the log or the notes differ from the lap's")
	}
	return lap
}

// wantErrors checks the error of each of a lap's heads, in milliseconds. NaN is a miss.
func (r *rig) wantErrors(lap judge.Lap, want ...float64) {
	r.Helper()
	var got []float64
	for _, h := range lap.Hits {
		if h.Part == judge.Head && h.Keyed {
			got = append(got, float64(h.Error)/float64(ms))
		} else if h.Part == judge.Head {
			got = append(got, math.NaN())
		}
	}
	if !cmp.Equal(got, want, cmpopts.EquateApprox(0, 0.05), cmpopts.EquateNaNs()) {
		r.Errorf("errors are %v ms, want %v", got, want)
	}
}

// wantGaps checks the time from each attack that the card has played to the next.
func (r *rig) wantGaps(within time.Duration, want ...time.Duration) {
	r.Helper()
	var got []time.Duration
	for heard := r.card.heard(); len(heard) > 1; heard = heard[1:] {
		got = append(got, heard[1].Sub(heard[0]))
	}
	if !slices.EqualFunc(got, want, func(a, b time.Duration) bool { return (a - b).Abs() <= within }) {
		r.Errorf("attacks are %v apart, want %v", got, want)
	}
}

func eventsOf(run *Run, kind judge.EventKind) (events []judge.Event) {
	for cursor := run.Log().Cursor(); cursor.Wait(context.Background()); {
		if e, _ := cursor.Next(); e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}

func note(beat int, lane charts.Lane) charts.Note {
	return charts.Note{Beat: charts.Beats(beat), Lane: lane}
}

func hold(beat, length int, lane charts.Lane) charts.Note {
	return charts.Note{Beat: charts.Beats(beat), Length: charts.Beats(length), Lane: lane, Kind: charts.Hold}
}

// planOf plays the first bar of a chart whose beats are 500 ms long, on D F J K.
func planOf(notes ...charts.Note) Plan {
	return Plan{
		Chart:   &charts.Chart{Layout: charts.KeysLayout(4), Timing: charts.SteadyTiming(120, 0), Notes: notes},
		Section: charts.Section{To: charts.Beats(4)}, Rate: 1, Rules: judge.DefaultRules(),
		Keys: map[input.Key]charts.Lane{"d": 0, "f": 1, "j": 2, "k": 3, "s": 0},
	}
}

func stairs() Plan { return planOf(note(0, 0), note(1, 1), note(2, 2), note(3, 3)) }

func mixOf(volumes audio.Volumes) Mix { return Mix{Volumes: volumes} }

// clickFile returns a WAV file of so many seconds, with a click at each of the times.
func clickFile(seconds float64, times ...float64) []byte {
	return signal.WAV(signal.Clicks(44100, seconds, times...), 44100)
}
