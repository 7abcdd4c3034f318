package judge_test

import (
	"fmt"
	"testing"

	"woodshed/charts"
	"woodshed/engine/judge"
)

// staircase has one tap in each lane, a second apart.
func staircase(layout charts.Layout) *charts.Chart {
	c := &charts.Chart{Layout: layout, Timing: charts.SteadyTiming(60, 0)}
	for lane := range layout.Lanes() {
		c.Notes = append(c.Notes, charts.Note{Beat: charts.Beats(lane), Lane: charts.Lane(lane)})
	}
	return c
}

func modded(c *charts.Chart, mods judge.Mods) []charts.TimedNote {
	return judge.Replay{Section: c.Whole(), Mods: mods}.NotesOf(c)
}

// Stored replays depend on the seeded lanes, so these can never change.
func TestModsMoveLanes(t *testing.T) {
	for _, c := range []struct {
		mods   judge.Mods
		layout charts.Layout
		want   string
	}{
		{judge.Mods{Mirror: true}, charts.KeysLayout(4), "[3 2 1 0]"},
		{judge.Mods{Mirror: true}, charts.Beat7, "[0 7 6 5 4 3 2 1]"},
		{judge.Mods{Mirror: true}, charts.DJMAX, "[9 8 7 6 5 4 3 2 1 0]"},
		{judge.Mods{Random: true, Seed: 1}, charts.Beat7, "[0 2 7 5 1 6 3 4]"},
		{judge.Mods{Random: true, Seed: 2}, charts.Beat7, "[0 2 5 7 4 6 1 3]"},
		{judge.Mods{RowRandom: true, Seed: 1}, charts.Beat7, "[0 4 1 2 4 6 5 3]"},
	} {
		var lanes []charts.Lane
		for _, n := range modded(staircase(c.layout), c.mods) {
			lanes = append(lanes, n.Lane)
		}
		if got := fmt.Sprint(lanes); got != c.want {
			t.Errorf("%v on %s: got %s, want %s", c.mods, c.layout, got, c.want)
		}
	}
}

func TestModsTakeAwayHoldsAndMines(t *testing.T) {
	c := staircase(charts.KeysLayout(4))
	c.Notes[0].Kind, c.Notes[0].Length = charts.Hold, charts.Beats(1)
	c.Notes[1].Kind, c.Notes[1].Length = charts.Roll, charts.Beats(1)
	c.Notes[2].Kind = charts.Mine
	before, after := judge.TotalsOf(c.Timed()), judge.TotalsOf(modded(c, judge.Mods{NoHolds: true, NoMines: true}))
	if before != (judge.Totals{Notes: 3, Holds: 2, Mines: 1}) || after != (judge.Totals{Notes: 3}) {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestOneHandKeepsTheCentreLane(t *testing.T) {
	var autoplayed []bool
	for lane := range charts.Lane(5) {
		autoplayed = append(autoplayed, judge.Mods{OneHand: judge.LeftHand}.Autoplays(charts.KeysLayout(5), lane))
	}
	if got := fmt.Sprint(autoplayed); got != "[false false false true true]" {
		t.Error(got)
	}
}

// The history and every replay name their chart by this hash, so it can never change.
func TestAChartIsKnownByItsNotesAlone(t *testing.T) {
	const want = "65802078dd31e25c33ed63c6107f88a7"
	c := staircase(charts.KeysLayout(4))
	c.Name, c.Author, c.Timing.Scrolls = "Renamed", "Someone", []charts.Scroll{{Factor: 2}}
	if got := judge.HashChart(c); got != want {
		t.Errorf("the hash is %s", got)
	}
	if c.Notes[0].Lane++; judge.HashChart(c) == want {
		t.Error("moving a note kept the hash")
	}
}
