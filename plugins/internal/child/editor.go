package child

import (
	"cmp"
	"maps"
	"slices"

	"woodshed/plugins/api"
	"woodshed/plugins/internal/wire"
)

// maxFindings bounds what one macro reports.
const maxFindings = 10_000

// editor implements api.MacroControls.
type editor struct {
	common
	edit wire.Edit
}

func newEditor(r *reporter, w *wire.World) *editor {
	e := &editor{common: newCommon(r, w)}
	for _, s := range e.timing.Scrolls {
		e.edit.Scrolls = append(e.edit.Scrolls, api.Change{Beat: s.Beat.Float(), Value: s.Factor})
	}
	return e
}

func (e *editor) Replace(in api.Section, notes []api.Note) {
	checkNumber("the section's start", in.From)
	checkNumber("the section's end", in.To)
	from, to := e.span(in)
	checkCount(len(e.world.Notes) - (to - from) + len(notes))
	notes = slices.Clone(notes)
	for i, n := range notes {
		e.checkNote(n, e.timeline)
		notes[i].Beat = wire.Beat(n.Beat).Float()
	}
	order := func(a, b api.Note) int { return cmp.Or(cmp.Compare(a.Beat, b.Beat), a.Lane-b.Lane) }
	slices.SortStableFunc(notes, order)
	all := slices.Replace(e.world.Notes, from, to, notes...)
	if !slices.IsSortedFunc(all[max(from-1, 0):min(from+len(notes)+1, len(all))], order) {
		slices.SortStableFunc(all, order)
	}
	if len(notes) > 0 {
		whole := &e.world.Whole
		whole.From = min(whole.From, notes[0].Beat)
		whole.To = max(whole.To, e.timeline.BarAt(wire.Beat(notes[len(notes)-1].Beat)).To.Float())
	}
	e.world.Notes, e.edit.SetsNotes = all, true
}

func (e *editor) Tempos() (tempos []api.Change) {
	for _, t := range e.timing.Tempos {
		tempos = append(tempos, api.Change{Beat: t.Beat.Float(), Value: t.BPM})
	}
	return tempos
}

func (e *editor) Scrolls() []api.Change { return slices.Clone(e.edit.Scrolls) }

func (e *editor) SetScrolls(scrolls []api.Change) {
	if limit := len(e.timing.Tempos) + len(e.timing.Scrolls) + 100_000; len(scrolls) > limit {
		refuse("that makes %d changes of scroll speed, and the limit is %d", len(scrolls), limit)
	}
	speeds := map[float64]float64{}
	for _, s := range scrolls {
		checkBeat(s.Beat, e.timeline)
		checkNumber("the scroll speed", s.Value)
		speeds[wire.Beat(s.Beat).Float()] = s.Value
	}
	e.edit.Scrolls, e.edit.SetsScrolls = nil, true
	for _, beat := range slices.Sorted(maps.Keys(speeds)) {
		e.edit.Scrolls = append(e.edit.Scrolls, api.Change{Beat: beat, Value: speeds[beat]})
	}
}

func (e *editor) Report(beat float64, lane int, message string) {
	const longest = 1000
	checkBeat(beat, e.timeline)
	if lane != -1 {
		e.checkLane(lane)
	}
	if len(e.edit.Findings) == maxFindings || len(message) > longest {
		refuse("a macro may report %d findings, of %d bytes each", maxFindings, longest)
	}
	e.edit.Findings = append(e.edit.Findings, wire.Finding{Beat: beat, Lane: lane, Message: message})
}

func (e *editor) finish() wire.Edit {
	if e.edit.SetsNotes {
		e.edit.Notes = e.world.Notes
	}
	return e.edit
}
