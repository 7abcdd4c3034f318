package practice

import (
	"woodshed/app/internal/studio"
	"woodshed/engine/judge"
)

func (p *Practice) askMods() {
	m := &p.Mods
	toggle := func(label string, on *bool) *studio.Field {
		f := studio.Switch(label, *on)
		f.Changed = func() { *on = f.On() }
		return f
	}
	cover := studio.Slider("Lane cover", 100*m.Cover, 0, 90, 5, "%")
	cover.Changed = func() { m.Cover = cover.Level() / 100 }
	hands, names := []judge.OneHand{judge.BothHands, judge.LeftHand, judge.RightHand}, []string{"Both", "Left only", "Right only"}
	hand := studio.Choice("Hands", "", names...)
	for i, h := range hands {
		if h == m.OneHand {
			hand.Value = names[i]
		}
	}
	hand.Hint, hand.Changed = "The other hand's lanes play themselves.", func() { m.OneHand = hands[hand.Index()] }
	p.studio.Ask(&studio.Form{Title: "Mods", Text: "They apply from the next lap.", Aside: true, Fields: []*studio.Field{
		toggle("Mirror", &m.Mirror), toggle("Random lanes", &m.Random), toggle("Random for each row", &m.RowRandom),
		toggle("No holds", &m.NoHolds), toggle("No mines", &m.NoMines), toggle("Constant scroll", &m.ConstantScroll), cover, hand,
	}})
}
