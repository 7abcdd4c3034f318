package plugins

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"woodshed/charts"
	"woodshed/charts/analysis"
	"woodshed/engine/judge"
	"woodshed/plugins/api"
)

// playedBy runs a shipped drill, and returns its laps and what it says.
func playedBy(t *testing.T, name string, sim Simulation, setting Setting) (laps []judge.Lap, said string) {
	t.Helper()
	sim.Ended = func(lap judge.Lap, _ judge.Rules, _ judge.Score) { laps = append(laps, lap) }
	said = must(simulate(t, find(name), sim, setting))
	return laps, said
}

func TestTheLadderSettlesAtThePlayersTopSpeed(t *testing.T) {
	t.Parallel()
	for top, want := range map[float64]string{
		103: "Your top speed today is 85% (102 BPM)\n",
		72:  "Your top speed today is 60% (72 BPM)\n", // below where it starts
		150: "Goal reached: clean at 100% (120 BPM)\n",
	} {
		if _, said := playedBy(t, "ladder", Simulation{Player: Player{TopBPM: top, Deviation: 8e6}}, Setting{}); !strings.HasSuffix(said, want) {
			t.Errorf("a top speed of %v BPM ends with:\n%s", top, said)
		}
	}
}

func TestWeakSpotsGoesToTheBarsThatThePlayerMisses(t *testing.T) {
	t.Parallel()
	c := steadyChart(16)
	for i := 11 * 16; i < 12*16; i++ { // bar 12 is one long jack
		c.Notes[i].Lane, c.Notes[i].Kind, c.Notes[i].Length = 1, charts.Tap, charts.Beat{}
	}
	player := Player{Deviation: 10e6, Misses: 0.005, WeakBars: []int{3, 7}, WeakPattern: analysis.Jack}
	laps, said := playedBy(t, "weak-spots", Simulation{Player: player}, Setting{Chart: c, Seed: 3})
	var ends []int
	for _, lap := range laps[1:] {
		ends = append(ends, int(lap.Section.To.Float())/4)
	}
	if slices.Sort(ends); !slices.Equal(slices.Compact(ends), []int{3, 7, 12}) {
		t.Errorf("it went to bars %v:\n%s", slices.Compact(ends), said)
	}

	history := api.History{Bars: []api.BarRecord{{Bar: api.Bar{Number: 5, Section: api.Section{From: 16, To: 20}}, Notes: 16, Misses: 4}}}
	laps, _ = playedBy(t, "weak-spots", Simulation{}, Setting{History: history})
	if want := (charts.Section{From: charts.Beats(12), To: charts.Beats(20)}); len(laps) != 1 || laps[0].Section != want {
		t.Errorf("with a history it played %d laps, from %v", len(laps), laps[0].Section)
	}
}

func TestChainGrowsBackwardFromTheEnd(t *testing.T) {
	t.Parallel()
	laps, _ := playedBy(t, "chain", Simulation{}, Setting{Values: map[string]string{"bars": "3"}})
	var got []string
	for _, lap := range laps {
		got = append(got, fmt.Sprint(lap.Section))
	}
	if want := []string{"{20 32}", "{8 32}", "{0 32}"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestSuddenDeathStopsAtTheFirstMiss(t *testing.T) {
	t.Parallel()
	laps, said := playedBy(t, "sudden-death", Simulation{Player: Player{WeakBars: []int{2}}, Laps: 3}, Setting{})
	if len(laps) < 2 || laps[0].Finished || laps[0].Until != laps[0].Hits[slices.IndexFunc(laps[0].Hits, func(h judge.Hit) bool { return h.Missed })].At+1 || !regexp.MustCompile(`^(Fell in bar 2, lane \d\n){3}$`).MatchString(said) {
		t.Errorf("%d laps:\n%s", len(laps), said)
	}
}

func TestGeneratedPatternsAreWhatTheyAreNamedOnEveryLayout(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]analysis.Pattern{
		"stream": analysis.Stream, "jumpstream": analysis.Jumpstream, "handstream": analysis.Handstream, "jacks": analysis.Jack,
		"chordjacks": analysis.Chordjack, "trills": analysis.Trill, "rolls": analysis.Roll, "releases": analysis.Hold,
	} {
		for _, layout := range []charts.Layout{charts.KeysLayout(1), charts.KeysLayout(2), charts.KeysLayout(4), charts.Beat7, charts.DJMAX} {
			setting := Setting{Chart: &charts.Chart{Layout: layout}, Values: map[string]string{"pattern": name, "bpm": "160", "goal": "165"}}
			laps, said := playedBy(t, "patterns", Simulation{}, setting)
			if !strings.HasSuffix(said, "165 BPM: 100.00%\nGoal reached\n") {
				t.Fatalf("%s on %s cannot be played perfectly:\n%.300s", name, layout, said)
			}
			named := analysis.Patterns(laps[0].Notes, layout)
			others := slices.DeleteFunc(slices.Clone(named), func(p analysis.Pattern) bool { return p == want })
			if layout.Lanes() >= 4 && 2*len(others) > len(named) {
				t.Errorf("%s on %s is mostly something else: %v", name, layout, named)
			}
		}
	}
}

func TestASimulationNeedsOnlyAChartAndSomeLaps(t *testing.T) {
	t.Parallel()
	p := drillOf(t, "s.Say(``); plan := s.Plan(); s.StartPlan(plan).Wait(); plan.Rules = `itg`; s.StartPlan(plan).Wait()")
	var tops []string
	sim := Simulation{Laps: 2, Ended: func(_ judge.Lap, rules judge.Rules, _ judge.Score) { tops = append(tops, rules.Tiers[0].Name) }}
	if err := sim.Run(t.Context(), p, Setting{Chart: steadyChart(1)}); err != nil || !slices.Equal(tops, []string{"Marvelous", "Fantastic"}) {
		t.Errorf("got %v, %v", tops, err)
	}
}

func TestTheLongestWaitIsCutToTwelveHours(t *testing.T) {
	t.Parallel()
	if out, err := simulate(t, drillOf(t, "s.Wait(1<<63 - 1); s.WaitBeats(1e300); fmt.Print(s.Now())"), Simulation{}, Setting{}); out != "24h0m0s" || err != nil {
		t.Errorf("got %q, %v", out, err)
	}
}
