package history

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"woodshed/app/internal/notefield"
	"woodshed/app/internal/paint"
	"woodshed/app/internal/plots"
	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
)

// results is the state of the picture of one lap.
type results struct {
	spots    spots
	patterns bool // they are shown in place of the lanes, where both do not fit
}

// column hands out rows of a picture from the top down.
type column struct{ paint.Rect }

func (c *column) take(height float32) paint.Rect {
	row := paint.Rect{X: c.X, Y: c.Y, W: c.W, H: height}
	c.Y, c.H = c.Y+height, c.H-height
	return row
}

// title takes the row of a heading, and returns the y of its text.
func (c *column) title() float32 { return c.take(21).Y + 12 }

// PointAtResults takes the mouse on the results.
func (h *History) PointAtResults(p studio.Pointer) { h.results.spots.point(p) }

// DrawResults draws the last lap, or the one that is chosen in the History screen.
func (h *History) DrawResults(scene *paint.Scene) {
	scene.Fill(scene.Bounds(), paint.Panel)
	r, ui := h.review, &h.results
	if ui.spots.list = ui.spots.list[:0]; r == nil {
		h.drawNoResults(scene)
		return
	}
	c := column{paint.Rect{X: 3, Y: 6, W: scene.Width - 6, H: scene.Height - 8}}
	r.drawScore(scene, c.take(50))
	small := plots.Small(paint.Muted, paint.Left)
	scene.Text(c.X, c.take(17).Y+8, plots.Fit(r.conditions(), small, c.W), small)
	plots.Counts(scene, c.take(4), r.Score.Counts, r.table.Tiers)

	const least, roomy = 290, 430 // the room that the rest needs with one breakdown, and with both
	both, spare := c.H >= roomy, max(c.H-least, 0)
	if both {
		spare = c.H - roomy
	}
	y, all := c.title(), r.Stats.All
	heading(scene, c.X, y, "Errors over time")
	scene.Text(c.Right(), y, fmt.Sprintf("%d lost, best combo %d", all.Misses, r.Stats.MaxCombo), plots.Small(paint.Muted, paint.Right))
	plots.Errors(scene, c.take(62+min(spare*0.5, 80)), r.Stats, r.table)

	y = c.title()
	heading(scene, c.X, y, "Timing")
	deviation := fmt.Sprintf(", deviation %.1f ms", all.Deviation())
	scene.Text(c.Right(), y, deviation, plots.Small(paint.Muted, paint.Right))
	scene.Text(c.Right()-small.Width(deviation), y, "mean "+plots.Signed(all.Mean(), 1)+" ms", plots.Small(plots.Bias(all.Mean()), paint.Right))
	plots.Histogram(scene, c.take(34+min(spare*0.25, 40)), r.Stats, r.table)

	c.take(6)
	h.drawWorst(scene, c.take(23))
	if y = c.title(); both {
		heading(scene, c.X, y, "Lanes and hands")
	} else {
		ui.spots.tabs(scene, c.X, y, "Lanes and hands", "Patterns", &ui.patterns)
	}
	if both || !ui.patterns {
		hands := plots.GroupHeight * float32(len(r.Stats.Hands))
		plots.Lanes(scene, c.take(min(max(c.H-hands-3, 44), 76)), r.Stats)
		c.take(3)
		plots.Groups(scene, c.take(hands), r.Stats.Hands)
	}
	if both {
		heading(scene, c.X, c.title(), "Patterns, weakest first")
	}
	if both || ui.patterns {
		plots.Groups(scene, c.Rect, r.Stats.Patterns)
	}
}

func (h *History) drawNoResults(scene *paint.Scene) {
	switch {
	case h.absence != "":
		advise(scene, scene.Bounds(), "No replay to show", h.absence)
	case h.studio.Screen() == studio.PractiseScreen:
		advise(scene, scene.Bounds(), "Play a lap", "Your timing, your weak lanes and patterns and your worst bars will show here.")
	}
}

// conditions says what was played, and how.
func (r *Review) conditions() string {
	text := r.title + " · " + studio.RateName(r.Replay.Rate) + "× · " + r.Rules.String()
	if mods := r.Replay.Mods.String(); mods != "" {
		text += " · " + mods
	}
	return text
}

