package history

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/plots"
	"woodshed/app/internal/words"
)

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
		Format: func(percent float64) string { return words.Percent(percent / 100) }}
	speed = plots.Trend{Steps: steps, Series: []plots.Series{{Values: clean, Ink: paint.Accent}, {Values: tried, Ink: quiet}},
		Format: func(bpm float64) string { return words.HeardTempo(bpm) + " BPM" }}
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
