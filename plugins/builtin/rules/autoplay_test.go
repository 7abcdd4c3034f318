package rules_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"woodshed/charts"
	"woodshed/charts/demo"
	"woodshed/charts/formats"
	"woodshed/engine/judge"
	"woodshed/plugins"
)

// overlaps reports whether a note begins before the last in its lane has ended.
func overlaps(c *charts.Chart) bool {
	ends := map[charts.Lane]charts.Time{}
	return slices.ContainsFunc(c.Timed(), func(n charts.TimedNote) bool {
		end, used := ends[n.Lane]
		if n.Kind == charts.Fake {
			return false
		}
		ends[n.Lane] = n.End
		return used && n.Time <= end
	})
}

func TestAutoplayIsPerfectUnderEveryRuleSetModAndRate(t *testing.T) {
	sources := []string{}
	for _, name := range demo.Names() {
		sources = append(sources, demo.Prefix+name)
	}
	if corpus := os.Getenv("WOODSHED_CORPUS"); corpus != "" {
		files, _ := filepath.Glob(filepath.Join(corpus, "*", "*")) // the pattern is well formed
		sources = append(sources, slices.DeleteFunc(files, func(path string) bool { return !formats.IsChart(path) })...)
	}
	// A table depends on the chart only through its layout and its line of beats, so
	// one process for each layout and rule set serves all the charts.
	byLayout, played := map[charts.Layout]map[string]*charts.Chart{}, 0
	for _, source := range sources {
		file, err := demo.OpenSource(source, formats.Options{})
		if err != nil {
			continue // the corpus holds files that must be refused
		}
		for i, c := range file.Song.Charts {
			if byLayout[c.Layout] == nil {
				byLayout[c.Layout] = map[string]*charts.Chart{}
			}
			if !overlaps(c) && judge.TotalsOf(c.Timed()).Notes > 0 {
				byLayout[c.Layout][fmt.Sprintf("%s chart %d", filepath.Base(source), i+1)] = c
				played++
			}
		}
	}
	t.Logf("%d charts", played)
	for _, plugin := range plugins.OpenCatalog(t.TempDir(), nil).List(plugins.Rules) {
		t.Run(plugin.Name, func(t *testing.T) {
			t.Parallel()
			for layout, named := range byLayout {
				scorer := start(t, plugin.Name, &charts.Chart{Layout: layout})
				for name, c := range named {
					if err := autoplay(scorer, c); err != nil {
						t.Errorf("%s: %v", name, err)
					}
				}
				scorer.Close()
			}
		})
	}
}

// autoplay plays c with each mod and at each rate, and checks every hit. Folding
// is slow and sees only those hits, so just the plain laps of short charts are scored.
func autoplay(scorer *plugins.Scorer, c *charts.Chart) error {
	rules := scorer.Rules()
	rules.Beats = judge.BeatMarks(c.Timing)
	for i, replay := range []judge.Replay{
		{Rate: 1}, {Rate: 0.25, Mods: judge.Mods{Mirror: true}}, {Rate: 0.7, Mods: judge.Mods{Random: true, NoMines: true, Seed: 7}},
		{Rate: 1.5, Mods: judge.Mods{NoHolds: true}}, {Rate: 3, Mods: judge.Mods{RowRandom: true, Seed: 7}},
	} {
		replay.Section = c.Whole()
		replay.Edges = judge.Autoplay(replay.NotesOf(c), rules, replay.Rate)
		lap := replay.Judge(c, rules)
		for _, hit := range lap.Hits {
			if hit.Error != 0 || hit.Missed || hit.Judgement != 0 && rules.Tiers[hit.Judgement].Name != "Held" {
				return fmt.Errorf("at %gx with [%v]: %+v", float64(replay.Rate), replay.Mods, hit)
			}
		}
		if i == 0 && len(lap.Hits) <= 500 {
			if score, err := scorer.Score(lap); err != nil || score.Accuracy != 1 {
				return fmt.Errorf("the score is %+v (%w)", score, err)
			}
		}
	}
	return nil
}

// BenchmarkRescore judges and scores a lap of 2,000 notes under other rules, from the
// start of their process. The target is 100 ms; the baseline is judging alone.
func BenchmarkRescore(b *testing.B) {
	c, random := &charts.Chart{Layout: charts.KeysLayout(4), Timing: charts.SteadyTiming(180, 0)}, rand.New(rand.NewPCG(1, 1))
	for i := range int64(2000) {
		c.Notes = append(c.Notes, charts.Note{Beat: charts.NewBeat(i, 4), Lane: charts.Lane(i % 4)})
	}
	replay := judge.Replay{Section: c.Whole(), Rate: 1, Edges: judge.Autoplay(c.Timed(), judge.DefaultRules(), 1)}
	for i := range replay.Edges {
		replay.Edges[i].Time += charts.Millis(10 * random.NormFloat64())
	}
	judge.SortEdges(replay.Edges)
	for _, plugin := range plugins.OpenCatalog(b.TempDir(), nil).List(plugins.Rules) {
		b.Run(plugin.Name, func(b *testing.B) {
			var judging time.Duration
			for b.Loop() {
				scorer, err := plugins.StartRules(b.Context(), plugin, nil, c)
				if err != nil {
					b.Fatal(err)
				}
				began := time.Now()
				lap := replay.Judge(c, scorer.Rules())
				judging += time.Since(began)
				if score, err := scorer.Score(lap); err != nil || score.Accuracy < 0.5 {
					b.Fatal(score, err)
				}
				scorer.Close()
			}
			b.ReportMetric(b.Elapsed().Seconds()/judging.Seconds(), "x-judging")
		})
	}
}
