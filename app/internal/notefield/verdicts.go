package notefield

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"time"

	"woodshed/app/internal/paint"
	"woodshed/charts"
	"woodshed/engine/judge"
)

// Verdict is one judgement, as it is shown.
type Verdict struct {
	Name   string
	Colour color.NRGBA
	Lane   charts.Lane
	Error  time.Duration
	Timed  bool // a key came, so Error means something
	Best   bool // the top judgement, which needs no early or late
	Missed bool
	Age    time.Duration // since it was first shown
}

const (
	flashTime   = 220 * time.Millisecond
	verdictTime = 700 * time.Millisecond
	// VerdictLife is how long a verdict is seen at all, as a tick on the error bar.
	VerdictLife = 3 * time.Second
)

// left returns the share of a lifetime that is left at an age.
func left(age, life time.Duration) float32 { return max(1-float32(age)/float32(life), 0) }

// Verdicts draws the flash of each recent hit, the bar of their errors, and the
// name of the last with the combo. They come oldest first.
func Verdicts(s *paint.Scene, v *View, recent []Verdict, combo int) {
	const unitsPerMilli = 0.9
	all := v.Lanes()
	reach := v.Height - v.Margin
	middle, bar := v.Ahead(reach*0.45), v.Ahead(reach*0.45)+50
	if combo > 1 {
		s.Text(all.Middle(), middle-58, strconv.Itoa(combo), paint.Type{Size: 44, Color: paint.Fade(paint.Bright, 0.75), Bold: true, Align: paint.Centre})
	}
	if len(recent) == 0 {
		return
	}
	s.Fill(paint.Around(all.Middle(), bar, 180, 2), paint.Fade(paint.Muted, 0.35))
	s.Fill(paint.Around(all.Middle(), bar, 2, 18), paint.Fade(paint.Bright, 0.7))
	var flashed [charts.MaxLanes]bool
	for _, h := range slices.Backward(recent) {
		if h.Timed {
			x := min(max(float32(h.Error.Seconds()*1000)*unitsPerMilli, -all.W/2), all.W/2)
			s.Fill(paint.Around(all.Middle()+x, bar, 2, 12), paint.Fade(h.Colour, left(h.Age, VerdictLife)))
		}
		if glow := left(h.Age, flashTime); glow > 0 && !h.Missed && !flashed[h.Lane] {
			flashed[h.Lane] = true
			lane := v.Lane(h.Lane)
			size := 8 * float32(int(lane.W*(2.3-0.8*glow)/8)) // a few sizes, for the atlas
			s.Add(paint.Glow, paint.Around(lane.Middle(), v.Receptor(), size, size*0.75), paint.Fade(h.Colour, glow))
			s.Add(v.noteShape(h.Lane), v.Head(h.Lane, v.Receptor()), paint.Fade(paint.Bright, glow))
		}
	}
	last := recent[len(recent)-1]
	light := min(3*left(last.Age, verdictTime), 1)
	size := 28 + float32(int(6*left(last.Age, 90*time.Millisecond)))
	s.Text(all.Middle(), middle, last.Name, paint.Type{Size: size, Color: paint.Fade(last.Colour, light), Bold: true, Align: paint.Centre})
	if last.Timed && !last.Best {
		word, ink := "LATE", paint.Late
		if last.Error < 0 {
			word, ink = "EARLY", paint.Early
		}
		text := fmt.Sprintf("%s %d ms", word, last.Error.Abs().Round(time.Millisecond).Milliseconds())
		s.Text(all.Middle(), middle+27, text, paint.Type{Size: 14, Color: paint.Fade(ink, light), Bold: true, Align: paint.Centre})
	}
}

// TierColour returns the colour of judgement i of a rule set. Those listed after the
// miss are about holds and mines, and are quieter.
func TierColour(tiers []judge.Tier, i int) color.NRGBA {
	timed := [...]color.NRGBA{paint.Perfect, paint.Hex(0xffd95e), paint.Good, paint.Hex(0x6f9bff), paint.Hex(0xc58bff)}
	switch {
	case i < 0 || i >= len(tiers) || tiers[i].Missed:
		return paint.Bad
	case slices.ContainsFunc(tiers[:i], func(t judge.Tier) bool { return t.Missed }):
		return paint.Muted
	}
	return timed[min(i, len(timed)-1)]
}
