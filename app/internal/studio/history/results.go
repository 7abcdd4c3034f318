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
	"woodshed/charts"
)

// results is the state of the picture of one lap.
type results struct {
	spots    spots
	tab      string     // the breakdown that is shown, where they do not all fit
	plot     paint.Rect // of the errors, if a drag across it can mark a section
	dragged  *Review    // while it is being dragged across
	dragFrom float32
}

const lanesTab, patternsTab, countsTab = "Lanes and hands", "Patterns", "Counts"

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
func (h *History) PointAtResults(p studio.Pointer) {
	ui := &h.results
	if ui.spots.point(p); p.Gesture == studio.Pressed && !p.Secondary && ui.plot.Contains(p.X, p.Y) {
		ui.dragged, ui.dragFrom = h.review, p.X
	} else if r := ui.dragged; r != nil && p.Gesture == studio.Released {
		ui.dragged = nil
		timeline := h.studio.Song().Timeline()
		barAt := func(x float32) charts.Bar {
			return timeline.BarAt(charts.BeatOnGrid(timeline.BeatAt(plots.TimeAt(ui.plot, r.Stats, x)), 192))
		}
		h.mark(charts.Section{From: barAt(min(ui.dragFrom, p.X)).From, To: barAt(max(ui.dragFrom, p.X)).To})
	}
}

// DrawResults draws the last lap, or the one that is chosen in the History screen.
func (h *History) DrawResults(scene *paint.Scene) {
	scene.Fill(scene.Bounds(), paint.Panel)
	r, ui := h.review, &h.results
	if ui.spots.list, ui.plot = ui.spots.list[:0], (paint.Rect{}); r == nil {
		h.drawNoResults(scene)
		return
	}
	c := column{paint.Rect{X: 3, Y: 6, W: scene.Width - 6, H: scene.Height - 8}}
	r.drawScore(scene, c.take(50))
	small := plots.Small(paint.Muted, paint.Left)
	scene.Text(c.X, c.take(17).Y+8, plots.Fit(r.conditions(), small, c.W), small)
	plots.Counts(scene, c.take(4), r.Score.Counts, r.table.Tiers)

	const forOne, forAll = 290, 490 // the height that the rest needs with one breakdown, and with all
	roomy, spare := c.H >= forAll, max(c.H-forOne, 0)
	if roomy {
		spare = c.H - forAll
		c.take(3)
		c.take(plots.Legend(scene, c.Rect, r.Score.Counts, r.table.Tiers))
	}
	h.drawErrors(scene, &c, 62+min(spare*0.5, 110))

	y, all := c.title(), r.Stats.All
	heading(scene, c.X, y, "Timing")
	deviation := fmt.Sprintf(", deviation %.1f ms", all.Deviation())
	scene.Text(c.Right(), y, deviation, plots.Small(paint.Muted, paint.Right))
	scene.Text(c.Right()-small.Width(deviation), y, "mean "+plots.Signed(all.Mean(), 1)+" ms", plots.Small(plots.Bias(all.Mean()), paint.Right))
	plots.Histogram(scene, c.take(34+min(spare*0.25, 40)), r.Stats, r.table)

	c.take(6)
	h.drawWorst(scene, c.take(23))
	if !roomy {
		ui.spots.tabs(scene, c.X, c.title(), &ui.tab, lanesTab, patternsTab, countsTab)
	}
	if roomy || ui.tab == lanesTab {
		if roomy {
			heading(scene, c.X, c.title(), lanesTab)
		}
		hands := plots.GroupHeight * float32(len(r.Stats.Hands))
		plots.Lanes(scene, c.take(min(max(c.H-hands-3, 44), 72)), r.Stats)
		c.take(3)
		plots.Groups(scene, c.take(hands), r.Stats.Hands)
	}
	if roomy {
		heading(scene, c.X, c.title(), "Patterns, weakest first")
	}
	if roomy || ui.tab == patternsTab {
		plots.Groups(scene, c.Rect, r.Stats.Patterns)
	} else if ui.tab == countsTab {
		plots.Legend(scene, c.Rect, r.Score.Counts, r.table.Tiers)
	}
}

// drawErrors draws the errors over time, across which a drag marks a section.
func (h *History) drawErrors(scene *paint.Scene, c *column, height float32) {
	r, ui, y := h.review, &h.results, c.title()
	heading(scene, c.X, y, "Errors over time")
	plot, remark := c.take(height), fmt.Sprintf("%d missed, best combo %d", r.Stats.All.Misses, r.Stats.MaxCombo)
	plots.Errors(scene, plot, r.Stats, r.table)
	if len(r.Stats.Bars) > 0 && len(r.Stats.Marks) > 0 {
		if ui.plot = plot; plot.Contains(ui.spots.x, ui.spots.y) {
			remark = "Drag to mark a section"
		}
	}
	if ui.dragged == r {
		from, to := max(min(ui.dragFrom, ui.spots.x), plot.X), min(max(ui.dragFrom, ui.spots.x), plot.Right())
		scene.Fill(paint.Rect{X: from, Y: plot.Y, W: to - from, H: plot.H}, paint.Fade(paint.Accent, 0.25))
	}
	scene.Text(c.Right(), y, remark, plots.Small(paint.Muted, paint.Right))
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
	if r.lap.Disturbed {
		text += " · interrupted"
	}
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
	case clean == "":
		return dayName(r.At) + " " + r.At.Format("15:04"), paint.Muted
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
