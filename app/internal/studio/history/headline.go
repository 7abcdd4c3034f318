package history

import (
	"image/color"
	"slices"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/plots"
	"woodshed/app/internal/store"
	"woodshed/app/internal/words"
)

// conditions says what was played, and how.
func (r *Review) conditions() string {
	text := r.title + " · " + words.Rate(r.Replay.Rate) + "× · " + r.Rules.String()
	if r.lap.Disturbed {
		text += " · interrupted"
	}
	if mods := r.Replay.Mods.String(); mods != "" {
		text += " · " + mods
	}
	return text
}

// accuracyColour grades an accuracy, whatever its rules.
func accuracyColour(accuracy float64) color.NRGBA {
	switch {
	case accuracy >= 0.99:
		return paint.Perfect
	case accuracy >= 0.93:
		return paint.Good
	case accuracy >= 0.8:
		return paint.Accent
	}
	return paint.Bad
}

// drawScore draws the grade, the accuracy, how it compares, and the laps before it.
func (r *Review) drawScore(scene *paint.Scene, at paint.Rect) {
	ink, badge := accuracyColour(r.Score.Accuracy), paint.Rect{X: at.X, Y: at.Y + 1, W: 52, H: 46}
	scene.Add(paint.Rounded, badge, ink)
	scene.Add(paint.Rounded, badge.Inset(1.5), paint.Mix(paint.Night, ink, 0.14))
	grade := paint.Type{Size: 26, Color: ink, Bold: true, Align: paint.Centre}
	for grade.Size > 10 && grade.Width(r.Score.Grade) > badge.W-8 {
		grade.Size--
	}
	scene.Text(badge.Middle(), badge.Y+badge.H/2, plots.Fit(r.Score.Grade, grade, badge.W-4), grade)
	x := badge.Right() + 9
	scene.Text(x, at.Y+15, words.Percent(r.Score.Accuracy), paint.Type{Size: 27, Color: paint.Bright, Bold: true})
	word, wordInk := r.verdict()
	scene.Text(x, at.Y+40, word, paint.Type{Size: 11.5, Color: wordInk, Bold: true})
	drawRecent(scene, paint.Rect{X: x + 124, Y: at.Y + 3, W: at.Right() - x - 124, H: 26}, r.recent)
}

// verdict says how a lap compares with the best before it, at the same rate.
func (r *Review) verdict() (string, color.NRGBA) {
	clean, lead := "", r.Score.Accuracy-r.best.Accuracy
	if r.Stats.Clean {
		clean = "CLEAN  "
	}
	switch compared := r.hasBest && r.Stats.Ranked && r.best.Rate == r.Replay.Rate; {
	case r.remark != "":
		return r.remark, paint.Muted
	case compared && lead > 0:
		return clean + "NEW BEST  " + words.Signed(100*lead, 2), paint.Accent
	case compared && clean == "":
		return "best " + words.Percent(r.best.Accuracy), paint.Muted
	case compared:
		return clean + "best " + words.Percent(r.best.Accuracy), paint.Good
	case clean == "":
		return dayName(r.At) + " " + r.At.Format("15:04"), paint.Muted
	}
	return clean, paint.Good
}

// drawRecent draws a bar for the accuracy of each finished lap, with the latest at the right.
func drawRecent(scene *paint.Scene, r paint.Rect, recent []store.Lap) {
	const pitch = 7
	recent = slices.DeleteFunc(slices.Clone(recent), func(l store.Lap) bool { return !l.Finished })
	if recent = recent[:min(len(recent), max(int(r.W/pitch), 0))]; len(recent) < 2 {
		return
	}
	low := 0.97
	for _, lap := range recent {
		low = min(low, lap.Accuracy)
	}
	for i, lap := range recent {
		height, ink := 4+(r.H-4)*float32((lap.Accuracy-low)/(1-low)), accuracyColour(lap.Accuracy)
		if i > 0 {
			ink = paint.Fade(ink, 0.5)
		}
		scene.Fill(paint.Between(r.Right()-pitch*float32(i+1)+2, pitch-2, r.Bottom(), r.Bottom()-height), ink)
	}
}
