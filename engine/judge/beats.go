package judge

import (
	"cmp"
	"slices"
	"sort"

	"woodshed/charts"
)

// BeatMark is a corner of the line from song time to beats.
type BeatMark struct {
	Time charts.Time
	Beat float64
}

// BeatMarks returns the line of a timing, for Rules.Beats.
func BeatMarks(timing charts.Timing) []BeatMark {
	line := timing.Compile()
	times := []charts.Time{-charts.MaxLength, 2 * charts.MaxLength}
	for _, tempo := range timing.Tempos {
		times = append(times, line.TimeAt(tempo.Beat))
	}
	for _, pause := range slices.Concat(timing.Stops, timing.Delays) {
		at := line.TimeAt(pause.Beat)
		times = append(times, at-pause.Length, at, at+pause.Length)
	}
	for _, warp := range timing.Warps {
		at := line.TimeAt(warp.End())
		times = append(times, at-charts.Microsecond, at)
	}
	slices.SortFunc(times, cmp.Compare)
	var marks []BeatMark
	for _, t := range slices.Compact(times) {
		marks = append(marks, BeatMark{t, line.BeatAt(t)})
	}
	return marks
}

// beatAt reads the line at t. With no line, a beat is a second.
func beatAt(marks []BeatMark, t charts.Time) float64 {
	if len(marks) < 2 {
		return t.Seconds()
	}
	i := sort.Search(len(marks)-2, func(i int) bool { return t < marks[i+1].Time })
	from, to := marks[i], marks[i+1]
	return from.Beat + (to.Beat-from.Beat)*float64(t-from.Time)/float64(to.Time-from.Time)
}
