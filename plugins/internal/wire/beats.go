package wire

import (
	"math"

	"woodshed/charts"
	"woodshed/plugins/api"
)

// Beat returns the exact beat that a script means by f, forgiving the error that
// gathers when thirds are summed.
func Beat(f float64) charts.Beat {
	const (
		grid   = 64 * 9 * 5 * 7 // holds every usual snap
		finest = 100_000        // from here on, a denominator is that of a decimal such as 0.333333
	)
	snapped := charts.BeatOnGrid(f, grid)
	if snapped.Float() == f {
		return snapped
	}
	// A chart's own beat, such as 707/997, may lie as near to the grid as a sum does.
	near := charts.BeatNear(f)
	if isExact := near.Float() == f && near.Den() < finest; !isExact && math.Abs(snapped.Float()-f) < 1e-6 {
		return snapped
	}
	return near
}

// Section returns the exact section that a script means by s.
func Section(s api.Section) charts.Section {
	return charts.Section{From: Beat(s.From), To: Beat(s.To)}
}

// ScriptSection returns s as a script sees it.
func ScriptSection(s charts.Section) api.Section {
	return api.Section{From: s.From.Float(), To: s.To.Float()}
}

// ScriptBar returns b as a script sees it.
func ScriptBar(b charts.Bar) api.Bar {
	return api.Bar{Number: b.Number, Section: ScriptSection(b.Section)}
}
