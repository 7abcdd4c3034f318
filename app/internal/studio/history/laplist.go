package history

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/plots"
	"woodshed/app/internal/store"
	"woodshed/app/internal/words"
)

// lapColumns are those of the list of laps. Each has its text at x, by its alignment.
var lapColumns = []struct {
	title string
	x     float32
	align paint.Align
	text  func(store.Lap) string
}{
	{"Played", 12, paint.Left, func(l store.Lap) string { return dayName(l.At) + " " + l.At.Format("15:04") }},
	{"Rate", 158, paint.Right, func(l store.Lap) string { return words.Rate(l.Rate) + "×" }},
	{"BPM", 204, paint.Right, func(l store.Lap) string { return words.HeardTempo(l.BPM) }},
	{"Accuracy", 278, paint.Right, func(l store.Lap) string { return words.Percent(l.Accuracy) }},
	{"", 286, paint.Left, func(l store.Lap) string { return l.Grade }},
	{"Missed", 372, paint.Right, func(l store.Lap) string { return strconv.Itoa(l.Misses) }},
	{"Timing", 464, paint.Right, func(l store.Lap) string { return fmt.Sprintf("%s ± %.0f ms", words.Signed(l.Mean, 0), l.Deviation) }},
}

func (h *History) drawLaps(scene *paint.Scene, r paint.Rect) {
	const remarks = 480
	l := &h.ledger
	cards(scene, r, 1)
	c := column{r}
	y := c.take(26).Y + 15
	columns := lapColumns
	for len(columns) > 1 && columns[len(columns)-1].x > r.W-12 {
		columns = columns[:len(columns)-1]
	}
	for _, col := range columns {
		t := headingType
		t.Align = col.align
		scene.Text(r.X+col.x, y, strings.ToUpper(col.title), t)
	}
	l.rows = max(int((c.H-4)/rowHeight), 0)
	l.top = max(min(l.top, len(l.laps)-l.rows), 0)
	if len(l.laps) > l.rows {
		share := c.H / float32(len(l.laps))
		scene.Fill(paint.Rect{X: r.Right() - 4, Y: min(c.Y+share*float32(l.top), c.Bottom()-10), W: 3, H: max(share*float32(l.rows), 8)}, paint.Rule)
	}
	for i := l.top; i < min(l.top+l.rows, len(l.laps)); i++ {
		lap, row := l.laps[i], c.take(rowHeight)
		row.X, row.W = row.X+4, row.W-10
		if over := l.spots.add(row, "lap "+strconv.FormatInt(lap.ID, 10), func() { h.chooseLap(i) }); i == l.lap {
			scene.Add(paint.Rounded, row, paint.Fade(paint.Accent, 0.18))
		} else if over {
			scene.Add(paint.Rounded, row, paint.Raised)
		}
		for _, col := range columns {
			t := paint.Type{Size: 12, Color: paint.Bright, Align: col.align}
			if !lap.Finished {
				t.Color = paint.Muted
			} else if col.title == "Accuracy" || col.title == "" {
				t.Color, t.Bold = accuracyColour(lap.Accuracy), true
			}
			scene.Text(r.X+col.x, row.Y+rowHeight/2, col.text(lap), t)
		}
		small, x := plots.Small(paint.Muted, paint.Left), r.X+remarks
		if x+50 > row.Right() {
			continue
		}
		if lap.Clean {
			scene.Text(x, row.Y+rowHeight/2, "CLEAN", paint.Type{Size: 10, Color: paint.Good, Bold: true})
		} else if !lap.Finished {
			scene.Text(x, row.Y+rowHeight/2, "stopped", small)
		}
		details := slices.DeleteFunc([]string{lap.Rules, lap.Mods, lap.Drill}, func(word string) bool { return word == "" || word == lap.Generator })
		scene.Text(x+50, row.Y+rowHeight/2, plots.Fit(strings.Join(details, " · "), small, row.Right()-x-54), small)
	}
}
