package notefield

import (
	"image/color"
	"iter"

	"woodshed/app/internal/paint"
	"woodshed/charts"
)

// maxNotes bounds the notes of a frame, for charts that pile thousands in one place.
const maxNotes = 3000

// Head returns the rectangle of a note whose centre is at y.
func (v *View) Head(lane charts.Lane, y float32) paint.Rect {
	r := v.Lane(lane)
	if v.Arrows {
		return paint.Around(r.Middle(), y, r.W-4, r.W-4)
	}
	return paint.Around(r.Middle(), y, r.W-4, 20)
}

func (v *View) noteColour(lane charts.Lane, beat charts.Beat) color.NRGBA {
	if v.BySnap {
		return v.SnapColour(v.Timeline.Division(beat))
	}
	return v.laneColour(lane)
}

// note draws a note from its head to its end, at the given brightness.
func (v *View) note(s *paint.Scene, lane charts.Lane, kind charts.Kind, head, end float32, ink color.NRGBA, light float32) {
	r, shape := v.Head(lane, head), v.noteShape(lane)
	if kind == charts.Fake {
		light *= 0.3
	}
	ink = paint.Mix(paint.Panel, ink, light)
	if kind.Long() {
		body := paint.Between(r.X+r.W*0.14, r.W*0.72, head, end)
		s.Fill(body, paint.Mix(paint.Night, ink, 0.5))
		if kind == charts.Roll {
			const stripe = 16
			for y := body.Y + stripe*float32(int(max(-body.Y, 0)/stripe)); y+stripe/2 < min(body.Bottom(), v.Height); y += stripe {
				s.Fill(paint.Rect{X: body.X, Y: y, W: body.W, H: stripe / 2}, paint.Mix(paint.Night, ink, 0.2))
			}
		}
		s.Add(paint.Rounded, paint.Around(r.Middle(), end, body.W, 8), ink)
	}
	switch kind {
	case charts.Mine:
		size := min(r.W, 30)
		s.Add(paint.Disc, paint.Around(r.Middle(), head, size, size), paint.Raised)
		s.Add(paint.Ring, paint.Around(r.Middle(), head, size, size), paint.Mix(paint.Panel, paint.Bad, light))
		s.Add(paint.Disc, paint.Around(r.Middle(), head, size/3, size/3), paint.Mix(paint.Panel, paint.Bad, light))
	case charts.Lift:
		s.Add(shape, r, ink)
		s.Add(shape, r.Inset(r.H/5), paint.Night)
	default:
		s.Add(shape, r, ink)
		if shape == paint.Rounded {
			s.Fill(paint.Rect{X: r.X + 4, Y: r.Y + 3, W: r.W - 8, H: 3}, paint.Mix(ink, paint.Bright, 0.55*light))
		} else {
			s.Add(shape, r.Inset(r.H/3.6), paint.Mix(ink, paint.Bright, 0.55*light))
		}
	}
}

// Notes draws notes of a chart at rest, at a brightness from 0 to 1. It outlines
// those that selected accepts; that may be nil.
func Notes(s *paint.Scene, v *View, notes iter.Seq[charts.Note], light float32, selected func(charts.Note) bool) {
	drawn := 0
	for n := range notes {
		if drawn++; drawn > maxNotes {
			return
		}
		head, end, kind := v.YOfBeat(n.Beat), v.YOfBeat(n.End()), n.Kind
		if !v.Timeline.Hittable(n.Beat) {
			kind = charts.Fake
		}
		v.note(s, n.Lane, kind, head, end, v.noteColour(n.Lane, n.Beat), light)
		if selected != nil && selected(n) {
			r := v.Head(n.Lane, head)
			r = paint.Between(r.X, r.W, min(head, end)-r.H/2, max(head, end)+r.H/2).Inset(-2)
			s.Fill(r, paint.Fade(paint.Bright, 0.25))
			s.Outline(r, 2, paint.Bright)
		}
	}
}