// accuracyColour grades an accuracy, whatever its rules.
func accuracyColour(accuracy float64) color.NRGBA {
	switch {
	case accuracy >= 0.99:
		return paint.Perfect
	case accuracy >= 0.93:
		return paint.Good
	case accuracy >= 0.8:
		return paint.Accent
	}
	return paint.Bad
}

// drawScore draws the grade, the accuracy, how it compares, and the laps before it.
func (r *Review) drawScore(scene *paint.Scene, at paint.Rect) {
	ink, badge := accuracyColour(r.Score.Accuracy), paint.Rect{X: at.X, Y: at.Y + 1, W: 52, H: 46}
	scene.Add(paint.Rounded, badge, ink)
	scene.Add(paint.Rounded, badge.Inset(1.5), paint.Mix(paint.Night, ink, 0.14))
	grade := paint.Type{Size: 26, Color: ink, Bold: true, Align: paint.Centre}
	for grade.Size > 10 && grade.Width(r.Score.Grade) > badge.W-8 {
		grade.Size--
	}
	scene.Text(badge.Middle(), badge.Y+badge.H/2, plots.Fit(r.Score.Grade, grade, badge.W-4), grade)
	x := badge.Right() + 9
	scene.Text(x, at.Y+15, notefield.Percent(r.Score.Accuracy), paint.Type{Size: 27, Color: paint.Bright, Bold: true})
	word, wordInk := r.verdict()
	scene.Text(x, at.Y+40, word, paint.Type{Size: 11.5, Color: wordInk, Bold: true})
	drawRecent(scene, paint.Rect{X: x + 124, Y: at.Y + 3, W: at.Right() - x - 124, H: 26}, r.recent)
}

// verdict says how a lap compares with the best before it, at the same rate.
func (r *Review) verdict() (string, color.NRGBA) {
	clean, lead := "", r.Score.Accuracy-r.best.Accuracy
	if r.Stats.Clean {
		clean = "CLEAN  "
	}
	switch compared := r.hasBest && r.Stats.Ranked && r.best.Rate == r.Replay.Rate; {
	case r.remark != "":
		return r.remark, paint.Muted
	case compared && lead > 0:
		return clean + "NEW BEST  " + plots.Signed(100*lead, 2), paint.Accent
	case compared && clean == "":
		return "best " + notefield.Percent(r.best.Accuracy), paint.Muted
	case compared:
		return clean + "best " + notefield.Percent(r.best.Accuracy), paint.Good
	}
	return clean, paint.Good
}

// drawRecent draws a bar for the accuracy of each finished lap, with the latest at the right.
func drawRecent(scene *paint.Scene, r paint.Rect, recent []store.Lap) {
	const pitch = 7
	recent = slices.DeleteFunc(slices.Clone(recent), func(l store.Lap) bool { return !l.Finished })
	if recent = recent[:min(len(recent), max(int(r.W/pitch), 0))]; len(recent) < 2 {
		return
	}
	low := 0.97
	for _, lap := range recent {
		low = min(low, lap.Accuracy)
	}
	for i, lap := range recent {
		height, ink := 4+(r.H-4)*float32((lap.Accuracy-low)/(1-low)), accuracyColour(lap.Accuracy)
		if i > 0 {
			ink = paint.Fade(ink, 0.5)
		}
		scene.Fill(paint.Between(r.Right()-pitch*float32(i+1)+2, pitch-2, r.Bottom(), r.Bottom()-height), ink)
	}
}

// drawWorst draws a button for each of the worst runs of bars that fits.
func (h *History) drawWorst(scene *paint.Scene, r paint.Rect) {
	heading(scene, r.X, r.Y+r.H/2, "Worst bars")
	x := r.X + 76
	if len(h.review.worst) == 0 {
		text := "none worth drilling"
		if h.review.Replay.Section.Empty() {
			text = "these notes are not the chart's"
		}
		scene.Text(x, r.Y+r.H/2, text, plots.Small(paint.Muted, paint.Left))
	}
	for _, spot := range h.review.worst {
		label := strconv.Itoa(spot.first)
		if spot.last > spot.first {
			label += "-" + strconv.Itoa(spot.last)
		}
		chip := paint.Rect{X: x, Y: r.Y, W: max(paint.Type{Size: 12, Bold: true}.Width(label)+16, 36), H: r.H}
		if x = chip.Right() + 5; chip.Right() <= r.Right() {
			h.results.spots.chip(scene, chip, label, plots.Heat(max(spot.weakness, 0.09)), func() { h.mark(spot.Section) })
		}
	}
}
