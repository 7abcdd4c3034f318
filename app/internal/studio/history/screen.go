package history

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"time"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/plots"
	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/words"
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
		tile(tiles[1], "Best accuracy", words.Percent(record.Best), accuracyColour(record.Best), record.Rules)
	} else {
		tile(tiles[1], "Best accuracy", "–", paint.Muted, "finish a lap")
	}
	figure, ink, aside := words.HeardTempo(record.CleanBPM), paint.Accent, "BPM"
	switch {
	case record.CleanBPM == 0:
		figure, ink, aside = "–", paint.Muted, "slow down until you miss nothing"
	case goal > 0 && record.CleanBPM >= goal-0.05:
		ink, aside = paint.Good, "of "+words.HeardTempo(goal)+" BPM: clean at full speed"
	case goal > 0:
		aside = fmt.Sprintf("of %s BPM: %.0f%% of full speed", words.HeardTempo(goal), 100*record.CleanBPM/goal)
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
