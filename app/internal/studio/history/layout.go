package history

import (
	"strings"

	"woodshed/app/internal/paint"
)

// column hands out rows of a picture from the top down.
type column struct{ paint.Rect }

func (c *column) take(height float32) paint.Rect {
	row := paint.Rect{X: c.X, Y: c.Y, W: c.W, H: height}
	c.Y, c.H = c.Y+height, c.H-height
	return row
}

// title takes the row of a heading, and returns the y of its text.
func (c *column) title() float32 { return c.take(21).Y + 12 }

// headingType is that of the title of a plot.
var headingType = paint.Type{Size: 10, Color: paint.Muted, Bold: true}

func heading(scene *paint.Scene, x, y float32, text string) {
	scene.Text(x, y, strings.ToUpper(text), headingType)
}

// advise draws the text of an empty state in the middle of r, wrapped to its width.
func advise(scene *paint.Scene, r paint.Rect, title, text string) {
	t := paint.Type{Size: 12, Color: paint.Muted, Align: paint.Centre}
	lines := []string{""}
	for word := range strings.FieldsSeq(text) {
		if last := &lines[len(lines)-1]; t.Width(*last+word) <= min(r.W-30, 380) {
			*last += word + " "
		} else {
			lines = append(lines, word+" ")
		}
	}
	y := r.Y + (r.H-18*float32(len(lines)))/2
	scene.Text(r.Middle(), y-8, title, paint.Type{Size: 16, Color: paint.Bright, Bold: true, Align: paint.Centre})
	for i, line := range lines {
		scene.Text(r.Middle(), y+18*float32(i+1), strings.TrimSpace(line), t)
	}
}

// cards draws panels side by side in r, as wide as their shares of it.
func cards(scene *paint.Scene, r paint.Rect, shares ...float32) []paint.Rect {
	all, room := make([]paint.Rect, len(shares)), r.W-gap*float32(len(shares)-1)
	for i, share := range shares {
		all[i] = paint.Rect{X: r.X, Y: r.Y, W: float32(int(room * share)), H: r.H}
		scene.Add(paint.Rounded, all[i], paint.Panel)
		r.X = all[i].Right() + gap
	}
	return all
}
