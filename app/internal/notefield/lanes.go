package notefield

import (
	"strconv"

	"woodshed/app/internal/paint"
	"woodshed/charts"
)

// maxLines bounds the bar and grid lines of a frame: gimmick charts have
// thousands of bars a second.
const maxLines = 200

// Ground draws the empty lanes.
func Ground(s *paint.Scene, v *View) {
	all := v.Lanes()
	for lane := range charts.Lane(v.lanes) {
		s.Fill(v.Lane(lane), laneGround[lane%2])
	}
	s.Fill(paint.Rect{X: all.X - 2, W: 2, H: v.Height}, paint.Rule)
	s.Fill(paint.Rect{X: all.Right(), W: 2, H: v.Height}, paint.Rule)
}

// Bars draws the numbered bar lines that lie in a section.
func Bars(s *paint.Scene, v *View, within charts.Section) {
	from, _ := v.Visible()
	all, lastY := v.Lanes(), float32(-overhang)
	bar := v.Timeline.BarAt(from.Max(within.From))
	for n := 0; n < maxLines && !within.To.Less(bar.From); n, bar = n+1, v.Timeline.Bar(bar.Number+1) {
		y := v.YOfBeat(bar.From)
		if v.beyond(y) {
			return
		}
		s.Fill(paint.Rect{X: all.X, Y: y - 1, W: all.W, H: 2}, paint.Fade(paint.Muted, 0.5))
		if max(y-lastY, lastY-y) >= 14 {
			s.Text(all.X-26, y, strconv.Itoa(bar.Number), paint.Type{Size: 13, Color: paint.Muted, Bold: true, Align: paint.Right})
			lastY = y
		}
	}
}

// Grid draws a faint line at each step of the snap, or at each beat where those
// would crowd.
func Grid(s *paint.Scene, v *View, step charts.Beat) {
	from, to := v.Visible()
	perBeat := float64(v.Height) / to.Sub(from).Float()
	if step.Float()*perBeat < 9 || charts.Beats(1).Less(step) {
		step = charts.Beats(1)
	}
	if step.Float()*perBeat < 9 {
		return
	}
	all := v.Lanes()
	for n, b := 0, v.Timeline.Next(from, step); n < maxLines && b.Less(to); n, b = n+1, v.Timeline.Next(b, step) {
		ink := paint.Fade(paint.Muted, 0.28)
		if division := v.Timeline.Division(b); division > 1 {
			ink = paint.Fade(v.SnapColour(division), 0.16)
		}
		s.Fill(paint.Rect{X: all.X, Y: v.YOfBeat(b), W: all.W, H: 1}, ink)
	}
}

// Section marks the section that is practised, in the left gutter.
func Section(s *paint.Scene, v *View, section charts.Section) {
	all, from, to := v.Lanes(), v.YOfBeat(section.From), v.YOfBeat(section.To)
	s.Fill(paint.Between(all.X-6, 4, from, to), paint.Accent)
	for _, y := range [...]float32{from, to} {
		s.Fill(paint.Rect{X: all.X - 16, Y: y - 1, W: all.W + 16, H: 2}, paint.Fade(paint.Accent, 0.8))
	}
}

// Cursor draws the editing line at a beat, with the colour and name of the snap.
func Cursor(s *paint.Scene, v *View, y float32, step charts.Beat, name string) {
	all, ink := v.Lanes(), v.SnapColour(int(step.Den()))
	s.Fill(paint.Rect{X: all.X, Y: y - 1, W: all.W, H: 2}, paint.Fade(ink, 0.9))
	for lane := range charts.Lane(v.lanes) {
		s.Add(v.noteShape(lane), v.Head(lane, y), paint.Fade(paint.Bright, 0.12))
	}
	pill := paint.Around(all.X-80, y, 52, 22)
	s.Add(paint.Rounded, pill, ink)
	s.Text(pill.Middle(), y, name, paint.Type{Size: 13, Color: paint.Night, Bold: true, Align: paint.Centre})
}

// Receptors draws the judgement line and a key cap under each lane, lit with a
// beam while the lane is down.
func Receptors(s *paint.Scene, v *View, labels []string, down func(charts.Lane) bool) {
	all, y := v.Lanes(), v.Receptor()
	beam := paint.FadeUp
	if v.Upward {
		beam = paint.FadeDown
	}
	for lane := range charts.Lane(v.lanes) {
		r, ink := v.Lane(lane), v.laneColour(lane)
		keycap, face, text := paint.Around(r.Middle(), v.Ahead(-v.Margin+30), r.W-8, 36), paint.Raised, ink
		rest := paint.Fade(paint.Bright, 0.13)
		if down(lane) {
			s.Add(beam, paint.Between(r.X, r.W, y, v.Ahead(260)), paint.Fade(ink, 0.3))
			face, text, rest = ink, paint.Night, paint.Fade(ink, 0.55)
		}
		s.Add(v.noteShape(lane), v.Head(lane, y), rest)
		s.Add(paint.Rounded, keycap, face)
		if int(lane) < len(labels) {
			t := paint.Type{Size: 17, Color: text, Bold: true, Align: paint.Centre}
			s.Text(keycap.Middle(), keycap.Y+keycap.H/2, labels[lane], t.Within(labels[lane], keycap.W-4))
		}
	}
	if !v.Arrows {
		s.Fill(paint.Rect{X: all.X, Y: y - 1, W: all.W, H: 2}, paint.Accent)
	}
}

// Cover hides the given share of the lanes, from the edge where notes appear.
func Cover(s *paint.Scene, v *View, share float64) {
	if share <= 0 {
		return
	}
	all, reach := v.Lanes(), v.Height-v.Margin
	edge := v.Ahead(reach * float32(1-share))
	s.Fill(paint.Between(all.X, all.W, edge, v.Ahead(reach)), paint.Panel)
	s.Fill(paint.Rect{X: all.X, Y: edge - 1, W: all.W, H: 2}, paint.Rule)
}
