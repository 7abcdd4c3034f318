package audio

import (
	"iter"
	"math"
	"sort"

	"woodshed/charts"
	"woodshed/engine/audio/internal/stretch"
)

const (
	chunkFrames = 512
	// closestBeats thins the clicks of a chart whose BPM is a gimmick.
	closestBeats = 20 * charts.Millisecond
	// countInVolume is for a count-in while the metronome is off.
	countInVolume = 0.7
)

// renderer plays a program from a song time on. Its frames are real time.
type renderer struct {
	program    *Program
	from       charts.Time
	sampleRate int
	kit        *kit
	backing    backing
	stretcher  *stretch.Stretcher // nil if the backing is played as it is
	at         int
}

// newRenderer waits, when it reads, for a track that is being decoded, until stop is closed.
func newRenderer(p *Program, from charts.Time, kit *kit, stop <-chan struct{}) *renderer {
	r := &renderer{from: from, sampleRate: kit.tick.sampleRate, kit: kit}
	r.backing = backing{from: from.Seconds(), perSecond: float64(r.sampleRate) / float64(p.Rate), stop: stop}
	if p.stretches() && (p.Track != nil || p.Bank != nil) {
		r.backing.perSecond = float64(r.sampleRate)
		r.stretcher = stretch.New(r.backing.add, r.sampleRate, float64(p.Rate))
	}
	r.load(p)
	return r
}

// load goes on with p, which Continues the program so far.
func (r *renderer) load(p *Program) {
	r.program = p
	r.backing.load(p)
}

func (r *renderer) read(dst []Frame) {
	if r.stretcher != nil {
		r.stretcher.Read(dst)
	} else {
		clear(dst)
		r.backing.add(dst, r.at)
	}
	p := r.program
	r.strikeNotes(dst, r.kit.tick, p.Ticked, p.Volumes.Ticks, sounds)
	r.strikeNotes(dst, r.kit.hit, p.Struck, p.Volumes.Hits, func(n charts.TimedNote) bool { return sounds(n) && !p.Bank.Has(n.Sound) })
	if p.Timeline != nil {
		r.click(dst)
		r.drum(dst)
	}
	r.at += len(dst)
}

// reach returns the song times at which a start of c would be heard in dst.
func (r *renderer) reach(dst []Frame, c *clip) (from, to charts.Time) {
	timeOf := func(frame int) charts.Time {
		return r.from + charts.Seconds(float64(frame)/float64(r.sampleRate)*float64(r.program.Rate))
	}
	return timeOf(r.at - len(c.frames) - 1), timeOf(r.at + len(dst) + 1)
}

// strike mixes in c, starting on the frame nearest to t.
func (r *renderer) strike(dst []Frame, c *clip, t charts.Time, volume float64) {
	if start := math.Round(r.program.Rate.Real(t-r.from).Seconds() * float64(r.sampleRate)); start >= 0 && volume > 0 {
		c.add(dst, float64(r.at)-start, 1, level(volume), math.Inf(1), 0)
	}
}

func (r *renderer) strikeNotes(dst []Frame, c *clip, notes []charts.TimedNote, volume float64, wanted func(charts.TimedNote) bool) {
	if volume <= 0 {
		return
	}
	from, to := r.reach(dst, c)
	var last *charts.TimedNote
	for i := sort.Search(len(notes), func(i int) bool { return notes[i].Time >= from }); i < len(notes) && notes[i].Time < to; i++ {
		// A millisecond format may round the notes of one row apart.
		if n := &notes[i]; wanted(*n) && (last == nil || n.Time-last.Time > charts.Millisecond) {
			r.strike(dst, c, n.Time, volume)
			last = n
		}
	}
}

// click mixes in the metronome and the count-in.
func (r *renderer) click(dst []Frame) {
	p := r.program
	if p.Volumes.Metronome <= 0 && p.CountTo <= p.CountFrom {
		return
	}
	for t, inBar := range r.grid(dst, r.kit.bar, charts.Beats(1)) {
		c, volume := r.kit.beat, p.Volumes.Metronome
		if inBar == 0 {
			c = r.kit.bar
		}
		if volume <= 0 && t >= p.CountFrom && t < p.CountTo {
			volume = countInVolume
		}
		r.strike(dst, c, t, volume)
	}
}

// drum mixes in a plain rock beat.
func (r *renderer) drum(dst []Frame) {
	if !r.program.Beat {
		return
	}
	pattern := [...]*clip{r.kit.kick, r.kit.hat, r.kit.snare, r.kit.hat}
	for t, inBar := range r.grid(dst, r.kit.kick, charts.NewBeat(1, 2)) {
		r.strike(dst, pattern[inBar%len(pattern)], t, r.program.Volumes.Music)
	}
}

// grid yields the lines, step apart, from which a sound as long as c would reach dst:
// the time of each, and its number in its bar from 0.
func (r *renderer) grid(dst []Frame, c *clip, step charts.Beat) iter.Seq2[charts.Time, int] {
	return func(yield func(charts.Time, int) bool) {
		line := r.program.Timeline
		for from, to := r.reach(dst, c); from < to; from += closestBeats {
			beat := line.Snap(line.BeatAt(from), step)
			if line.TimeAt(beat) < from {
				beat = line.Next(beat, step)
			}
			t := line.TimeAt(beat)
			if t >= to || t >= from && !line.Warped(beat) && !yield(t, max(beat.Sub(line.BarAt(beat).From).Steps(step), 0)) {
				return
			}
			from = max(from, t)
		}
	}
}
