package codec

import (
	"slices"

	"woodshed/charts"
)

// Map returns the list of f of each element; nil if there are none.
func Map[A, B any](list []A, f func(A) B) []B {
	if len(list) == 0 {
		return nil
	}
	mapped := make([]B, len(list))
	for i, element := range list {
		mapped[i] = f(element)
	}
	return mapped
}

// LastOnEachBeat sorts events by beat, in place, and keeps the last of those
// that share one.
func LastOnEachBeat[E any](events []E, beat func(E) charts.Beat) []E {
	return LastOfEquals(events, func(a, b E) int { return beat(a).Cmp(beat(b)) })
}

// LastOfEquals sorts a list in place, and keeps the last of those that are equal in the order.
func LastOfEquals[E any](list []E, order func(a, b E) int) []E {
	if !slices.IsSortedFunc(list, order) {
		slices.SortStableFunc(list, order)
	}
	kept := list[:0]
	for i, e := range list {
		if i+1 == len(list) || order(e, list[i+1]) != 0 {
			kept = append(kept, e)
		}
	}
	return kept
}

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

// SortedNotes is charts.SortNotes for notes that come a lane at a time, far from
// their order. It merges the runs that are in order, in place.
func SortedNotes(notes []charts.Note) []charts.Note {
	order, ends := make([]int32, len(notes)), []int{}
	for i := range notes {
		if order[i] = int32(i); i+1 == len(notes) || charts.CompareNotes(notes[i], notes[i+1]) > 0 {
			ends = append(ends, i+1)
		}
	}
	if len(ends) <= 1 {
		return notes
	}
	for merged := make([]int32, 0, len(notes)); len(ends) > 1; order, merged = merged, order[:0] {
		from, joined := 0, ends[:0]
		for pair := range slices.Chunk(ends, 2) {
			to := pair[len(pair)-1]
			left, right := order[from:pair[0]], order[pair[0]:to]
			for len(left) > 0 && len(right) > 0 {
				if a, b := &notes[left[0]], &notes[right[0]]; b.Beat.Less(a.Beat) || a.Beat == b.Beat && b.Lane < a.Lane {
					merged, right = append(merged, right[0]), right[1:]
				} else {
					merged, left = append(merged, left[0]), left[1:]
				}
			}
			merged, joined, from = append(append(merged, left...), right...), append(joined, to), to
		}
		ends = joined
	}
	// Following each cycle of the permutation saves a second list of notes.
	for start := range int32(len(notes)) {
		first, at := notes[start], start
		for ; order[at] != start; at, order[at] = order[at], at {
			notes[at] = notes[order[at]]
		}
		notes[at], order[at] = first, at
	}
	return notes
}

// SortCues puts cues in beat order, keeping the order of equals.
func SortCues(cues []charts.Cue) {
	if order := func(a, b charts.Cue) int { return a.Beat.Cmp(b.Beat) }; !slices.IsSortedFunc(cues, order) {
		slices.SortStableFunc(cues, order)
	}
}

// Values returns the values of the fields that have the given key.
func Values(fields []charts.Field, key string) []string {
	var values []string
	for _, f := range fields {
		if f.Key == key {
			values = append(values, f.Value)
		}
	}
	return values
}

// Value returns the value of the last field that has the given key, or "".
func Value(fields []charts.Field, key string) string {
	for _, f := range slices.Backward(fields) {
		if f.Key == key {
			return f.Value
		}
	}
	return ""
}

// SoundTable numbers distinct key sounds in the order that they are met.
type SoundTable struct {
	Sounds []charts.Sound
	ids    map[charts.Sound]charts.SoundID
}

// ID returns the number of s, adding it if it is new.
func (t *SoundTable) ID(s charts.Sound) charts.SoundID {
	if t.ids == nil {
		t.ids = map[charts.Sound]charts.SoundID{}
	}
	if t.ids[s] == 0 {
		t.Sounds = append(t.Sounds, s)
		t.ids[s] = charts.SoundID(len(t.Sounds))
	}
	return t.ids[s]
}

// SongOf returns the song of a format that holds one chart a file.
func SongOf(format string, about charts.Metadata, c *charts.Chart) *charts.Song {
	return &charts.Song{Metadata: about, Timing: c.Timing, Charts: []*charts.Chart{c}, Format: format}
}
