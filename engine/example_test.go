package engine_test

import (
	"fmt"

	"woodshed/charts"
	"woodshed/engine"
	"woodshed/engine/judge"
)

// This engine has no device and no keys. Config.Open and Listen give it those.
func Example() {
	e := engine.New(engine.Config{})
	defer e.Close()

	chart := &charts.Chart{
		Layout: charts.KeysLayout(4), Timing: charts.SteadyTiming(480, 0),
		Notes: []charts.Note{{Lane: 0}, {Beat: charts.Beats(1), Lane: 3}},
	}
	rules := judge.DefaultRules()
	run := e.Start(engine.Plan{Chart: chart, Section: chart.Whole(), Rate: 2, Rules: rules, CountIn: 1, Autoplay: true})
	for _, hit := range run.Lap().Hits {
		fmt.Println(hit.NoteTime, hit.Lane, rules.Tiers[hit.Judgement].Name)
	}
	// Output:
	// 0:00.000 0 Marvelous
	// 0:00.125 3 Marvelous
}
