package sound

import (
	"fmt"
	"time"

	"woodshed/app/internal/laps"
	"woodshed/app/internal/studio"
	"woodshed/engine"
)

// overlayEvery is how long the overlay's figures stand, so that they can be read.
const overlayEvery = 500 * time.Millisecond

// overlay is the diagnostics panel. It shows the worst of each figure since its last change.
type overlay struct {
	shown bool
	lines []string

	since, last  time.Duration
	frames       int
	gap          time.Duration // between two frames
	frame, drain time.Duration
	results      int
	queues       engine.Queues
}

func (o *overlay) step(s *studio.Studio, status engine.Status) {
	if !o.shown {
		return
	}
	now, costs, q := s.Elapsed(), s.Costs(), status.Queues
	if o.lines == nil {
		o.since, o.last = now, now
	}
	o.frames, o.gap, o.last = o.frames+1, max(o.gap, now-o.last), now
	o.frame, o.drain, o.results = max(o.frame, costs.Frame), max(o.drain, costs.Drain), max(o.results, costs.Waiting)
	o.queues = engine.Queues{
		Commands: max(o.queues.Commands, q.Commands), Keys: max(o.queues.Keys, q.Keys),
		Sounds: max(o.queues.Sounds, q.Sounds), Taps: max(o.queues.Taps, q.Taps),
	}
	if o.lines == nil || now-o.since >= overlayEvery {
		*o = overlay{shown: true, lines: o.write(status), since: now, last: now}
	}
}

func (o *overlay) write(status engine.Status) []string {
	ms, sound := laps.Millis, status.Sound
	lines := []string{
		fmt.Sprintf("%.0f frames a second, longest gap %.0f ms", float64(o.frames)/max(o.last-o.since, overlayEvery).Seconds(), ms(o.gap)),
		fmt.Sprintf("frame %.2f ms, drain %.2f ms", ms(o.frame), ms(o.drain)),
		fmt.Sprintf("queued: keys %d, taps %d, sounds %d", o.queues.Keys, o.queues.Taps, o.queues.Sounds),
		fmt.Sprintf("queued: commands %d, results %d", o.queues.Commands, o.results),
		fmt.Sprintf("input delay %.2f ms", ms(status.InputDelay)),
	}
	if !sound.Running {
		return append(lines, "no sound: the clock runs free")
	}
	return append(lines,
		fmt.Sprintf("buffer %d frames, %.1f ms", sound.Buffer, ms(sound.Delay)),
		fmt.Sprintf("clock error %+.2f ms, jitter %.2f ms", ms(sound.ClockError), ms(sound.Jitter)),
		fmt.Sprintf("underruns %d, sounds dropped %d", sound.Underruns, sound.Dropped))
}
