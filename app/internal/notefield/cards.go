package notefield

import (
	"slices"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/words"
)

// card draws a panel over the lanes, with its top at y.
func card(s *paint.Scene, v *View, y, height, light float32) paint.Rect {
	r := paint.Rect{X: v.Lanes().Middle() - 140, Y: y, W: 280, H: height}
	s.Add(paint.Rounded, r.Inset(-1), paint.Fade(paint.Rule, light))
	s.Add(paint.Rounded, r, paint.Fade(paint.Panel, light))
	return r
}

// Result draws the card with which a lap ends: a heading, the score, and lines of detail.
func Result(s *paint.Scene, v *View, heading string, t Tally, details ...string) {
	const row = 22
	height := 150 + row*float32(len(t.rows())+len(details))
	r := card(s, v, max((v.Height-v.Margin-height)/2, 8), height, 0.96)
	s.Text(r.Middle(), r.Y+24, heading, paint.Type{Size: 13, Color: paint.Muted, Align: paint.Centre})
	s.Text(r.Middle(), r.Y+62, words.Percent(t.Accuracy), paint.Type{Size: 44, Color: paint.Bright, Bold: true, Align: paint.Centre})
	s.Text(r.Middle(), r.Y+101, t.Grade, paint.Type{Size: 22, Color: paint.Accent, Bold: true, Align: paint.Centre})
	counts(s, t, r.X+50, r.Right()-50, r.Y+134, row, 15)
	for i, detail := range details {
		s.Text(r.Middle(), r.Y+140+row*float32(len(t.rows())+i), detail, paint.Type{Size: 13, Color: paint.Muted, Align: paint.Centre})
	}
}

// Advice says what some keys do.
type Advice struct {
	Does string
	Keys []string
}

// Prompt draws a card with a heading, and under it which keys do what.
func Prompt(s *paint.Scene, v *View, heading string, advice ...Advice) {
	const row = 31
	height := 58 + row*float32(len(advice))
	r := card(s, v, (v.Height-v.Margin-height)/2, height, 0.93)
	title := paint.Type{Size: 22, Color: paint.Accent, Bold: true, Align: paint.Centre}
	s.Text(r.Middle(), r.Y+28, heading, title.Within(heading, r.W-24))
	label := paint.Type{Size: 12, Color: paint.Bright, Bold: true, Align: paint.Centre}
	for i, a := range advice {
		x, y := r.X+104, r.Y+66+row*float32(i)
		s.Text(x+12, y, a.Does, paint.Type{Size: 14, Color: paint.Bright})
		for _, key := range slices.Backward(a.Keys) {
			width := max(label.Width(key)+16, 24)
			s.Add(paint.Rounded, paint.Around(x-width/2, y, width, 23), paint.Rule)
			s.Text(x-width/2, y, key, label)
			x -= width + 4
		}
	}
}
