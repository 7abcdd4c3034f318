// Package bms reads and writes .bms, .bme, .bml and .pms files.
//
// The reader keeps the whole text, with every #RANDOM branch. The writer reads
// that again, finds the objects that an edit has changed, and touches only their lines.
package bms

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"woodshed/charts"
	"woodshed/charts/formats/internal/codec"
)

// command is a line that starts with "#".
type command struct {
	name, value string // the name as written; of a data line, its channel
	measure     int    // -1 for a header
	line        int
	from, to    int  // its place in the text, with its line end
	conditional bool // it is inside a branch
}

func (c command) is(name string) bool { return c.measure < 0 && strings.EqualFold(c.name, name) }

// defines returns the id of a header such as #WAV01.
func (c command) defines(prefix string) (string, bool) {
	if c.measure >= 0 || len(c.name) != len(prefix)+2 || !strings.EqualFold(c.name[:len(prefix)], prefix) {
		return "", false
	}
	return c.name[len(prefix):], true
}

func (c command) definesAny(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		_, ok := c.defines(prefix)
		return ok
	})
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// eachCommand calls do for every command, in whatever branch, until it fails.
func eachCommand(text string, do func(command) error) error {
	at, number := 0, 0
	for line := range strings.Lines(text) {
		c := command{measure: -1, line: number + 1, from: at, to: at + len(line)}
		at, number = c.to, c.line
		line, ok := strings.CutPrefix(strings.TrimSpace(line), "#")
		if !ok {
			continue
		}
		if len(line) > 5 && isDigit(line[0]) && isDigit(line[1]) && isDigit(line[2]) && strings.IndexByte(": \t", line[5]) >= 0 {
			c.measure, _ = strconv.Atoi(line[:3])
			c.name, c.value = strings.ToUpper(line[3:5]), strings.TrimLeft(line[5:], ": \t")
		} else if cut := strings.IndexFunc(line, unicode.IsSpace); cut >= 0 {
			c.name, c.value = line[:cut], strings.TrimSpace(line[cut:])
		} else {
			c.name = line
		}
		if err := do(c); err != nil {
			return err
		}
	}
	return nil
}

type frameKind uint8

const (
	randomFrame frameKind = iota
	ifFrame
	switchFrame
)

// frame is an open #RANDOM, #IF or #SWITCH.
type frame struct {
	kind    frameKind
	value   int  // what was drawn
	reached bool // the frame itself is in the chosen branch
	active  bool // so are the lines that now follow
	taken   bool // one of its branches has been
	inside  bool // it, or a frame around it, is a branch
}

// flow follows the branches.
type flow struct {
	src    *codec.Source
	frames []frame
}

func (f *flow) top() *frame { return &f.frames[len(f.frames)-1] }

// closeTo leaves the innermost frame of a kind on top, if there is one: files forget to end the others.
func (f *flow) closeTo(kind frameKind) bool {
	for i := len(f.frames) - 1; i > 0; i-- {
		if f.frames[i].kind == kind {
			f.frames = f.frames[:i+1]
			return true
		}
	}
	return false
}

func (f *flow) pop() { f.frames = f.frames[:len(f.frames)-1] }

func (f *flow) draw(c command, count int) int {
	if !f.top().active {
		return 0
	}
	choice := 1
	if given := f.src.Branches; len(given) > 0 {
		choice = given[min(len(f.src.Randoms), len(given)-1)]
	}
	f.src.Randoms = append(f.src.Randoms, max(count, 1))
	if choice > max(count, 1) {
		f.src.Warn(c.line, "there is no branch %d among %d here, so the last is taken", choice, count)
	}
	return min(choice, max(count, 1))
}

// follow reports whether c is one of the commands that make branches, and obeys it if so.
func (f *flow) follow(c command) bool {
	if c.name == "" || strings.IndexByte("RSIECD", c.name[0]&^0x20) < 0 { // most headers are #WAV and #BMP
		return false
	}
	word := strings.TrimRight(c.name, "0123456789")
	n := int(codec.NumberOr(c.name[len(word):]+c.value, 0))
	switch word = strings.ToUpper(word); word {
	case "RANDOM", "RONDAM", "SETRANDOM", "SWITCH", "SETSWITCH":
		isSwitch := strings.HasSuffix(word, "SWITCH")
		if len(f.frames) > 1 && f.top().kind == randomFrame && !isSwitch {
			f.pop()
		}
		if !strings.HasPrefix(word, "SET") {
			n = f.draw(c, n)
		}
		opened := frame{randomFrame, n, f.top().active, f.top().active, false, f.top().inside}
		if isSwitch {
			opened.kind, opened.active, opened.inside = switchFrame, false, true
		}
		f.frames = append(f.frames, opened)
	case "IF":
		if f.top().kind == ifFrame {
			f.pop()
		}
		around := *f.top()
		chosen := around.active && around.value == n
		f.frames = append(f.frames, frame{ifFrame, around.value, around.active, chosen, chosen, true})
	case "ELSEIF", "ELSE":
		if f.closeTo(ifFrame) {
			f.top().choose(word == "ELSE" || f.top().value == n, false)
		}
	case "CASE", "DEF":
		if f.closeTo(switchFrame) {
			f.top().choose(word == "DEF" || f.top().value == n, true)
		}
	case "SKIP":
		for i := len(f.frames) - 1; i > 0 && f.frames[i].active; i-- {
			if f.frames[i].active = false; f.frames[i].kind == switchFrame {
				break
			}
		}
	case "ENDIF", "END", "IFEND", "ENDRANDOM", "ENDSW", "ENDSWITCH":
		kind, known := map[string]frameKind{"ENDRANDOM": randomFrame, "ENDSW": switchFrame, "ENDSWITCH": switchFrame}[word]
		if !known {
			kind = ifFrame
		}
		if f.closeTo(kind) {
			f.pop()
		}
	default:
		return false
	}
	return true
}

// choose moves on to a frame's next branch.
func (f *frame) choose(matches, fallsThrough bool) {
	f.active = f.active && fallsThrough || f.reached && matches && !f.taken
	f.taken = f.taken || f.active
}

// activeCommands returns the commands of the chosen branches.
func activeCommands(src *codec.Source) (active []command, branched bool, err error) {
	f := flow{src, []frame{{active: true}}}
	active = make([]command, 0, min(strings.Count(src.Text, "#"), codec.MaxEvents))
	err = eachCommand(src.Text, func(c command) error {
		switch {
		case len(active)+len(src.Randoms) >= codec.MaxEvents:
			return src.TooManyEvents(c.line)
		case c.measure < 0 && f.follow(c):
			if branched = true; len(f.frames) > 2*charts.MaxNesting+1 { // a level is a #RANDOM and an #IF
				return src.TooDeep(c.line)
			}
		case f.top().active:
			c.conditional = f.top().inside
			active = append(active, c)
		}
		return nil
	})
	return active, branched, err
}

const idDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// idOf reads two digits in base 36, in any letter case, or in base 62. It gives -1 for anything else.
func idOf(text string, base int) (id int) {
	if len(text) != 2 {
		return -1
	}
	for i := range 2 {
		switch c := int(text[i]); {
		case isDigit(text[i]):
			id = id*base + c - '0'
		case c >= 'a' && c <= 'z' && base > 36:
			id = id*base + c - 'a' + 36
		case c|0x20 >= 'a' && c|0x20 <= 'z':
			id = id*base + (c | 0x20) - 'a' + 10
		default:
			return -1
		}
	}
	return id
}

func spellID(id, base int) string { return string([]byte{idDigits[id/base], idDigits[id%base]}) }
