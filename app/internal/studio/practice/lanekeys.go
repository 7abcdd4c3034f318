package practice

import (
	"slices"
	"strings"

	"woodshed/app/internal/studio"
	"woodshed/charts"
	"woodshed/engine"
	"woodshed/engine/input"
)

// laneKeys are the keys of a layout's lanes, as read from the names that the user chose.
type laneKeys struct {
	layout charts.Layout
	names  []string
	keys   [][]input.Key
	lanes  map[input.Key]charts.Lane
}

func readLaneKeys(layout charts.Layout, names []string) laneKeys {
	k := laneKeys{layout, names, make([][]input.Key, layout.Lanes()), map[input.Key]charts.Lane{}}
	for lane := range k.keys {
		if lane < len(names) {
			for name := range strings.FieldsSeq(names[lane]) {
				if key, err := input.ParseKey(name); err == nil {
					k.keys[lane] = append(k.keys[lane], key)
				}
			}
		}
		if k.keys[lane] == nil {
			k.keys[lane] = []input.Key{input.Key(layout.Lane(charts.Lane(lane)).Key)}
		}
		for _, key := range k.keys[lane] {
			k.lanes[key] = charts.Lane(lane)
		}
	}
	return k
}

// keysOf returns the keys of a layout, which no one may change. Every frame asks for
// them, so they are read again only when the choice has changed.
func (p *Practice) keysOf(layout charts.Layout) laneKeys {
	names := p.studio.Settings().Keys.Lanes[string(layout)]
	if len(p.Overrides.Keys) == layout.Lanes() {
		names = p.Overrides.Keys
	}
	if p.keys.layout != layout || !slices.Equal(p.keys.names, names) {
		p.keys = readLaneKeys(layout, names)
	}
	return p.keys
}

// LaneKeys returns the keys of each lane of a layout, to read. Every lane has at least one.
func (p *Practice) LaneKeys(layout charts.Layout) [][]input.Key { return p.keysOf(layout).keys }

// LaneOf returns the lane on screen that a key plays.
func (p *Practice) LaneOf(key input.Key) (charts.Lane, bool) {
	lane, ok := p.keysOf(p.layout()).lanes[key]
	return lane, ok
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
	isLane := func(keys ...input.Key) bool {
		return slices.ContainsFunc(keys, func(key input.Key) bool { _, ok := p.LaneOf(key); return ok })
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
	if lane, ok := p.LaneOf(tap.Key); ok && p.lap == nil {
		p.board.down[lane] = tap.Down
	}
}
