package plugins

import (
	"encoding/json"
	"slices"
	"time"

	"woodshed/charts"
	"woodshed/charts/analysis"
	"woodshed/engine/judge"
	"woodshed/plugins/api"
	"woodshed/plugins/internal/wire"
)

// These tables are indexed by the API's constants.
var (
	chartHands = []charts.Hand{api.EitherHand: charts.Either, api.LeftHand: charts.Left, api.RightHand: charts.Right}
	oneHands   = []judge.OneHand{api.EitherHand: judge.BothHands, api.LeftHand: judge.LeftHand, api.RightHand: judge.RightHand}
	eventKinds = []judge.EventKind{api.BarEvent: judge.Bar, api.NoteDue: judge.NoteDue, api.KeyDown: judge.KeyDown, api.KeyUp: judge.KeyUp, api.Judgement: judge.Judgement}
)

// world describes the setting to a script.
func (s Setting) world() (*wire.World, error) {
	c := s.Chart
	timing, err := json.Marshal(c.Timing)
	w := &wire.World{
		Title: s.Title, Notes: scriptNotes(c), Whole: wire.ScriptSection(c.Whole()), Sections: map[string]api.Section{},
		Timing: timing, Seed: s.Seed, Memory: s.Memory,
	}
	for lane := range charts.Lane(c.Lanes()) {
		spec := c.Layout.Lane(lane)
		w.Lanes = append(w.Lanes, api.Lane{Key: spec.Role == charts.Key, Hand: api.Hand(slices.Index(chartHands, spec.Hand))})
	}
	for _, saved := range c.Sections {
		w.Sections[saved.Name] = wire.ScriptSection(saved.Section)
	}
	return w, err
}

func scriptNotes(c *charts.Chart) []api.Note {
	line, timed := c.Timing.Compile(), make([]charts.TimedNote, len(c.Notes))
	for i, n := range c.Notes {
		timed[i] = line.Timed(n) // in time order but for nudges, which Patterns forgives
	}
	notes := make([]api.Note, len(c.Notes))
	for i, pattern := range analysis.Patterns(timed, c.Layout) {
		n := c.Notes[i]
		notes[i] = api.Note{Beat: n.Beat.Float(), Lane: int(n.Lane), Kind: api.Kind(n.Kind), Length: n.Length.Float(), Pattern: pattern.String(), ID: i + 1}
	}
	return notes
}

// chartNote returns n as a note of a chart. What it keeps of the note that it was,
// among the originals, stays exact.
func chartNote(n api.Note, originals []charts.Note) charts.Note {
	var note charts.Note
	if n.ID >= 1 && n.ID <= len(originals) {
		note = originals[n.ID-1]
	}
	if note.Lane, note.Kind = charts.Lane(n.Lane), charts.Kind(n.Kind); !note.Kind.Long() {
		n.Length = 0
	}
	if n.Beat != note.Beat.Float() {
		note.Beat, note.Nudge, note.EndNudge = wire.Beat(n.Beat), 0, 0
	}
	if n.Length != note.Length.Float() {
		note.Length, note.EndNudge = wire.Beat(n.Length), 0
	}
	return note
}

func timedNotes(notes []api.Note, line *charts.Timeline) []charts.TimedNote {
	exact := make([]charts.Note, len(notes))
	for i, n := range notes {
		exact[i] = chartNote(n, nil)
	}
	return line.TimedNotes(exact)
}

func scriptMods(m judge.Mods) api.Mods {
	return api.Mods{
		Mirror: m.Mirror, Random: m.Random, RowRandom: m.RowRandom, NoHolds: m.NoHolds, NoMines: m.NoMines,
		ConstantScroll: m.ConstantScroll, Cover: m.Cover, Only: api.Hand(slices.Index(oneHands, m.OneHand)),
	}
}

func judgeMods(m api.Mods, seed uint64) judge.Mods {
	if !m.Random && !m.RowRandom {
		seed = 0
	}
	return judge.Mods{
		Mirror: m.Mirror, Random: m.Random, RowRandom: m.RowRandom, NoHolds: m.NoHolds, NoMines: m.NoMines,
		ConstantScroll: m.ConstantScroll, Cover: m.Cover, OneHand: oneHands[m.Only], Seed: seed,
	}
}

// scriptEvent returns e as a script sees it, or false if scripts do not.
func scriptEvent(e judge.Event, line *charts.Timeline, rules judge.Rules) (api.Event, bool) {
	kind := slices.Index(eventKinds, e.Kind)
	beat := wire.Beat(line.BeatAt(e.Time))
	event := api.Event{Kind: api.EventKind(kind), Beat: beat.Float(), Time: time.Duration(e.Time), Bar: line.BarAt(beat).Number, Lane: int(e.Lane), Combo: e.Combo}
	switch h := e.Hit; e.Kind {
	case judge.Bar:
		event.Bar, event.Beat = e.Bar, line.Bar(e.Bar).From.Float()
	case judge.Judgement:
		event.Name, event.Part, event.Missed, event.Keyed, event.Error = rules.Tiers[h.Judgement].Name, api.Part(h.Part), h.Missed, h.Keyed, h.Error
	}
	return event, kind >= 0
}

func scriptLap(played judge.Lap, score judge.Score, rules judge.Rules) api.Lap {
	lap := api.Lap{
		Finished: played.Finished, Accuracy: score.Accuracy, Points: score.Points, Gauge: score.Gauge, Grade: score.Grade,
		Counts: map[string]int{}, Misses: played.Misses(),
	}
	for i, count := range score.Counts {
		lap.Counts[rules.Tiers[i].Name] += count
	}
	var presses time.Duration
	for _, h := range played.Hits {
		if lap.MaxCombo = max(lap.MaxCombo, h.Combo); h.Keyed && h.Part == judge.Head {
			lap.Mean, presses = lap.Mean+h.Error, presses+1
		}
	}
	lap.Mean /= max(presses, 1)
	return lap
}
