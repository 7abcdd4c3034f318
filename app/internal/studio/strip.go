package studio

import (
	"math"
	"slices"
	"time"

	"woodshed/app/internal/paint"
	"woodshed/charts"
	"woodshed/charts/analysis"
)

const (
	densityBins  = 240
	stripInset   = 10 // room at each end for a handle
	handleReach  = 7
	recountDelay = 150 * time.Millisecond // after an edit, so that typing does not wait for it
)

// Scale maps song time along the whole-song strip.
type Scale struct {
	paint.Rect
	From, To charts.Time
}

// XOf returns where a moment lies.
func (c Scale) XOf(t charts.Time) float32 {
	return c.X + c.W*float32(min(max(float64(t-c.From)/float64(c.To-c.From), 0), 1))
}

func (c Scale) timeAt(x float32) charts.Time {
	return c.From + charts.Time(float64(c.To-c.From)*float64(min(max((x-c.X)/c.W, 0), 1)))
}

// strip is the state of the whole-song strip.
type strip struct {
	scale    Scale
	wanted   Steady[stripKey]
	counted  stripKey
	counting bool
	density  []float64 // as shares of the peak

	pressX   float32
	anchor   charts.Beat // the end of the section that stays during a drag
	dragging bool
}

// stripKey is all that the density depends on.
type stripKey struct {
	song     *Song
	revision int
	from, to charts.Time
}

func (s *Studio) followStrip() {
	st, song := &s.strip, s.song
	key := stripKey{song, song.Revision(), min(song.Timeline().TimeAt(song.Chart().Whole().From), 0), song.End()}
	key.to = max(key.to, song.Timeline().TimeAt(song.Chart().Whole().To), key.from+charts.Second)
	st.scale.From, st.scale.To = key.from, key.to
	if stood := st.wanted.For(s, key); key == st.counted || st.counting || song == st.counted.song && stood < recountDelay {
		return
	}
	st.counting = true
	chart := song.Frozen()
	Go(s, "", func(*Job) ([]float64, error) {
		// A bin is long enough for several notes, or the strip would be a comb.
		bins := int(min(max((key.to-key.from)/charts.Second, 1), densityBins))
		density := analysis.Density(chart.Timed(), key.from, key.to, bins)
		peak := max(slices.Max(density), 1)
		for i := range density {
			density[i] /= peak
		}
		return density, nil
	}, func(density []float64) { st.density, st.counted, st.counting = density, key, false })
}

// DrawStrip draws the whole song: its density, the section and the playhead.
func (s *Studio) DrawStrip(scene *paint.Scene) {
	st, timeline := &s.strip, s.song.Timeline()
	st.scale.Rect = paint.Rect{X: stripInset, Y: 4, W: scene.Width - 2*stripInset, H: scene.Height - 6}
	c, section := st.scale, s.Section()
	if c.To <= c.From {
		return
	}
	from, to := c.XOf(timeline.TimeAt(section.From)), c.XOf(timeline.TimeAt(section.To))
	if s.Marked() {
		scene.Fill(paint.Rect{X: from, W: to - from, H: scene.Height}, paint.Fade(paint.Accent, 0.14))
	}
	for i, share := range st.density {
		width := c.W / float32(len(st.density))
		bar, ink := paint.Between(c.X+width*float32(i), width-1, c.Bottom(), c.Bottom()-c.H*float32(share)), paint.Hex(0x46558a)
		if s.Marked() && bar.Middle() >= from && bar.Middle() < to {
			ink = paint.Mix(ink, paint.Accent, 0.6)
		}
		scene.Fill(bar, ink)
	}
	for i := range s.parts {
		if draw := s.parts[i].Strip; draw != nil {
			draw(scene, c)
		}
	}
	if s.Marked() {
		for _, x := range [...]float32{from, to} {
			scene.Fill(paint.Rect{X: x - 1, W: 2, H: scene.Height}, paint.Accent)
			scene.Add(paint.Rounded, paint.Around(x, scene.Height/2, 8, 20), paint.Accent)
		}
	} else {
		const advice = "Drag here to mark a section"
		t := paint.Type{Size: 11, Color: paint.Muted, Align: paint.Centre}
		scene.Add(paint.Rounded, paint.Around(c.Middle(), 11, t.Width(advice)+16, 17), paint.Fade(paint.Night, 0.85))
		scene.Text(c.Middle(), 11, advice, t)
	}
	// Whole units, so that the strip is painted again only when the line has moved.
	scene.Fill(paint.Rect{X: float32(math.Round(float64(c.XOf(s.Playhead())))) - 1, W: 2, H: scene.Height}, paint.Bright)
}

// PointAtStrip takes the mouse on the strip. A click seeks, a drag marks a section
// or moves one of its ends, and the right button clears it.
func (s *Studio) PointAtStrip(p Pointer) {
	st, timeline := &s.strip, s.song.Timeline()
	if st.scale.W <= 0 {
		return
	}
	beat := timeline.BeatAt(st.scale.timeAt(p.X))
	line := timeline.Snap(beat, charts.Beats(1<<20)) // longer than any bar, so a bar line
	if p.Shift {
		line = timeline.Snap(beat, charts.Beats(1))
	}
	switch {
	case p.Secondary:
		s.section = charts.Section{}
	case p.Gesture == Wheeled && s.AtRest():
		s.stepBar(-int(math.Copysign(1, float64(p.Wheel))))
	case p.Gesture == Pressed:
		st.pressX, st.anchor, st.dragging = p.X, line, false
		near := func(b charts.Beat) float32 { x := st.scale.XOf(timeline.TimeAt(b)); return max(x-p.X, p.X-x) }
		if from, to := near(s.section.From), near(s.section.To); s.Marked() && min(from, to) < handleReach {
			if st.anchor = s.section.From; from < to {
				st.anchor = s.section.To
			}
		}
	case p.Gesture == Dragged:
		if st.dragging = st.dragging || max(p.X-st.pressX, st.pressX-p.X) > 4; st.dragging && line != st.anchor {
			s.section = charts.Section{From: line.Min(st.anchor), To: line.Max(st.anchor)}
		}
	case p.Gesture == Released && st.dragging:
		s.Seek(s.Section().From)
	case p.Gesture == Released:
		s.Seek(timeline.Snap(beat, charts.Beats(1).Min(s.snap)))
	}
}
