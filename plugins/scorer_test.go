package plugins

import (
	"testing"

	"woodshed/charts"
	"woodshed/engine/judge"
)

// steadyChart returns 4K sixteenths at 120 BPM, with a hold at the start of each bar.
func steadyChart(bars int) *charts.Chart {
	c := &charts.Chart{Layout: charts.KeysLayout(4), Timing: charts.SteadyTiming(120, 0)}
	for i := range 16 * bars {
		note := charts.Note{Beat: charts.NewBeat(int64(i), 4), Lane: charts.Lane([]int{0, 2, 1, 3}[i%4])}
		if i%16 == 0 {
			note.Kind, note.Length = charts.Hold, charts.NewBeat(1, 2)
		}
		c.Notes = append(c.Notes, note)
	}
	return c
}

func TestEveryShippedRuleSetScoresAutoplayAsPerfect(t *testing.T) {
	c := steadyChart(4)
	for _, p := range OpenCatalog("", nil).List(Rules) {
		s, err := StartRules(t.Context(), p, nil, c)
		if err != nil {
			t.Fatal(err)
		}
		replay := judge.Replay{Section: c.Whole(), Rate: 1, Edges: judge.Autoplay(c.Timed(), s.Rules(), 1)}
		if score, err := s.Score(replay.Judge(c, s.Rules())); err != nil || score.Accuracy != 1 {
			t.Errorf("%s: %+v, %v", p.Name, score, err)
		}
		s.Close()
	}
}
