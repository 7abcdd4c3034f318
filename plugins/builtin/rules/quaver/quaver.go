// Package quaver is Quaver's scoring, with its standard windows.
package quaver

import (
	"math"

	"woodshed/plugins/api"
)

const (
	marvelous = iota
	perfect
	great
	good
	okay
	miss
)

var (
	accuracies = []float64{100, 98.25, 65, 25, -100, -50}
	values     = []float64{100, 50, 25, 10, 5, 0}
	life       = []float64{0.005, 0.004, 0.002, -0.03, -0.045, -0.06}
	grades     = []api.Grade{
		{Name: "X", From: 1}, {Name: "SS", From: 0.99}, {Name: "S", From: 0.95}, {Name: "A", From: 0.9},
		{Name: "B", From: 0.8}, {Name: "C", From: 0.7}, {Name: "D"},
	}
)

// Rules gives a release 1.5 times the windows of a press, and never an Okay.
func Rules(api.Setup) api.Rules {
	rules := api.Rules{
		Tiers: []api.Tier{
			{Name: "Marvelous"}, {Name: "Perfect"}, {Name: "Great"}, {Name: "Good"}, {Name: "Okay"},
			{Name: "Miss", Combo: api.BreaksCombo, Missed: true},
		},
		Miss:   miss,
		Round:  api.Millis(1),
		Choice: api.Earliest,
		Holds:  api.Holds{Model: api.HoldTimed, Held: good, Dropped: miss},
	}
	for judgement, ms := range []float64{marvelous: 18, perfect: 43, great: 76, good: 106, okay: 127} {
		rules.Press = append(rules.Press, api.Within(ms, judgement))
		rules.Holds.Release = append(rules.Holds.Release, api.Within(1.5*ms, min(judgement, good)))
	}
	rules.Press = append(rules.Press, api.Window{Early: api.Millis(164), Judgement: miss})
	return rules
}

// Fold takes the mean of the weights, and never goes below 0.
func Fold(lap api.Totals) func(api.Hit) api.Score {
	score := api.Score{Gauge: 1}
	var judged, accuracy, value float64
	return func(hit api.Hit) api.Score {
		judged++
		accuracy += accuracies[hit.Judgement]
		value += values[hit.Judgement]
		score.Accuracy = max(accuracy/(100*judged), 0)
		score.Points = math.Round(10000 * value / max(float64(lap.Notes+lap.Holds), judged))
		score.Gauge = min(max(score.Gauge+life[hit.Judgement], 0), 1)
		score.Grade = api.GradeOf(score.Accuracy, grades)
		return score
	}
}
