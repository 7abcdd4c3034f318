package editing

import (
	"fmt"
	"strings"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/words"
	"woodshed/charts"
)

// DrawStats draws the chart's counts, its notes per second and its mix of patterns.
func (e *Editing) DrawStats(scene *paint.Scene) {
	const margin, line, names = 8, 19, 92
	stats, plain := e.review.Stats, paint.Type{Size: 12.5, Color: paint.Bright}
	quiet := paint.Type{Size: 12.5, Color: paint.Muted}
	scene.Fill(scene.Bounds(), paint.Panel)
	if stats.Played == 0 {
		scene.Text(margin, line, "Place some notes to see their stats.", quiet)
		return
	}
	var kinds []string
	for _, kind := range charts.Kinds() {
		if count := stats.Kinds[kind]; count > 0 {
			kinds = append(kinds, words.Count(count, kind.String()))
		}
	}
	y := float32(line) - 4
	for _, text := range []string{
		strings.Join(kinds, ", "),
		fmt.Sprintf("%.1f notes a second, %.0f at the peak", stats.MeanRate, stats.PeakRate),
		fmt.Sprintf("%v from first to last", stats.Length),
	} {
		scene.Text(margin, y, text, plain.Within(text, scene.Width-2*margin))
		y += line
	}
	for _, share := range stats.Mix {
		y += 2
		width := (scene.Width - names - 52) * float32(share.Part/stats.Mix[0].Part)
		scene.Text(margin, y+4, share.Pattern.String(), quiet)
		scene.Fill(paint.Rect{X: names, Y: y - 1, W: max(width, 1), H: 10}, paint.Early)
		scene.Text(names+width+6, y+4, fmt.Sprintf("%.0f%%", 100*share.Part), plain)
		y += line - 2
	}
}
