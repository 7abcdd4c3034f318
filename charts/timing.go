package charts

import "slices"

// Timing says when each beat sounds and how the notes scroll. Each list is in
// beat order; of two entries on one beat, the later wins, but pauses add up.
// The lists are shared between copies, so replace a list and never write into it.
type Timing struct {
	Offset     Time // the song time of beat 0, before any delay there
	Tempos     []Tempo
	Stops      []Pause // a note on the beat is hit before the pause
	Delays     []Pause // a note on the beat is hit after the pause
	Warps      []Span  // beats that take no time
	Fakes      []Span  // beats whose notes cannot be hit
	Signatures []Signature
	Scrolls    []Scroll
	Speeds     []Speed
}

// DefaultBPM is the tempo of a Timing that states none.
const DefaultBPM = 120

// Tempo sets the BPM from its beat on. The first also holds before its beat.
type Tempo struct {
	Beat Beat
	BPM  float64 // positive; any other entry is ignored
	// Nudge moves this beat and all after it in time. The NudgeSpan before the
	// beat takes up the difference. It lets a timing point from a millisecond
	// format lie on the grid and still keep its time.
	Nudge Time
}

// NudgeSpan returns the stretch of beats before a Tempo that absorbs its Nudge,
// unless another timing event is nearer.
func NudgeSpan() Beat { return NewBeat(1, 48) }

// Pause is a stop or a delay.
type Pause struct {
	Beat   Beat
	Length Time // positive; any other entry is ignored
}

// Span is the beats in [Beat, Beat+Length).
type Span struct {
	Beat, Length Beat
}

// End returns the first beat after the span.
func (s Span) End() Beat { return s.Beat.Add(s.Length) }

// Signature starts a bar at its beat, and sets the length of bars from there on.
// Before the first, bars are four beats long and count from beat 0.
type Signature struct {
	Beat   Beat
	Length Beat // in quarter notes, so 7/8 time is 7/2
}

// Scroll scales the distance on screen between beats, from its beat on. It never
// changes time. The factor is 1 before the first, and may be 0 or negative.
type Scroll struct {
	Beat   Beat
	Factor float64
}

// Speed zooms the whole notefield to Factor, starting at its beat.
type Speed struct {
	Beat      Beat
	Factor    float64
	Ramp      float64 // how long the change takes, in beats
	InSeconds bool    // Ramp is in seconds instead
}

// SteadyTiming returns a timing with one tempo.
func SteadyTiming(bpm float64, offset Time) Timing {
	return Timing{Offset: offset, Tempos: []Tempo{{BPM: bpm}}}
}

// Equal reports whether t and u state the same events.
func (t Timing) Equal(u Timing) bool {
	return t.Offset == u.Offset && slices.Equal(t.Tempos, u.Tempos) &&
		slices.Equal(t.Stops, u.Stops) && slices.Equal(t.Delays, u.Delays) &&
		slices.Equal(t.Warps, u.Warps) && slices.Equal(t.Fakes, u.Fakes) &&
		slices.Equal(t.Signatures, u.Signatures) &&
		slices.Equal(t.Scrolls, u.Scrolls) && slices.Equal(t.Speeds, u.Speeds)
}

// inBeatOrder returns a stably sorted copy of the entries that keep accepts.
func inBeatOrder[E any](list []E, beat func(E) Beat, keep func(E) bool) []E {
	list = slices.DeleteFunc(slices.Clone(list), func(e E) bool { return !keep(e) })
	slices.SortStableFunc(list, func(a, b E) int { return beat(a).Cmp(beat(b)) })
	return list
}

// mergeSpans returns the union of spans as ordered sections that do not touch.
func mergeSpans(spans []Span) []Section {
	var merged []Section
	for _, s := range inBeatOrder(spans, func(s Span) Beat { return s.Beat }, func(s Span) bool { return s.Length.num > 0 }) {
		if last := len(merged) - 1; last >= 0 && !merged[last].To.Less(s.Beat) {
			merged[last].To = merged[last].To.Max(s.End())
		} else {
			merged = append(merged, Section{s.Beat, s.End()})
		}
	}
	return merged
}
