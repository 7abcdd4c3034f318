package bms

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"sort"
	"strings"

	"woodshed/charts"
	"woodshed/charts/formats/internal/codec"
)

const (
	// mostSlots bounds a data line. An object that needs more is rounded.
	mostSlots = 20160
	// usualSlots is how long a line may grow in order to take another object.
	usualSlots = 768
)

// track is one channel of one measure.
type track struct {
	measure int
	channel string
}

// mark is an object to be written, at a fraction of its measure.
type mark struct {
	at   charts.Beat
	text string
}

// patch gathers changes to the text that a reader has read.
type patch struct {
	*reader
	grid     *measures
	replaced map[int]string         // the new lines in place of a command
	erased   map[int]map[int32]bool // the slots of a command that become rests
	newLines []string               // headers
	marks    map[track][]mark
	lengths  map[int]string // new values of channel 02
}

// setHeader gives a header a value, or takes it out.
func (p *patch) setHeader(name, value string) {
	line := "#" + name + " " + value + "\n"
	if value == "" {
		line = ""
	}
	for i, c := range slices.Backward(p.commands) {
		if c.is(name) {
			p.replaced[i], line = line, ""
		}
	}
	p.newLines = append(p.newLines, line)
}

func (p *patch) erase(o object) {
	switch i := int(o.command); {
	case p.commands[i].measure < 0:
		p.replaced[i] = ""
	case p.erased[i] == nil:
		p.erased[i] = map[int32]bool{o.slot: true}
	default:
		p.erased[i][o.slot] = true
	}
}

// add puts an object on a beat. One after the last measure is after every note, and is dropped.
func (p *patch) add(beat charts.Beat, channel, text string) {
	measure := sort.Search(len(p.grid), func(i int) bool { return beat.Less(p.grid[i]) }) - 1
	if measure < 0 || measure >= measureCount {
		return
	}
	length := p.grid.length(measure)
	at := beat.Sub(p.grid[measure]).Mul(charts.NewBeat(length.Den(), length.Num()))
	if at.Den() > mostSlots {
		at = charts.NewBeat(min(int64(math.Round(at.Float()*mostSlots)), mostSlots-1), mostSlots)
	}
	p.marks[track{measure, channel}] = append(p.marks[track{measure, channel}], mark{at, text})
}

// survivors returns the objects of a data line that have not been erased.
func (p *patch) survivors(i int) (marks []mark) {
	cells := p.commands[i].cells()
	for slot := range len(cells) / 2 {
		if text := cells[2*slot : 2*slot+2]; idOf(text, p.base) > 0 && !p.erased[i][int32(slot)] {
			marks = append(marks, mark{charts.NewBeat(int64(slot), int64(len(cells)/2)), text})
		}
	}
	return marks
}

// spell writes marks on as few lines as keeps each short.
func (t track) spell(marks []mark) string {
	type line struct {
		slots int64
		cells map[charts.Beat]string
	}
	var lines []line
	for _, m := range marks {
		i := slices.IndexFunc(lines, func(l line) bool {
			return l.cells[m.at] == "" && codec.LCM(l.slots, m.at.Den(), math.MaxInt32) <= max(usualSlots, l.slots, m.at.Den())
		})
		if i < 0 {
			i, lines = len(lines), append(lines, line{1, map[charts.Beat]string{}})
		}
		lines[i].slots, lines[i].cells[m.at] = codec.LCM(lines[i].slots, m.at.Den(), math.MaxInt32), m.text
	}
	var out strings.Builder
	for _, l := range lines {
		cells := []byte(strings.Repeat("00", int(l.slots)))
		for at, text := range l.cells {
			copy(cells[2*at.Num()*(l.slots/at.Den()):], text)
		}
		fmt.Fprintf(&out, "#%03d%s:%s\n", t.measure, t.channel, cells)
	}
	return out.String()
}

// text returns the patched file. What is new goes outside every branch: into a
// line of its channel if there is one, and else among the lines of its measure.
func (p *patch) text() string {
	hosts, lastOf, lastHeader := map[track]int{}, map[int]int{}, -1
	for i, c := range p.commands {
		switch _, replaced := p.replaced[i]; {
		case c.conditional:
		case c.measure >= 0:
			if lastOf[c.measure] = i + 1; !replaced && c.name != cueChannel {
				hosts[track{c.measure, c.name}] = i
			}
		case len(lastOf) == 0:
			lastHeader = i
		}
	}
	for i := range p.erased {
		p.replaced[i] = track{p.commands[i].measure, p.commands[i].name}.spell(p.survivors(i))
	}
	after := map[int][]string{lastHeader: p.newLines}
	var anchors [measureCount]int
	for measure, anchor := 0, lastHeader; measure < measureCount; measure++ {
		anchor = cmp.Or(lastOf[measure], anchor+1) - 1
		if anchors[measure] = anchor; p.lengths[measure] != "" {
			after[anchor] = append(after[anchor], fmt.Sprintf("#%03d%s:%s\n", measure, lengthChannel, p.lengths[measure]))
		}
	}
	for _, t := range slices.SortedFunc(maps.Keys(p.marks), func(a, b track) int { return cmp.Or(a.measure-b.measure, cmp.Compare(a.channel, b.channel)) }) {
		if host, ok := hosts[t]; ok {
			p.replaced[host] = t.spell(append(p.survivors(host), p.marks[t]...))
		} else {
			after[anchors[t.measure]] = append(after[anchors[t.measure]], t.spell(p.marks[t]))
		}
	}
	var out strings.Builder
	out.WriteString(strings.Join(after[-1], ""))
	at := 0
	for i, c := range p.commands {
		line, replaced := p.replaced[i]
		if !replaced {
			line = strings.TrimSuffix(p.src.Text[c.from:c.to], "\n") + "\n"
		}
		out.WriteString(p.src.Text[at:c.from] + line + strings.Join(after[i], ""))
		at = c.to
	}
	return out.String() + p.src.Text[at:]
}
