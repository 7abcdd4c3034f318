package history

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"woodshed/app/internal/notefield"
	"woodshed/app/internal/paint"
	"woodshed/app/internal/plots"
	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/charts"
)

const (
	gap       = 10
	rowHeight = 23
	mostSteps = 120 // of a trend

	byDay, byLap = "By day", "By lap"
)

// PointAtScreen takes the mouse on the middle of the History screen.
func (h *History) PointAtScreen(p studio.Pointer) {
	l := &h.ledger
	if l.spots.point(p); p.Gesture == studio.Wheeled {
		l.top = max(min(l.top-int(math.Copysign(3, float64(p.Wheel))), len(l.laps)-l.rows), 0)
	}
}

// DrawScreen draws the middle of the History screen: how the chosen passage has gone.
func (h *History) DrawScreen(scene *paint.Scene) {
	l := &h.ledger
	if l.spots.list = l.spots.list[:0]; len(l.entries) == 0 {
		if l.loaded {
			advise(scene, scene.Bounds(), "No laps of this chart yet", "Play one in Practise, or drop an osu! replay on the window. Every lap is kept, and your accuracy and your highest clean BPM are plotted here, day by day.")
		} else if h.failure != "" {
			advise(scene, scene.Bounds(), "The history cannot be read", "Help > Messages says why. You can still practise, but laps are not being kept.")
		}
		return
	}
	e, goal := l.entries[l.chosen], 0.0
	if !e.Section.Empty() {
		goal = h.studio.Song().Timeline().MainBPM(e.Section)
	}
	c := column{scene.Bounds().Inset(gap)}
	drawRecord(scene, c.take(66), e.Record, goal)
	c.take(gap)
	l.drawTrends(scene, c.take(min(c.H*0.42, 340)), e.Rules, goal)
	if c.take(gap); !e.Section.Empty() {
		h.drawSong(scene, c.take(62), e.Section)
		c.take(gap)
	}
	h.drawLaps(scene, c.Rect)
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

func bpmName(bpm float64) string { return studio.Tempo(math.Round(bpm*10) / 10) }

// drawRecord draws the figures of a passage, whose full speed is goal.
func drawRecord(scene *paint.Scene, r paint.Rect, record store.Record, goal float64) {
	tiles := cards(scene, r, 0.22, 0.3, 0.48)
	tile := func(r paint.Rect, title, figure string, ink color.NRGBA, aside string) {
		big, small := paint.Type{Size: 26, Color: ink, Bold: true}, plots.Small(paint.Muted, paint.Left)
		heading(scene, r.X+12, r.Y+15, title)
		scene.Text(r.X+12, r.Y+40, figure, big)
		x := r.X + 20 + big.Width(figure)
		scene.Text(x, r.Y+45, plots.Fit(aside, small, r.Right()-x-6), small)
	}
	tile(tiles[0], "Laps", strconv.Itoa(record.Laps), paint.Bright, "latest "+dayName(record.Last))
	if record.Ranked {
		tile(tiles[1], "Best accuracy", notefield.Percent(record.Best), accuracyColour(record.Best), record.Rules)
	} else {
		tile(tiles[1], "Best accuracy", "–", paint.Muted, "finish a lap")
	}
	figure, ink, aside := bpmName(record.CleanBPM), paint.Accent, "BPM"
	switch {
	case record.CleanBPM == 0:
		figure, ink, aside = "–", paint.Muted, "slow down until you miss nothing"
	case goal > 0 && record.CleanBPM >= goal-0.05:
		ink, aside = paint.Good, "of "+bpmName(goal)+" BPM: clean at full speed"
	case goal > 0:
		aside = fmt.Sprintf("of %s BPM: %.0f%% of full speed", bpmName(goal), 100*record.CleanBPM/goal)
	}
	if tile(tiles[2], "Highest clean BPM", figure, ink, aside); goal > 0 {
		plots.Meter(scene, paint.Rect{X: tiles[2].X + 12, Y: r.Bottom() - 10, W: tiles[2].W - 24, H: 4}, record.CleanBPM/goal, ink)
	}
}

// dayName names a day in as few words as tell it from today.
func dayName(t time.Time) string {
	switch now := time.Now(); {
	case t.Format(time.DateOnly) == now.Format(time.DateOnly):
		return "today"
	case t.Year() == now.Year():
		return t.Format("2 Jan")
	}
	return t.Format("2 Jan 2006")
}

// trends returns the accuracy under rules and the clean BPM, by day or by lap.
func (l *ledger) trends(rules string) (accuracy, speed plots.Trend) {
	var steps []string
	var best, other, clean, tried []float64
	add := func(to *[]float64, known bool, value float64) {
		if !known {
			value = math.NaN()
		}
		*to = append(*to, value)
	}
	if l.axis == byLap {
		for i, lap := range slices.Backward(l.laps[:min(len(l.laps), mostSteps)]) {
			if lap.Ranked {
				steps = append(steps, "lap "+strconv.Itoa(l.entries[l.chosen].Laps-i))
				add(&best, lap.Rules == rules, 100*lap.Accuracy)
				add(&clean, lap.Clean, lap.BPM)
				add(&tried, true, lap.BPM)
			}
		}
	} else {
		for _, day := range l.days[max(len(l.days)-mostSteps, 0):] {
			steps = append(steps, day.Date.Format("2 Jan"))
			add(&best, day.Laps > 0, 100*day.Best)
			add(&other, day.Laps > 0, 100*day.Mean)
			add(&clean, day.CleanBPM > 0, day.CleanBPM)
		}
	}
	quiet := paint.Hex(0x46558a)
	accuracy = plots.Trend{Steps: steps, Series: []plots.Series{{Values: best, Ink: paint.Perfect}, {Values: other, Ink: quiet}}, Unit: "%",
		Format: func(percent float64) string { return notefield.Percent(percent / 100) }}
	speed = plots.Trend{Steps: steps, Series: []plots.Series{{Values: clean, Ink: paint.Accent}, {Values: tried, Ink: quiet}},
		Format: func(bpm float64) string { return bpmName(bpm) + " BPM" }}
	return accuracy, speed
}

func (l *ledger) drawTrends(scene *paint.Scene, r paint.Rect, rules string, goal float64) {
	accuracy, speed := l.trends(rules)
	speed.Goal = goal
	panels, titles := cards(scene, r, 0.5, 0.5), []string{"Accuracy: best and mean", "Highest clean BPM"}
	if l.axis == byLap {
		titles = []string{"Accuracy", "BPM: clean and played"}
	}
	for i, trend := range []plots.Trend{accuracy, speed} {
		c := column{panels[i]}
		y := c.take(24).Y + 15
		scene.Text(c.X+12, y, plots.Fit(strings.ToUpper(titles[i]), headingType, c.W-120), headingType)
		l.spots.tabs(scene, c.Right()-102, y, &l.axis, byDay, byLap)
		if trend.Empty() {
			advise(scene, c.Rect, []string{"No full lap yet", "No clean lap yet"}[i], []string{"A lap is plotted once it is played to its end, with both hands.", "A lap is clean if it misses nothing and keeps its combo."}[i])
		} else {
			trend.Draw(scene, c.Rect, l.spots.x, l.spots.y)
		}
	}
}

// drawSong draws the heat of every bar, and where the section lies. A click practises a bar.
func (h *History) drawSong(scene *paint.Scene, r paint.Rect, section charts.Section) {
	song := h.studio.Song()
	timeline, whole := song.Timeline(), song.Chart().Whole()
	scale := studio.Scale{Rect: paint.Rect{X: r.X + 12, Y: r.Y + 25, W: r.W - 24, H: r.H - 33}, From: timeline.TimeAt(whole.From), To: timeline.TimeAt(whole.To)}
	scale.To = max(scale.To, scale.From+charts.Second)
	span := func(s charts.Section) paint.Rect {
		from := scale.XOf(timeline.TimeAt(s.From))
		return paint.Rect{X: from, Y: scale.Y, W: scale.XOf(timeline.TimeAt(s.To)) - from, H: scale.H}
	}
	cards(scene, r, 1)
	heading(scene, r.X+12, r.Y+14, "Your misses across the song")
	scene.Fill(scale.Rect, paint.Night)
	h.drawHeat(scene, scale)
	scene.Outline(span(section).Inset(-1), 1, paint.Fade(paint.Bright, 0.55))
	advice := "Click a bar to practise it"
	for _, record := range h.bars {
		if bar := timeline.Bar(record.Number); h.ledger.spots.add(span(bar.Section), "bar "+strconv.Itoa(bar.Number), func() { h.mark(bar.Section) }) {
			advice = fmt.Sprintf("Bar %d: %.0f%% of its notes missed lately", bar.Number, 100*record.Misses/record.Notes)
			scene.Outline(span(bar.Section), 1.5, paint.Bright)
		}
	}
	scene.Text(r.Right()-12, r.Y+14, advice, plots.Small(paint.Muted, paint.Right))
}

// lapColumns are those of the list of laps. Each has its text at x, by its alignment.
var lapColumns = []struct {
	title string
	x     float32
	align paint.Align
	text  func(store.Lap) string
}{
	{"Played", 12, paint.Left, func(l store.Lap) string { return dayName(l.At) + " " + l.At.Format("15:04") }},
	{"Rate", 158, paint.Right, func(l store.Lap) string { return studio.RateName(l.Rate) + "×" }},
	{"BPM", 204, paint.Right, func(l store.Lap) string { return bpmName(l.BPM) }},
	{"Accuracy", 278, paint.Right, func(l store.Lap) string { return notefield.Percent(l.Accuracy) }},
	{"", 286, paint.Left, func(l store.Lap) string { return l.Grade }},
	{"Missed", 372, paint.Right, func(l store.Lap) string { return strconv.Itoa(l.Misses) }},
	{"Timing", 464, paint.Right, func(l store.Lap) string { return fmt.Sprintf("%s ± %.0f ms", plots.Signed(l.Mean, 0), l.Deviation) }},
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
		words := slices.DeleteFunc([]string{lap.Rules, lap.Mods, lap.Drill}, func(word string) bool { return word == "" || word == lap.Generator })
		scene.Text(x+50, row.Y+rowHeight/2, plots.Fit(strings.Join(words, " · "), small, row.Right()-x-54), small)
	}
}
