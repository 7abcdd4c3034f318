package editing

import (
	"slices"

	"woodshed/app/internal/notefield"
	"woodshed/app/internal/paint"
	"woodshed/charts"
)

// drawMouse shows what a click or the end of the drag would do.
func (e *Editing) drawMouse(scene *paint.Scene, v *notefield.View) {
	m := &e.mouse
	switch {
	case !m.down:
		if m.over && !e.studio.Playing() {
			e.drawHover(scene, v)
		}
	case m.grip == gripLane && (m.dragged || e.song().SelectionSize() == 0):
		drawGhosts(scene, v, e.drawn(m.start, e.snapped(v, m.at.Y)))
	case !m.dragged:
	case m.grip == gripBox:
		box := paint.Between(min(m.pressed.X, m.at.X), max(distance(m.pressed.X, m.at.X), 2), v.YOfBeat(charts.BeatNear(m.exact)), m.at.Y)
		scene.Fill(box, paint.Fade(paint.Early, 0.18))
		scene.Outline(box, 1, paint.Early)
	case m.grip == gripFlag:
		drawFlag(scene, v, m.flag.at(v, e.snapped(v, m.at.Y)), ghostLight)
	default:
		e.drawCarried(scene, v)
	}
}

func (e *Editing) drawCarried(scene *paint.Scene, v *notefield.View) {
	m, song := &e.mouse, e.song()
	by, lanes := e.carried(v)
	from, to := v.Visible()
	var ghosts []charts.Note
	for n := range song.NotesNear(from.Min(from.Sub(by)), to.Max(to.Sub(by))) {
		if n != m.note && (!song.Selected(m.note) || !song.Selected(n)) {
			continue
		}
		if m.grip == gripNote {
			n.Beat, n.Lane = n.Beat.Add(by), n.Lane+charts.Lane(lanes)
		} else if n.Length = n.Length.Add(by).Max(charts.Beat{}); !n.Kind.Long() {
			n.Kind = charts.Hold
		}
		if n.Lane >= 0 && int(n.Lane) < v.Layout.Lanes() {
			ghosts = append(ghosts, n)
		}
	}
	notefield.Notes(scene, v, slices.Values(ghosts), ghostLight, func(charts.Note) bool { return true })
}

func (e *Editing) drawHover(scene *paint.Scene, v *notefield.View) {
	p := e.mouse.at
	lane, inside := v.LaneAt(p.X)
	n, head, onNote := e.noteUnder(v, p)
	f, onFlag := e.flagAt(p)
	y := v.YOfBeat(e.snapped(v, p.Y))
	switch {
	case onFlag:
		scene.Outline(f.Inset(-2), 1, paint.Bright)
	case onNote && head:
		scene.Outline(v.Head(lane, v.YOfBeat(n.Beat)).Inset(-2), 1, paint.Bright)
	case onNote:
		scene.Outline(paint.Around(v.Lane(lane).Middle(), v.YOfBeat(n.End()), v.Lane(lane).W-8, 14), 1, paint.Bright)
	case inside:
		scene.Outline(v.Head(lane, y), 1, paint.Fade(paint.Bright, 0.5))
	case e.inFlagGutter(v, p.X):
		scene.Text(v.Lanes().Right()+flagGap+6, y, "+ timing", paint.Type{Size: 12, Color: paint.Muted})
	}
}
