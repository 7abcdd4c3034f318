package history

import (
	"math"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/plots"
	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
)

func (h *History) loadBars() {
	chart := h.openChart()
	inTurn(h, func(db *store.DB) ([]store.BarRecord, error) { return db.Bars(chart()) }, func(bars []store.BarRecord) { h.bars = bars })
}

// drawHeat draws how each bar has gone along the foot of a strip. A weak bar glows above it.
func (h *History) drawHeat(scene *paint.Scene, scale studio.Scale) {
	timeline := h.studio.Song().Timeline()
	for _, record := range h.bars {
		bar, ink := timeline.Bar(record.Number), plots.Heat(record.Weakness())
		from, to := scale.XOf(timeline.TimeAt(bar.From)), scale.XOf(timeline.TimeAt(bar.To))
		glow := float32(math.Min(record.Weakness()/0.25, 1))
		scene.Add(paint.FadeUp, paint.Rect{X: from, Y: scale.Y, W: to - from, H: scale.H}, paint.Fade(ink, 0.9*glow))
		scene.Fill(paint.Rect{X: from, Y: scale.Bottom() - 3, W: to - from, H: 3}, ink)
	}
}
