package engine

import (
	"slices"

	"woodshed/charts"
	"woodshed/engine/audio"
	"woodshed/engine/judge"
)

// parts sorts a lap's notes by who sounds them. Each list is in time order, and is
// shared with the goroutine that renders it.
type parts struct {
	all     []charts.TimedNote
	played  []charts.TimedNote // by the player's keys
	struck  []charts.TimedNote // by autoplay or a replay
	sounded []charts.TimedNote // struck, and the key sounds from outside the section
}

// newParts returns the parts that do not depend on the lap's own notes.
func newParts(run *Run, plan *Plan) (p parts) {
	if plan.Music.Bank != nil {
		outside := slices.DeleteFunc(slices.Clone(plan.Chart.Notes), func(n charts.Note) bool { return plan.Section.Contains(n.Beat) })
		p.sounded = run.timeline.TimedNotes(outside)
	}
	// A replay's presses are known ahead, so they can be placed on the sample.
	if plan.Watch != nil {
		var presses []charts.TimedNote
		j := judge.New(run.Notes(), plan.Rules, plan.judgedRate())
		for _, e := range plan.Watch {
			if j.Edge(e); e.Down {
				press := charts.TimedNote{Time: e.Time, End: e.Time, Lane: e.Lane}
				if i, found := j.Sounding(e); found {
					press.Sound = j.Notes()[i].Sound
				}
				presses = append(presses, press)
			}
		}
		p.add(nil, nil, presses)
	}
	return p
}

func (p *parts) add(all, played, struck []charts.TimedNote) {
	p.all, p.played = merged(p.all, all), merged(p.played, played)
	p.struck, p.sounded = merged(p.struck, struck), merged(p.sounded, struck)
}

// merged returns notes and more in time order. It never changes what notes holds.
func merged(notes, more []charts.TimedNote) []charts.TimedNote {
	more = slices.Clone(more)
	charts.SortTimed(more)
	if len(notes) == 0 || len(more) == 0 || notes[len(notes)-1].Time <= more[0].Time {
		return append(notes, more...)
	}
	notes = slices.Concat(notes, more)
	charts.SortTimed(notes)
	return notes
}

// compose returns what the lap sounds like in a mix.
func (l *lap) compose(mix Mix) *audio.Program {
	plan := l.plan
	p := plan.Music.program(plan.Rate, mix, plan.Metronome)
	p.Timeline, p.Cues, p.Beat = l.run.timeline, plan.Chart.Cues, plan.Beat
	p.Sounded, p.Struck, p.Played = l.parts.sounded, l.parts.struck, l.parts.played
	if plan.Ticks {
		p.Ticked = l.parts.all
	}
	if plan.CountIn > 0 {
		p.CountFrom = l.opening
		p.CountTo, _ = l.run.Span()
	}
	return p
}
