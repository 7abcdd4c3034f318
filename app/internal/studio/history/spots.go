package history

import (
	"image/color"
	"strings"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/studio"
)

// spots are the places in a picture that can be clicked. Each drawing sets them afresh.
type spots struct {
	list []spot
	x, y float32 // of the pointer
}

type spot struct {
	paint.Rect
	name  string
	click func()
}

// add makes r a spot, and reports whether the pointer is over it.
func (s *spots) add(r paint.Rect, name string, click func()) bool {
	s.list = append(s.list, spot{r, name, click})
	return r.Contains(s.x, s.y)
}

func (s *spots) point(p studio.Pointer) {
	if s.x, s.y = p.X, p.Y; p.Gesture != studio.Pressed || p.Secondary {
		return
	}
	for _, spot := range s.list {
		if spot.Contains(p.X, p.Y) {
			spot.click()
			return
		}
	}
}

// chip draws a small button.
func (s *spots) chip(scene *paint.Scene, r paint.Rect, label string, ink color.NRGBA, click func()) {
	ground := paint.Mix(paint.Raised, ink, 0.12)
	if s.add(r, label, click) {
		ground = paint.Mix(paint.Raised, ink, 0.35)
	}
	scene.Add(paint.Rounded, r, ground)
	scene.Text(r.Middle(), r.Y+r.H/2, label, paint.Type{Size: 12, Color: ink, Bold: true, Align: paint.Centre})
}

// tabs draws headings from x, of which a click chooses one.
func (s *spots) tabs(scene *paint.Scene, x, y float32, chosen *string, labels ...string) {
	for _, label := range labels {
		t, width := headingType, headingType.Width(strings.ToUpper(label))
		if over := s.add(paint.Rect{X: x - 4, Y: y - 9, W: width + 8, H: 18}, label, func() { *chosen = label }); *chosen == label {
			t.Color = paint.Accent
			scene.Fill(paint.Rect{X: x, Y: y + 6, W: width, H: 1.5}, paint.Accent)
		} else if over {
			t.Color = paint.Bright
		}
		scene.Text(x, y, strings.ToUpper(label), t)
		x += width + 14
	}
}
