package history

import "woodshed/app/internal/studio"

// Click presses the spot with the given name, as it was last drawn, and reports whether there is one.
func (h *History) Click(name string) bool {
	for ui, point := range map[*spots]func(studio.Pointer){&h.results.spots: h.PointAtResults, &h.ledger.spots: h.PointAtScreen} {
		for _, spot := range ui.list {
			if spot.name == name {
				point(studio.Pointer{Gesture: studio.Pressed, X: spot.Middle(), Y: spot.Y + spot.H/2})
				return true
			}
		}
	}
	return false
}

// Verdict is the line under a lap's accuracy.
func (r *Review) Verdict() string {
	text, _ := r.verdict()
	return text
}
