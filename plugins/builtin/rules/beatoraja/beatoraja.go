// Package beatoraja is beatoraja's seven-key scoring in LN mode, with EX score and the normal gauge.
package beatoraja

import "woodshed/plugins/api"

var rank = api.Float{Name: "rank", Label: "Rank (0 very hard to 4 very easy)", Value: 2, Min: 0, Max: 4}

const (
	pgreat = iota
	great
	good
	bad
	poor
	emptyPoor
	mine
)

// windows scales a row of the table for EASY to the rank. A scratch has 10 ms extra.
func windows(extra float64, sizes ...float64) []api.Window {
	scale := (rank.Value + 1) / 4
	var list []api.Window
	for judgement, ms := range sizes {
		list = append(list, api.Within((ms+extra)*scale, judgement))
	}
	return append(list, api.Window{Early: api.Millis((220 + extra) * scale), Late: api.Millis((280 + extra) * scale), Judgement: bad})
}

// Rules lets an empty POOR keep the combo, except with five keys or nine buttons.
func Rules(setup api.Setup) api.Rules {
	empty := api.KeepsCombo
	if setup.Lanes == 6 || setup.Lanes == 9 || setup.Lanes == 12 {
		empty = api.BreaksCombo
	}
	press := windows(0, 20, 60, 150)
	return api.Rules{
		Tiers: []api.Tier{
			{Name: "PGREAT"}, {Name: "GREAT"}, {Name: "GOOD"},
			{Name: "BAD", Combo: api.BreaksCombo, Missed: true}, {Name: "POOR", Combo: api.BreaksCombo, Missed: true},
			{Name: "Empty POOR", Combo: empty}, {Name: "Mine", Combo: api.KeepsCombo, Missed: true},
		},
		Press:          press,
		Miss:           poor,
		Choice:         api.EarliestRescued,
		Rescue:         press[good],
		Holds:          api.Holds{Model: api.HoldWorse, Release: windows(0, 120, 160, 200), Held: pgreat, Dropped: poor},
		Mines:          api.Mines{Live: true, Window: api.Window{Judgement: mine}},
		Strays:         api.Strays{Live: true, NearJudged: true, Window: api.Window{Early: api.Millis(500), Late: api.Millis(150), Judgement: emptyPoor}},
		ScratchPress:   windows(10, 20, 60, 150),
		ScratchRelease: windows(10, 120, 160, 200),
	}
}

// Fold is EX score, with the gauge's losses for BAD, POOR, empty POOR and a mine.
func Fold(lap api.Totals) func(api.Hit) api.Score {
	return api.FoldEX(lap, []float64{0.03, 0.06, 0.02, 0.06})
}
