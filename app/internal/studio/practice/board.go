package practice

import (
	"slices"
	"time"

	"woodshed/app/internal/notefield"
	"woodshed/charts"
	"woodshed/engine/judge"
)

// keptVerdicts bounds the ticks on the error bar.
const keptVerdicts = 40

// board is what the lap's events have done to the notefield.
type board struct {
	down     [charts.MaxLanes]bool
	combo    int
	verdicts []notefield.Verdict // oldest first
	aged     time.Duration       // the frame as of which their ages stand
}

func (l *Lap) prepareToDraw() {
	l.timeline, l.events = l.Played.Timing.Compile(), l.Run.Log().Cursor()
	l.mainBPM = l.timeline.MainBPM(l.Played.Whole())
	if l.bpm = l.mainBPM; !l.Section.Empty() {
		l.bpm = l.timeline.MainBPM(l.Section)
	}
	from, _ := l.Run.Span()
	l.now = from - l.Rate.Song(3*time.Second) // until the engine has taken the lap up
	l.falling.Extend(l.Run.Notes())
}

// read takes in the events that have come since the last frame.
func (b *board) read(lap *Lap, now time.Duration) {
	for i := range b.verdicts {
		b.verdicts[i].Age += now - b.aged
	}
	b.aged = now
	for event, ok := lap.events.Next(); ok; event, ok = lap.events.Next() {
		if event.Kind == judge.Judgement {
			lap.falling.Extend(lap.Run.Notes())
			b.judged(lap, event.Hit)
		}
	}
	lap.falling.Extend(lap.Run.Notes())
	b.verdicts = slices.DeleteFunc(b.verdicts, func(v notefield.Verdict) bool { return v.Age > notefield.VerdictLife })
	b.verdicts = slices.Delete(b.verdicts, 0, max(len(b.verdicts)-keptVerdicts, 0))
}

func (b *board) judged(lap *Lap, hit judge.Hit) {
	b.combo = hit.Combo
	if hit.Part != judge.Stray {
		switch fate := &lap.falling.Fates[hit.Note]; {
		case hit.Part == judge.Mine:
			*fate = notefield.Gone
		case hit.Missed || hit.Part == judge.Tail && hit.Pending:
			*fate = notefield.Missed
		case hit.Part == judge.Head && lap.falling.Notes[hit.Note].Kind.Long():
			*fate = notefield.Holding
		default:
			*fate = notefield.Gone
		}
	}
	if hit.Part == judge.Tail && !hit.Keyed && !hit.Missed {
		return // a hold that was simply kept needs no word
	}
	b.verdicts = append(b.verdicts, notefield.Verdict{
		Name: lap.Table.Tiers[hit.Judgement].Name, Colour: notefield.TierColour(lap.Table.Tiers, hit.Judgement), Lane: hit.Lane,
		Error: hit.Error, Timed: hit.Keyed && hit.Part != judge.Mine, Best: hit.Judgement == 0, Missed: hit.Missed,
	})
}
