// Package analysis describes a chart: how dense it is, which patterns it is made
// of, and what is wrong with it.
package analysis

import "woodshed/charts"

// Density divides [from, to) into equal bins and returns the notes per second in
// each. Mines and fakes do not count.
func Density(notes []charts.TimedNote, from, to charts.Time, bins int) []float64 {
	density := make([]float64, max(bins, 0))
	if bins <= 0 || to <= from {
		return density
	}
	width := (to - from).Seconds() / float64(bins)
	for _, n := range notes {
		if played(n.Kind) && n.Time >= from && n.Time < to {
			density[min(int((n.Time-from).Seconds()/width), bins-1)] += 1 / width
		}
	}
	return density
}

// played reports whether a note of this kind asks for a key.
func played(k charts.Kind) bool { return k != charts.Mine && k != charts.Fake }
