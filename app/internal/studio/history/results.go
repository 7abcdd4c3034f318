package history

import (
	"fmt"
	"strconv"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/plots"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/words"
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
	scene.Text(c.Right()-small.Width(deviation), y, "mean "+words.Signed(all.Mean(), 1)+" ms", plots.Small(plots.Bias(all.Mean()), paint.Right))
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
