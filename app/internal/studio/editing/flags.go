package editing

import (
	"image/color"
	"slices"

	"woodshed/app/internal/notefield"
	"woodshed/app/internal/paint"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/words"
	"woodshed/charts"
	"woodshed/editor"
)

const (
	flagGap    = 10 // from the lanes
	flagHeight = 18
	// maxEvents bounds the events that a frame looks at: some charts have thousands to a bar.
	maxEvents = 400
)

// flag is a timing event as it is drawn beside the lanes.
type flag struct {
	paint.Rect
	editor.Event
	text string
}

// eventKinds holds, for each kind of event, its flag's colour, the words around
// its value there, and what its form says of the value.
var eventKinds = map[editor.EventKind]struct {
	colour                color.NRGBA
	before, after, advice string
}{
	editor.Tempo:      {paint.Accent, "", " BPM", "The BPM from here on."},
	editor.Stop:       {paint.Hex(0xff8fa3), "stop ", " ms", "Milliseconds to wait after the notes here."},
	editor.Delay:      {paint.Late, "delay ", " ms", "Milliseconds to wait before the notes here."},
	editor.Warp:       {paint.Hex(0xc58bff), "warp ", "", "Beats to skip, such as 2 or 3/4."},
	editor.Signature:  {paint.Good, "", "", "The bars from here on, such as 3/4 or 7/8."},
	editor.Scroll:     {paint.Early, "scroll ", "×", "How far apart the notes are from here on; 1 is as usual."},
	editor.Speed:      {paint.Perfect, "speed ", "×", "The zoom of the whole notefield from here on; 1 is as usual."},
	editor.FakeRegion: {paint.Muted, "fake ", "", "Beats whose notes cannot be hit, such as 2 or 3/4."},
}

func flagType(light float32) paint.Type {
	return paint.Type{Size: 11.5, Color: paint.Fade(paint.Night, light), Bold: true, Align: paint.Centre}
}

func newFlag(v *notefield.View, event editor.Event) flag {
	look, value := eventKinds[event.Kind], words.Rounded(event.Value, 3)
	if event.Kind == editor.Signature {
		value = signatureText(event.Value)
	}
	return flag{Event: event, text: look.before + value + look.after}.at(v, event.Beat)
}

// at returns the flag where it would be drawn on a beat.
func (f flag) at(v *notefield.View, beat charts.Beat) flag {
	f.Beat = beat
	f.Rect = paint.Rect{X: v.Lanes().Right() + flagGap, Y: v.YOfBeat(beat) - flagHeight/2, W: flagType(1).Width(f.text) + 12, H: flagHeight}
	return f
}

func drawFlag(scene *paint.Scene, v *notefield.View, f flag, light float32) {
	all, ink, y := v.Lanes(), eventKinds[f.Kind].colour, v.YOfBeat(f.Beat)
	if f.Kind == editor.Warp || f.Kind == editor.FakeRegion {
		scene.Fill(paint.Between(all.Right()+3, 4, y, v.YOfBeat(f.Beat.Add(charts.BeatNear(f.Value)))), paint.Fade(ink, light))
	}
	scene.Fill(paint.Rect{X: all.X, Y: y, W: all.W + flagGap, H: 1}, paint.Fade(ink, 0.6*light))
	scene.Add(paint.Rounded, f.Rect, paint.Fade(ink, light))
	scene.Text(f.Middle(), f.Y+f.H/2, f.text, flagType(light))
}

// drawFlags stacks the flags of one beat. Where there is no room for a flag it
// draws a tick, which opens out as the user zooms in.
func (e *Editing) drawFlags(scene *paint.Scene, v *notefield.View) {
	from, to := v.Visible()
	e.flags = e.flags[:0]
	seen := 0
	for event := range e.song().Events(charts.Section{From: from, To: to}) {
		if seen++; seen > maxEvents {
			break
		}
		f := newFlag(v, event)
		for _, other := range e.flags {
			if other.Beat == f.Beat {
				f.Y += flagHeight + 1
			}
		}
		if slices.ContainsFunc(e.flags, func(other flag) bool { return distance(other.Y, f.Y) < flagHeight }) {
			scene.Fill(paint.Rect{X: v.Lanes().Right() + 2, Y: v.YOfBeat(f.Beat), W: flagGap - 3, H: 1}, eventKinds[f.Kind].colour)
			continue
		}
		e.flags = append(e.flags, f)
		drawFlag(scene, v, f, 1)
	}
	for _, mark := range e.song().Chart().Bookmarks {
		if !mark.Beat.Less(from) && mark.Beat.Less(to) {
			scene.Add(paint.ArrowRight, paint.Around(v.Lanes().X-14, v.YOfBeat(mark.Beat), 16, 16), paint.Good)
		}
	}
}

func (e *Editing) flagAt(p studio.Pointer) (flag, bool) {
	if i := slices.IndexFunc(e.flags, func(f flag) bool { return f.Contains(p.X, p.Y) }); i >= 0 {
		return e.flags[i], true
	}
	return flag{}, false
}

func (e *Editing) inFlagGutter(v *notefield.View, x float32) bool {
	return x >= v.Lanes().Right() && x < v.Lanes().Right()+notefield.Gutter
}

func (e *Editing) clickFlag(f flag, secondary bool) {
	if secondary {
		e.studio.Refuse(e.song().DeleteEvent(f.Kind, f.Beat, e.Keep))
	} else {
		e.askEventOf(f.Kind, f.Beat)
	}
}

func (e *Editing) dropFlag(f flag, beat charts.Beat) {
	moved := f.Event
	moved.Beat = beat
	e.studio.Refuse(e.song().MoveEvent(f.Beat, moved, e.Keep))
}
