package practice

import (
	"slices"
	"strings"

	"woodshed/app/internal/studio"
	"woodshed/charts"
	"woodshed/engine"
	"woodshed/engine/input"
)

// LaneKeys returns the keys of each lane of a layout. Every lane has at least one.
func (p *Practice) LaneKeys(layout charts.Layout) [][]input.Key {
	chosen := p.studio.Settings().Keys.Lanes[string(layout)]
	if len(p.Overrides.Keys) == layout.Lanes() {
		chosen = p.Overrides.Keys
	}
	keys := make([][]input.Key, layout.Lanes())
	for lane := range keys {
		if lane < len(chosen) {
			for name := range strings.FieldsSeq(chosen[lane]) {
				if key, err := input.ParseKey(name); err == nil {
					keys[lane] = append(keys[lane], key)
				}
			}
		}
		if keys[lane] == nil {
			keys[lane] = []input.Key{input.Key(layout.Lane(charts.Lane(lane)).Key)}
		}
	}
	return keys
}

func (p *Practice) laneOfKey(layout charts.Layout) map[input.Key]charts.Lane {
	lanes := map[input.Key]charts.Lane{}
	for lane, keys := range p.LaneKeys(layout) {
		for _, key := range keys {
			lanes[key] = charts.Lane(lane)
		}
	}
	return lanes
}

// layout returns that of the lanes on screen.
func (p *Practice) layout() charts.Layout {
	if p.lap != nil {
		return p.lap.Played.Layout
	}
	return p.studio.Song().Chart().Layout
}

// takesKey keeps the lanes' keys from running actions during practice. A modifier
// that is a lane's key, such as a scratch's Shift, modifies nothing meanwhile.
func (p *Practice) takesKey(k *studio.Keystroke) bool {
	if p.studio.Screen() != studio.PractiseScreen {
		return false
	}
	lanes := p.laneOfKey(p.layout())
	isLane := func(keys ...input.Key) bool {
		return slices.ContainsFunc(keys, func(key input.Key) bool { _, ok := lanes[key]; return ok })
	}
	if !p.Playing() {
		// A player who is still tapping as the lap ends means nothing by it.
		return p.card.shown && isLane(k.Physical) && !k.Ctrl && !k.Alt
	}
	k.Shift = k.Shift && !isLane("lshift", "rshift")
	k.Ctrl = k.Ctrl && !isLane("lctrl", "rctrl")
	k.Alt = k.Alt && !isLane("lalt", "ralt")
	return isLane(k.Physical)
}

// tapped lights a lane whose key is pressed between laps.
func (p *Practice) tapped(tap engine.Tap) {
	if lane, ok := p.laneOfKey(p.layout())[tap.Key]; ok && p.lap == nil {
		p.board.down[lane] = tap.Down
	}
}
