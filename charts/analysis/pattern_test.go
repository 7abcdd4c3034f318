package analysis_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"woodshed/charts"
	"woodshed/charts/analysis"
)

// sixteenths makes a 4K chart at 150 BPM from rows of lane digits, a tenth of a
// second apart. A dash is a rest, h makes the next note a hold and m a mine.
func sixteenths(rows string) *charts.Chart {
	c := &charts.Chart{Name: "Hard", Layout: charts.KeysLayout(4), Timing: charts.SteadyTiming(150, 0)}
	for i, row := range strings.Fields(rows) {
		n := charts.Note{Beat: charts.NewBeat(int64(i), 4)}
		for _, r := range strings.Trim(row, "-") {
			switch r {
			case 'h':
				n.Kind, n.Length = charts.Hold, charts.NewBeat(1, 8)
			case 'm':
				n.Kind = charts.Mine
			default:
				n.Lane = charts.Lane(r - '1')
				c.Notes = append(c.Notes, n)
				n = charts.Note{Beat: n.Beat}
			}
		}
	}
	return c
}

func TestPatternsTakeThePlayersNames(t *testing.T) {
	for rows, want := range map[string]string{
		"1 3 2 4 1 3":          "stream",
		"12 3 1 4 23 1 4 2":    "jumpstream",
		"123 4 1 3 124 3 2":    "handstream",
		"2 2 2":                "jack",
		"12 123 23 234":        "chordjack",
		"1 2 1 2 1 2":          "trill",
		"12 34 12 34 12":       "trill",
		"1 2 3 4 1 2 3 4":      "roll",
		"4 3 2 1":              "roll",
		"h1 h2 h3":             "hold",
		"1 - - - 1 - - - 1":    "single",
		"12 - - - 12":          "chord",
		"m1 m1":                "none",
		"1 3 2 2 4 1":          "stream jack stream",
		"1 m13 2 4":            "stream none stream",
		"1 3 2 - - - - 4 4 4 ": "stream jack",
	} {
		c := sixteenths(rows)
		if got := fmt.Sprintf("%v", slices.Compact(analysis.Patterns(c.Timed(), c.Layout))); got != "["+want+"]" {
			t.Errorf("%s: got %s, want %s", rows, got, want)
		}
	}
}

func ExampleDensity() {
	notes := sixteenths("12 3 4 m1 - 2 - - - -").Timed()
	fmt.Println(analysis.Density(notes, 0, charts.Second, 2))
	// Output: [8 2]
}

func ExampleMeasure() {
	c := sixteenths(strings.Repeat("1 3 2 4 ", 3) + "m1 - - - - - - - 2 2 2 2")
	s := analysis.Measure(c.Timed(), c.Layout)
	fmt.Printf("%d notes and %d mine in %v: %.1f a second, %.0f at most, %v\n", s.Played, s.Kinds[charts.Mine], s.Length, s.MeanRate, s.PeakRate, s.Mix)
	// Output: 16 notes and 1 mine in 0:02.300: 7.0 a second, 10 at most, [{stream 0.75} {jack 0.25}]
}
