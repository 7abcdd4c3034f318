package notefield

import (
	"image/color"

	"woodshed/app/internal/paint"
	"woodshed/charts"
)

// Style is how the user likes the notefield to look.
type Style struct {
	LaneWidth   float32 `toml:"lane_width"`
	Arrows      bool    `toml:"arrows"`       // notes are arrows, or discs where a lane has no direction
	BySnap      bool    `toml:"snap_colours"` // notes are coloured by snap, not by lane
	ColourBlind bool    `toml:"colour_blind"` // colours come from Okabe and Ito's palette
}

// hues are the colours of notes.
type hues struct {
	snaps                               [9]color.NRGBA // in the order of snapOrder, then all others
	outer, inner, centre, scratch, side color.NRGBA
	trigger                             color.NRGBA
}

var (
	snapOrder  = [...]int{1, 2, 3, 4, 6, 8, 12, 16}
	usualHues  = newHues(0xff5468, 0x4f8dff, 0xb56bff, 0xffdc4f, 0xff8fd4, 0xff9d42, 0x4fe3e8, 0x62e07a, 0x9aa3b8, 0xe9eefb, 0x4fb4ff, 0xffd24f, 0xff5468, 0x3fe0c5, 0xff6f9c)
	okabeHues  = newHues(0xd55e00, 0x56b4e9, 0xcc79a7, 0xf0e442, 0x009e73, 0xe69f00, 0x0072b2, 0xffffff, 0x999999, 0xffffff, 0x56b4e9, 0xf0e442, 0xd55e00, 0x009e73, 0xcc79a7)
	laneGround = [2]color.NRGBA{paint.Hex(0x11141f), paint.Hex(0x151927)}
)

func newHues(rgb ...uint32) (h hues) {
	for i := range h.snaps {
		h.snaps[i] = paint.Hex(rgb[i])
	}
	for i, c := range []*color.NRGBA{&h.outer, &h.inner, &h.centre, &h.scratch, &h.side, &h.trigger} {
		*c = paint.Hex(rgb[len(h.snaps)+i])
	}
	return h
}

func (s Style) hues() *hues {
	if s.ColourBlind {
		return &okabeHues
	}
	return &usualHues
}

// SnapColour returns the colour of a division of the beat.
func (s Style) SnapColour(division int) color.NRGBA {
	for i, d := range snapOrder {
		if d%max(division, 1) == 0 {
			return s.hues().snaps[i]
		}
	}
	return s.hues().snaps[len(snapOrder)]
}

// laneColour alternates from each edge of the keys inward, as the games do.
func (v *View) laneColour(lane charts.Lane) color.NRGBA {
	h := v.hues()
	switch v.Layout.Lane(lane).Role {
	case charts.Scratch:
		return h.scratch
	case charts.SideTrack:
		return h.side
	case charts.Trigger:
		return h.trigger
	}
	first, last := charts.Lane(0), charts.Lane(v.lanes-1)
	for v.Layout.Lane(first).Role != charts.Key {
		first++
	}
	for v.Layout.Lane(last).Role != charts.Key {
		last--
	}
	switch {
	case lane-first == last-lane:
		return h.centre
	case min(lane-first, last-lane)%2 == 1:
		return h.inner
	}
	return h.outer
}

// noteShape returns the shape of a lane's notes.
func (v *View) noteShape(lane charts.Lane) paint.Shape {
	switch {
	case !v.Arrows:
		return paint.Rounded
	case v.Layout == charts.KeysLayout(4) || v.Layout == charts.KeysLayout(8):
		return paint.ArrowLeft + paint.Shape(lane%4)
	}
	return paint.Disc
}
