package notefield

import (
	"slices"
	"strconv"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/words"
	"woodshed/engine/judge"
)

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

// Standing draws the live accuracy and counts in the right gutter, and the share
// of the lap that is played as a line beside the lanes.
func Standing(s *paint.Scene, v *View, t Tally, progress float64) {
	all := v.Lanes()
	x, right := all.Right()+14, min(all.Right()+Gutter+18, v.Width-2)
	s.Fill(paint.Between(all.Right(), 3, v.Ahead(-v.Margin), v.Ahead(v.Height*float32(progress)-v.Margin)), paint.Accent)
	s.Text(right, 26, words.Percent(t.Accuracy), paint.Type{Size: 22, Color: paint.Bright, Bold: true, Align: paint.Right})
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
