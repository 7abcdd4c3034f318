package bms

import (
	"maps"
	"slices"
	"strings"

	"woodshed/charts"
	"woodshed/charts/formats/internal/codec"
)

// mineID is the damage that a mine does unless its file says otherwise.
const mineID = "0A"

// strike is a note, with the objects that make it.
type strike struct {
	head object
	end  charts.Beat
	more []object
}

func (r *reader) readNotes(c *charts.Chart) error {
	var used []string
	most := 0
	for name, list := range r.channels {
		if len(list) > 0 && laneChannel(name) != "" {
			used, most = append(used, laneChannel(name)), most+len(list)
		}
	}
	c.Notes, c.Cues = slices.Grow(c.Notes, min(most, charts.MaxNotes)), slices.Grow(c.Cues, len(r.channels[cueChannel]))
	if _, hint, ok := strings.Cut(r.src.Text, layoutHint); ok && !r.popn {
		hint, _, _ = strings.Cut(hint, "\n")
		used = append(used, channelsOf(charts.Layout(strings.TrimSpace(hint)))...)
	}
	c.Layout, r.lanes = layoutFor(used, r.popn)
	for i, channel := range r.lanes {
		r.readLane(c, charts.Lane(i), channel)
		if len(c.Notes) > charts.MaxNotes {
			return r.src.TooManyNotes(0)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.channels)) {
		// What is in a lane that the controller lacks, such as the free zone, plays by itself.
		if name == cueChannel || laneChannel(name) == name && !slices.Contains(r.lanes, name) {
			for _, o := range r.channels[name] {
				r.addCue(c, strike{head: o})
			}
		}
	}
	codec.MergeNotes(c.Notes)
	codec.SortCues(c.Cues)
	return nil
}

func (r *reader) addCue(c *charts.Chart, s strike) {
	if id := int(s.head.id); r.soundIDs[id] != 0 {
		c.Cues = append(c.Cues, charts.Cue{Beat: s.head.beat, Sound: r.soundIDs[id]})
		r.own(place{cueRole, s.head.beat, id}, s.head, s.more...)
	}
}

func (r *reader) readLane(c *charts.Chart, lane charts.Lane, channel string) {
	strikes := r.plainStrikes(channel)
	if long := r.longStrikes(inFamily(channel, longFamily)); len(long) > 0 {
		strikes = append(long, strikes...)
		slices.SortStableFunc(strikes, func(a, b strike) int { return a.head.beat.Cmp(b.head.beat) })
	}
	heldUntil := charts.Beats(-1)
	for _, s := range strikes {
		if !heldUntil.Less(s.head.beat) {
			r.src.Warn(r.lineOf(s.head), "a note on channel %s lies under a long note, so its sound plays by itself, as in beatoraja", channel)
			r.addCue(c, s)
			continue
		}
		n := charts.Note{Beat: s.head.beat, Lane: lane, Sound: r.soundIDs[s.head.id]}
		if heldUntil = s.end; n.Beat != s.end {
			n.Kind, n.Length = charts.Hold, s.end.Sub(n.Beat)
		}
		c.Notes = append(c.Notes, n)
		r.own(place{noteRole, n.Beat, int(lane)}, s.head, s.more...)
	}
	for _, o := range r.channels[inFamily(channel, mineFamily)] {
		n := charts.Note{Beat: o.beat, Lane: lane, Kind: charts.Mine}
		if o.text() != mineID {
			n.Unread = o.text()
		}
		c.Notes = append(c.Notes, n)
		r.own(place{mineRole, o.beat, int(lane)}, o)
	}
}

func (r *reader) lineOf(o object) int { return r.commands[o.command].line }

// plainStrikes reads a channel of notes, on which an #LNOBJ turns the note before it into a long one.
// The result holds until the next call.
func (r *reader) plainStrikes(channel string) []strike {
	strikes := slices.Grow(r.strikes[:0], len(r.channels[channel]))
	r.strikes = strikes
	for _, o := range r.channels[channel] {
		switch last := len(strikes) - 1; {
		case !r.enders[o.id]:
			strikes = append(strikes, strike{head: o, end: o.beat})
		case last >= 0 && strikes[last].more == nil:
			strikes[last].end, strikes[last].more = o.beat, []object{o}
		default:
			r.src.Warn(r.lineOf(o), "the #LNOBJ on channel %s has no note before it to end, so it is skipped", channel)
		}
	}
	return strikes
}

// longStrikes reads a channel of long notes: as pairs or, under #LNTYPE 2, as runs of slots.
func (r *reader) longStrikes(channel string) (strikes []strike) {
	list := r.channels[channel]
	if r.header("LNTYPE") != "2" {
		for ; len(list) > 1; list = list[2:] {
			strikes = append(strikes, strike{list[0], list[1].beat, list[1:2:2]})
		}
		if len(list) > 0 {
			r.src.Warn(r.lineOf(list[0]), "the long note on channel %s never ends, so it is skipped", channel)
		}
		return strikes
	}
	for _, o := range list {
		measure := r.commands[o.command].measure
		end := within(r.measures[measure], r.measures.length(measure), int(o.slot+1), int(o.slots))
		if last := len(strikes) - 1; last >= 0 && !strikes[last].end.Less(o.beat) {
			strikes[last].end, strikes[last].more = end.Max(strikes[last].end), append(strikes[last].more, o)
		} else {
			strikes = append(strikes, strike{head: o, end: end})
		}
	}
	return strikes
}
