package notefield

import (
	"fmt"
	"image/color"
	"math"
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

// Tally is the score of a lap so far, under rules with the given tiers.
type Tally struct {
	judge.Score
	Tiers []judge.Tier
}

// rows returns the judgements to list: all down to the miss, and any later one that was given.
func (t Tally) rows() (rows []int) {
	last := slices.IndexFunc(t.Tiers, func(t judge.Tier) bool { return t.Missed })
	for i := range t.Tiers {
		if last < 0 || i <= last || t.count(i) > 0 {
			rows = append(rows, i)
		}
	}
	return rows
}

func (t Tally) count(i int) int {
	if i < len(t.Counts) {
		return t.Counts[i]
	}
	return 0
}

// Percent writes an accuracy, rounding down so that only a perfect lap shows 100.
func Percent(accuracy float64) string {
	return fmt.Sprintf("%.2f%%", math.Floor(accuracy*10000+1e-6)/100)
}

// Standing draws the live accuracy and counts in the right gutter, and the share
// of the lap that is played as a line beside the lanes.
func Standing(s *paint.Scene, v *View, t Tally, progress float64) {
	all := v.Lanes()
	x, right := all.Right()+14, min(all.Right()+Gutter+18, v.Width-2)
	s.Fill(paint.Between(all.Right(), 3, v.Ahead(-v.Margin), v.Ahead(v.Height*float32(progress)-v.Margin)), paint.Accent)
	s.Text(right, 26, Percent(t.Accuracy), paint.Type{Size: 22, Color: paint.Bright, Bold: true, Align: paint.Right})
	counts(s, t, x, right, 58, 19, 12)
}

// Captions draws a heading and lines under it at the top of the left gutter.
func Captions(s *paint.Scene, v *View, lines ...string) {
	x := max(v.Lanes().X-Gutter-18, 2)
	for i, line := range lines {
		if i == 0 {
			s.Text(x, 26, line, paint.Type{Size: 22, Color: paint.Accent, Bold: true})
		} else {
			s.Text(x, 39+19*float32(i), line, paint.Type{Size: 12, Color: paint.Muted})
		}
	}
}

func counts(s *paint.Scene, t Tally, left, right, y, step, size float32) {
	for _, i := range t.rows() {
		s.Text(left, y, t.Tiers[i].Name, paint.Type{Size: size, Color: TierColour(t.Tiers, i)})
		s.Text(right, y, strconv.Itoa(t.count(i)), paint.Type{Size: size, Color: paint.Bright, Bold: true, Align: paint.Right})
		y += step
	}
}

// card draws a panel over the lanes, with its top at y.
func card(s *paint.Scene, v *View, y, height, light float32) paint.Rect {
	r := paint.Rect{X: v.Lanes().Middle() - 140, Y: y, W: 280, H: height}
	s.Add(paint.Rounded, r.Inset(-1), paint.Fade(paint.Rule, light))
	s.Add(paint.Rounded, r, paint.Fade(paint.Panel, light))
	return r
}

// Result draws the card with which a lap ends: a heading, the score, and lines of detail.
func Result(s *paint.Scene, v *View, heading string, t Tally, details ...string) {
	const row = 22
	height := 150 + row*float32(len(t.rows())+len(details))
	r := card(s, v, max((v.Height-v.Margin-height)/2, 8), height, 0.96)
	s.Text(r.Middle(), r.Y+24, heading, paint.Type{Size: 13, Color: paint.Muted, Align: paint.Centre})
	s.Text(r.Middle(), r.Y+62, Percent(t.Accuracy), paint.Type{Size: 44, Color: paint.Bright, Bold: true, Align: paint.Centre})
	s.Text(r.Middle(), r.Y+101, t.Grade, paint.Type{Size: 22, Color: paint.Accent, Bold: true, Align: paint.Centre})
	counts(s, t, r.X+50, r.Right()-50, r.Y+134, row, 15)
	for i, detail := range details {
		s.Text(r.Middle(), r.Y+140+row*float32(len(t.rows())+i), detail, paint.Type{Size: 13, Color: paint.Muted, Align: paint.Centre})
	}
}

// Advice says what some keys do.
type Advice struct {
	Does string
	Keys []string
}

// Prompt draws a card with a heading, and under it which keys do what.
func Prompt(s *paint.Scene, v *View, heading string, advice ...Advice) {
	const row = 31
	height := 58 + row*float32(len(advice))
	r := card(s, v, (v.Height-v.Margin-height)/2, height, 0.93)
	title := paint.Type{Size: 22, Color: paint.Accent, Bold: true, Align: paint.Centre}
	s.Text(r.Middle(), r.Y+28, heading, title.Within(heading, r.W-24))
	label := paint.Type{Size: 12, Color: paint.Bright, Bold: true, Align: paint.Centre}
	for i, a := range advice {
		x, y := r.X+104, r.Y+66+row*float32(i)
		s.Text(x+12, y, a.Does, paint.Type{Size: 14, Color: paint.Bright})
		for _, key := range slices.Backward(a.Keys) {
			width := max(label.Width(key)+16, 24)
			s.Add(paint.Rounded, paint.Around(x-width/2, y, width, 23), paint.Rule)
			s.Text(x-width/2, y, key, label)
			x -= width + 4
		}
	}
}

// Countdown draws the seconds left before a lap's first note, well below the counts
// whichever way the notes scroll.
func Countdown(s *paint.Scene, v *View, remaining float64) {
	whole := int(remaining)
	ink := paint.Fade(paint.Accent, 0.25+0.6*float32(remaining-float64(whole)))
	s.Text(v.Lanes().Right()+Gutter/2, v.Height-170, strconv.Itoa(whole+1), paint.Type{Size: 56, Color: ink, Bold: true, Align: paint.Centre})
}

// Panel draws lines of figures in the top left corner, for diagnostics.
func Panel(s *paint.Scene, lines []string) {
	t := paint.Type{Size: 12, Color: paint.Good}
	var width float32
	for _, line := range lines {
		width = max(width, t.Width(line))
	}
	s.Fill(paint.Rect{X: 4, Y: 4, W: width + 16, H: 10 + 17*float32(len(lines))}, paint.Fade(paint.Night, 0.88))
	for i, line := range lines {
		s.Text(12, 17+17*float32(i), line, t)
	}
}
