package bms

import (
	"strings"

	"woodshed/charts"
	"woodshed/charts/formats/internal/codec"
)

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

// end closes the innermost frame of a kind, if there is one.
func (f *flow) end(kind frameKind) {
	if f.closeTo(kind) {
		f.pop()
	}
}

// draw returns the branch to take among count, or 0 where the lines are not reached.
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
		around := *f.top()
		opened := frame{kind: randomFrame, value: n, reached: around.active, active: around.active, inside: around.inside}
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
		f.frames = append(f.frames, frame{kind: ifFrame, value: around.value, reached: around.active, active: chosen, taken: chosen, inside: true})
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
	case "ENDIF", "END", "IFEND":
		f.end(ifFrame)
	case "ENDRANDOM":
		f.end(randomFrame)
	case "ENDSW", "ENDSWITCH":
		f.end(switchFrame)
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
