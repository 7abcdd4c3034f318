// Package notefield draws lanes, bar lines, notes and a lap's read-outs. Each
// function adds quads to a scene from a View and what it is given, and nothing else.
package notefield

import (
	"woodshed/app/internal/paint"
	"woodshed/charts"
)

// Spacing is what distance along the lanes stands for.
type Spacing uint8

// The spacings.
const (
	ByBeat   Spacing = iota // beats, evenly
	ByTime                  // song time, evenly
	ByScroll                // beats, with the chart's scroll changes
)

// Gutter is the room on each side of the lanes, for bar numbers and timing flags.
const Gutter = 110

// View maps between a chart and the screen for one frame. Views compare with ==.
type View struct {
	Style
	Width, Height float32
	Layout        charts.Layout
	Timeline      *charts.Timeline
	Spacing       Spacing
	Zoom          float64     // distance on screen for a beat, or for a second when ByTime
	Now           charts.Time // the moment at the receptors
	Beat          float64     // the beat at the receptors
	Upward        bool        // notes rise to receptors at the top
	Margin        float32     // from the receptors to the near edge

	lanes  int
	edges  [charts.MaxLanes + 1]float32
	origin float64
}

// Arrange returns v ready for use, with its lanes centred in the part of its width
// that starts at left and is room wide.
func (v View) Arrange(left, room float32) View {
	v.lanes, v.edges[0] = v.Layout.Lanes(), 0
	for lane := range v.lanes {
		v.edges[lane+1] = v.edges[lane] + laneShare(v.Layout, charts.Lane(lane))
	}
	shares := v.edges[v.lanes]
	unit := min(v.LaneWidth, max(room-2*Gutter, room*0.7)/shares)
	for i := range v.lanes + 1 {
		v.edges[i] = float32(int(left + (room-unit*shares)/2 + v.edges[i]*unit))
	}
	v.origin = v.measure(v.Beat, v.Now)
	return v
}

// At returns the view as it is at another moment.
func (v View) At(t charts.Time) View {
	v.Now, v.Beat = t, v.Timeline.BeatAt(t)
	v.origin = v.measure(v.Beat, v.Now)
	return v
}

// WidthFor returns how wide a view must be to show a layout at its full lane width.
func WidthFor(layout charts.Layout, style Style) float32 {
	width := float32(2 * Gutter)
	for lane := range layout.Lanes() {
		width += laneShare(layout, charts.Lane(lane)) * style.LaneWidth
	}
	return width
}

func laneShare(layout charts.Layout, lane charts.Lane) float32 {
	share := [...]float32{charts.Key: 1, charts.Scratch: 1.35, charts.SideTrack: 0.7, charts.Trigger: 0.9}[layout.Lane(lane).Role]
	if layout.Lanes() > 5 {
		return share * 0.8
	}
	return share
}

// Lanes returns the rectangle of all the lanes.
func (v *View) Lanes() paint.Rect {
	return paint.Rect{X: v.edges[0], W: v.edges[v.lanes] - v.edges[0], H: v.Height}
}

// Lane returns the rectangle of one lane.
func (v *View) Lane(lane charts.Lane) paint.Rect {
	if lane < 0 || int(lane) >= v.lanes {
		return paint.Rect{}
	}
	return paint.Rect{X: v.edges[lane], W: v.edges[lane+1] - v.edges[lane], H: v.Height}
}

// LaneAt returns the lane nearest to x, and whether x is in it.
func (v *View) LaneAt(x float32) (charts.Lane, bool) {
	lane := 0
	for lane+1 < v.lanes && x >= v.edges[lane+1] {
		lane++
	}
	return charts.Lane(lane), x >= v.edges[0] && x < v.edges[v.lanes]
}

// Receptor returns the y of the receptors.
func (v *View) Receptor() float32 { return v.Ahead(0) }

// Ahead returns the y that is the given distance past the receptors, on the side
// from which notes come.
func (v *View) Ahead(distance float32) float32 {
	if v.Upward {
		return v.Margin + distance
	}
	return v.Height - v.Margin - distance
}

func (v *View) measure(beat float64, t charts.Time) float64 {
	switch v.Spacing {
	case ByTime:
		return t.Seconds()
	case ByScroll:
		return v.Timeline.Position(beat)
	}
	return beat
}

func (v *View) y(beat float64, t charts.Time) float32 {
	const far = 1e6
	return v.Ahead(float32(min(max((v.measure(beat, t)-v.origin)*v.Zoom, -far), far)))
}

// YOfBeat returns where a beat is drawn.
func (v *View) YOfBeat(b charts.Beat) float32 {
	if v.Spacing == ByTime {
		return v.y(0, v.Timeline.TimeAt(b))
	}
	return v.y(b.Float(), 0)
}

// YOfTime returns where a moment is drawn.
func (v *View) YOfTime(t charts.Time) float32 {
	if v.Spacing == ByTime {
		return v.y(0, t)
	}
	return v.y(v.Timeline.BeatAt(t), 0)
}

// BeatAt returns the beat that is drawn at y. It takes no account of scroll
// changes, which can draw many beats in one place.
func (v *View) BeatAt(y float32) float64 {
	if v.Spacing == ByTime {
		return v.Timeline.BeatAt(v.TimeAt(y))
	}
	return v.Beat + v.distance(y)/v.Zoom
}

// TimeAt returns the moment that is drawn at y, as BeatAt does.
func (v *View) TimeAt(y float32) charts.Time {
	if v.Spacing == ByTime {
		return v.Now + charts.Seconds(v.distance(y)/v.Zoom)
	}
	return v.Timeline.TimeAtFloat(v.BeatAt(y))
}

// distance is the inverse of Ahead.
func (v *View) distance(y float32) float64 {
	if v.Upward {
		return float64(y - v.Margin)
	}
	return float64(v.Height - v.Margin - y)
}

// overhang is how far past an edge a note's centre can be while part of it shows.
const overhang = 50

// Visible returns the first and the last beat in view.
func (v *View) Visible() (from, to charts.Beat) {
	a, b := v.BeatAt(-overhang), v.BeatAt(v.Height+overhang)
	return charts.BeatNear(min(a, b)), charts.BeatNear(max(a, b))
}

// beyond reports whether y is past the edge from which notes come.
func (v *View) beyond(y float32) bool { return v.distance(y) > float64(v.Height-v.Margin+overhang) }
