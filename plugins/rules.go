package plugins

import (
	"fmt"
	"math"

	"woodshed/charts"
	"woodshed/engine/judge"
	"woodshed/plugins/api"
)

// setupOf returns what a rules script is told of a chart.
func setupOf(c *charts.Chart) api.Setup { return api.Setup{Lanes: c.Lanes()} }

// judgeRules turns a script's table into the judge's, for one chart, and checks it.
func judgeRules(r api.Rules, c *charts.Chart) (judge.Rules, error) {
	h := r.Holds
	rules := judge.Rules{
		Press: judgeWindows(r.Press), Miss: r.Miss, Round: r.Round,
		Choice: judge.Choice(r.Choice), Rescue: judge.Window(r.Rescue), Lifts: r.Lifts,
		Holds: judge.Holds{
			Model: judge.HoldModel(h.Model), Grace: h.Grace, RollGrace: h.RollGrace,
			Release: judgeWindows(h.Release), Joint: judgeWindows(h.Joint),
			Held: h.Held, Dropped: h.Dropped, Regrab: h.Regrab, SpareTail: h.SpareTail, Cap: h.Cap,
		},
		Mines:  judge.Mines{Live: r.Mines.Live, Window: judge.Window(r.Mines.Window)},
		Strays: judge.Strays{Live: r.Strays.Live, Window: judge.Window(r.Strays.Window), NearJudged: r.Strays.NearJudged},
	}
	for _, t := range r.Tiers {
		rules.Tiers = append(rules.Tiers, judge.Tier{Name: t.Name, Combo: judge.ComboEffect(t.Combo), Missed: t.Missed})
	}
	if rules.Choice == judge.NearestInBeats {
		rules.Beats = judge.BeatMarks(c.Timing)
	}
	if r.ScratchPress != nil || r.ScratchRelease != nil {
		rules.Lanes = scratchLanes(r, c.Layout)
	}
	return rules, rules.Check()
}

func scratchLanes(r api.Rules, layout charts.Layout) []judge.LaneWindows {
	press, release := r.ScratchPress, r.ScratchRelease
	if press == nil {
		press = r.Press
	}
	if release == nil {
		release = r.Holds.Release
	}
	var lanes []judge.LaneWindows
	for lane := range charts.Lane(layout.Lanes()) {
		if layout.Lane(lane).Role == charts.Scratch {
			lanes = append(lanes, judge.LaneWindows{Lane: lane, Press: judgeWindows(press), Release: judgeWindows(release)})
		}
	}
	return lanes
}

func judgeWindows(windows []api.Window) []judge.Window {
	var out []judge.Window
	for _, w := range windows {
		out = append(out, judge.Window(w))
	}
	return out
}

// foldedHits returns the hits that a script's fold is given: those that count.
func foldedHits(hits []judge.Hit) []api.Hit {
	out := make([]api.Hit, 0, len(hits))
	for _, h := range hits {
		if !h.Pending {
			out = append(out, api.Hit{Part: api.Part(h.Part), Lane: int(h.Lane), Judgement: h.Judgement, Error: h.Error, Keyed: h.Keyed, Combo: h.Combo})
		}
	}
	return out
}

// judgeScore holds a script's score to its stated ranges, and adds the counts.
func judgeScore(s api.Score, counts []int) (judge.Score, error) {
	if sum := s.Accuracy + s.Points + s.Gauge; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return judge.Score{}, fmt.Errorf("the score is not a number (accuracy %v, points %v, gauge %v): look for a division by zero", s.Accuracy, s.Points, s.Gauge)
	}
	return judge.Score{Accuracy: min(s.Accuracy, 1), Points: s.Points, Gauge: min(max(s.Gauge, 0), 1), Grade: s.Grade, Counts: counts}, nil
}
