package songclock

import (
	"cmp"
	"math/rand/v2"
	"testing"
	"time"

	"woodshed/engine/input"
)

const ms = time.Millisecond

// device is a simulated one that takes sound in bursts.
type device struct {
	burst, jitter time.Duration // each callback is late by up to jitter
	drift         float64
	underrunEvery time.Duration
	dry           time.Duration // lost in each underrun; 0 is a long and random time
	stepEvery     time.Duration // it skips 30 ms of sound, with no gap in its callbacks
}

// outcome is how a clock followed a device.
type outcome struct {
	worst, worstRaw time.Duration // errors once settled: the clock's, and that of the last callback taken as it is
	backward        bool
	steepest        float64
	faults          int // that the device had
	events          map[Event]int
}

// follow runs a clock beside the device, and looks at it every 50 ms as the worker does.
func (d device) follow(length time.Duration, seed uint64) outcome {
	const settle = 2 * time.Second
	random := rand.New(rand.NewPCG(seed, 0))
	c, o := New(0), outcome{events: map[Event]int{}}
	c.Follow(0, 2*d.burst)
	var zero, now, lastFault input.Stamp // zero is when the first callback was due
	var last time.Duration
	for handed := d.burst; now < input.Stamp(length); handed += d.burst {
		if every := d.underrunEvery + d.stepEvery; every > 0 && now.Sub(lastFault) > every {
			o.faults, lastFault = o.faults+1, now
			if d.underrunEvery > 0 {
				zero = zero.Add(cmp.Or(d.dry, 2*d.burst+time.Duration(random.Int64N(int64(60*ms)))))
			} else {
				handed, zero = handed+30*ms, zero.Add(-30*ms)
			}
		}
		due := zero.Add(time.Duration(float64(handed-d.burst) / (1 + d.drift)))
		at := due.Add(time.Duration(random.Int64N(int64(d.jitter) + 1)))
		now = max(now, at-at%input.Stamp(50*ms)+input.Stamp(50*ms))
		o.backward = o.backward || c.Line().Read(now) < last
		last = c.Line().Read(now)
		o.events[c.Observe(now, at, handed)]++
		o.backward = o.backward || c.Line().Read(now) < last
		o.steepest = max(o.steepest, c.line.slew, -c.line.slew)
		if now.Sub(lastFault) > settle {
			truth := time.Duration(float64(now.Sub(zero))*(1+d.drift)) - d.burst
			o.worst = max(o.worst, (c.Line().Read(now) - c.Origin() - truth).Abs())
			o.worstRaw = max(o.worstRaw, at.Sub(due))
		}
	}
	return o
}

var rough = device{burst: 10 * ms, jitter: 5 * ms, drift: 200e-6, underrunEvery: 97 * time.Second}

func TestTheClockStaysWithinAMillisecondForHalfAnHour(t *testing.T) {
	for name, d := range map[string]device{
		"perfect":        {burst: 5 * ms},
		"rough":          rough,
		"slow crystal":   {burst: 10 * ms, jitter: 5 * ms, drift: -200e-6},
		"long bursts":    {burst: 43 * ms, jitter: 2 * ms, drift: 50e-6, underrunEvery: 200 * time.Second},
		"brief dropouts": {burst: 2 * ms, jitter: ms / 2, drift: 900e-6, underrunEvery: 3 * time.Second, dry: 4 * ms},
		"skipping":       {burst: 10 * ms, jitter: 2 * ms, stepEvery: 300 * time.Second},
	} {
		for seed := range uint64(4) {
			o := d.follow(30*time.Minute, seed)
			if o.worst > ms || o.backward || o.steepest > maxSlew {
				t.Errorf("%s, seed %d: %+v", name, seed, o)
			}
			if fault := map[bool]Event{true: Underran, false: Slipped}[d.underrunEvery > 0]; o.events[fault] != o.faults || o.events[Locked] != 1 {
				t.Errorf("%s, seed %d: %d faults gave the events %v", name, seed, o.faults, o.events)
			}
		}
	}
}

func TestTakingAndLettingGoOfADeviceDoesNotMoveTheClock(t *testing.T) {
	c := New(input.Stamp(time.Second))
	now := input.Stamp(5 * time.Second)
	c.Follow(now, 20*ms)
	for handed := 10 * ms; c.Observe(now, now, handed) != Locked; handed += 10 * ms {
		now = now.Add(10 * ms)
	}
	c.Release(now)
	if line := c.Line(); line.Read(now.Add(ms)) != now.Sub(0)-time.Second+ms || line.When(line.Read(now)) != now {
		t.Errorf("the line is %+v at %v", line, now)
	}
}

func BenchmarkClock(b *testing.B) {
	var o outcome
	for b.Loop() {
		if o = rough.follow(30*time.Minute, 1); o.backward {
			b.Fatal("the clock ran backward")
		}
	}
	b.ReportMetric(o.worst.Seconds()*1000, "worst-ms")
	b.ReportMetric(o.worstRaw.Seconds()*1000, "unsmoothed-worst-ms")
}
