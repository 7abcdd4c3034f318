package practice

import (
	"fmt"
	"slices"
	"strings"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/charts"
	"woodshed/engine/input"
)

// binding is the form on which the lanes' keys are pressed, one after another.
type binding struct {
	practice *Practice
	layout   charts.Layout
	keys     [][]input.Key
	lane     int
	second   bool // each press adds a key to the lane, and does not replace its own
	form     *studio.Form
}

func (p *Practice) askKeys() {
	b := &binding{practice: p, layout: p.layout()}
	b.keys = slices.Clone(p.LaneKeys(b.layout))
	b.form = &studio.Form{
		Title: "Lane keys for " + b.layout.Title(), Wide: b.layout.Lanes() > 6, Picture: b.draw, PictureHeight: 110, Key: b.press,
		Buttons: []studio.Button{
			{Label: "Done", Run: b.store},
			{Label: "Add second keys", Stays: true, Run: func() error { b.begin(true); return nil }},
			{Label: "Defaults", Stays: true, Run: func() error {
				b.keys = readLaneKeys(b.layout, nil).keys
				b.begin(false)
				return nil
			}},
		},
	}
	b.begin(false)
	p.studio.Ask(b.form)
}

func (b *binding) begin(second bool) {
	b.lane, b.second = 0, second
	b.advise()
}

func (b *binding) advise() {
	switch {
	case b.lane == len(b.keys):
		b.form.Text = "That is every lane. Press Enter to keep these keys."
	case b.second:
		b.form.Text = fmt.Sprintf("Press a second key for lane %d, or its own key for none.", b.lane+1)
	default:
		b.form.Text = fmt.Sprintf("Press the key for lane %d.", b.lane+1)
	}
}

func (b *binding) press(k studio.Keystroke) bool {
	key := k.Physical
	if key == "escape" || key == "enter" || key == "" || b.lane == len(b.keys) {
		return false
	}
	if k.Repeat {
		return true
	}
	for lane, keys := range b.keys {
		if lane != b.lane && slices.Contains(keys, key) && (lane < b.lane || b.second) {
			b.form.Error = fmt.Sprintf("%s is already the key of lane %d.", key.Label(), lane+1)
			return true
		}
	}
	if own := b.keys[b.lane][0]; b.second && key != own {
		b.keys[b.lane] = []input.Key{own, key}
	} else {
		b.keys[b.lane] = []input.Key{key}
	}
	b.form.Error = ""
	b.lane++
	b.advise()
	return true
}

func (b *binding) store() error {
	names, owners := make([]string, len(b.keys)), map[input.Key]int{}
	for lane, keys := range b.keys {
		for _, key := range keys {
			if other, taken := owners[key]; taken {
				return fmt.Errorf("lanes %d and %d both have %s: give each its own key", other+1, lane+1, key.Label())
			}
			owners[key], names[lane] = lane, strings.TrimSpace(names[lane]+" "+string(key))
		}
	}
	layout := string(b.layout)
	b.practice.Overrides.Keys = nil
	b.practice.studio.Change(func(settings *store.Settings) { settings.Keys.Lanes[layout] = names })
	return nil
}

func (b *binding) draw(scene *paint.Scene) {
	width := min((scene.Width-16)/float32(len(b.keys)), 76)
	for lane, keys := range b.keys {
		x := scene.Width/2 + width*(float32(lane)-float32(len(b.keys)-1)/2)
		face, ink := paint.Raised, paint.Bright
		if lane == b.lane {
			face, ink = paint.Accent, paint.Night
		}
		scene.Text(x, 14, fmt.Sprint(lane+1), paint.Type{Size: 11, Color: paint.Muted, Align: paint.Centre})
		for row, key := range keys[:min(len(keys), 2)] {
			y, t := 46+40*float32(row), paint.Type{Size: 16, Color: ink, Bold: true, Align: paint.Centre}
			scene.Add(paint.Rounded, paint.Around(x, y, width-6, 34), face)
			scene.Text(x, y, key.Label(), t.Within(key.Label(), width-10))
		}
	}
}
