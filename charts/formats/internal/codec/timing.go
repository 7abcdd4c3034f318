package codec

import (
	"slices"

	"woodshed/charts"
)

// LastOnEachBeat sorts events by beat, in place, and keeps the last of those
// that share one.
func LastOnEachBeat[E any](events []E, beat func(E) charts.Beat) []E {
	return LastOfEquals(events, func(a, b E) int { return beat(a).Cmp(beat(b)) })
}

// TempoBeat is the beat of a tempo, for LastOnEachBeat.
func TempoBeat(t charts.Tempo) charts.Beat { return t.Beat }

// ScrollBeat is the beat of a scroll change, for LastOnEachBeat.
func ScrollBeat(s charts.Scroll) charts.Beat { return s.Beat }

// SumPauses returns the positive pauses in beat order, those on one beat added up.
func SumPauses(pauses []charts.Pause) []charts.Pause {
	var summed []charts.Pause
	for _, p := range slices.SortedStableFunc(slices.Values(pauses), func(a, b charts.Pause) int { return a.Beat.Cmp(b.Beat) }) {
		switch last := len(summed) - 1; {
		case p.Length <= 0:
		case last >= 0 && summed[last].Beat == p.Beat:
			summed[last].Length += p.Length
		default:
			summed = append(summed, p)
		}
	}
	return summed
}

// StopLength returns the time of a stop that is stated in beats, at the tempo of the beat that it is on.
func StopLength(timeline *charts.Timeline, on charts.Beat, beats float64) charts.Time {
	return charts.Seconds(beats * 60 / timeline.BPMAt(on))
}

// StopBeats is the reverse of StopLength.
func StopBeats(timeline *charts.Timeline, p charts.Pause) float64 {
	return p.Length.Seconds() * timeline.BPMAt(p.Beat) / 60
}

// Stop returns a stop that is short enough to add up safely. One that is cut is still past charts.MaxLength.
func Stop(on charts.Beat, length charts.Time) charts.Pause {
	return charts.Pause{Beat: on, Length: min(length, 2*charts.MaxLength)}
}
