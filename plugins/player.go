package plugins

import (
	"math/rand/v2"
	"slices"
	"time"

	"woodshed/charts"
	"woodshed/charts/analysis"
	"woodshed/engine/judge"
)

// Player is a simulated player. The zero value is perfect.
type Player struct {
	Deviation time.Duration // of the error of each press
	Misses    float64       // the share of notes that are not pressed at all
	// TopBPM, if it is set, is the fastest tempo at which the player keeps up.
	TopBPM float64
	// The player misses half of the notes in WeakBars, and of WeakPattern.
	WeakBars    []int
	WeakPattern analysis.Pattern
}

// SloppyPlayer returns a player who averages about 90% under the default rules.
func SloppyPlayer() Player { return Player{Deviation: 22 * time.Millisecond, Misses: 0.01} }

// edges returns the player's keys for some notes of a lap, in time order.
func (p Player) edges(notes []charts.TimedNote, lap *simulatedLap, random *rand.Rand) []judge.Edge {
	plan := lap.plan
	var aimed []charts.TimedNote
	for i, pattern := range analysis.Patterns(notes, plan.Chart.Layout) {
		n := notes[i]
		if n.Kind != charts.Mine && !plan.Mods.Autoplays(plan.Chart.Layout, n.Lane) {
			if random.Float64() < p.missChance(n, pattern, lap) {
				continue
			}
			off := plan.Rate.Song(time.Duration(random.NormFloat64() * float64(p.Deviation)))
			n.Time, n.End = n.Time+off, n.End+off
		}
		aimed = append(aimed, n)
	}
	charts.SortTimed(aimed)
	return judge.Autoplay(aimed, lap.Rules(), plan.Rate)
}

func (p Player) missChance(n charts.TimedNote, pattern analysis.Pattern, lap *simulatedLap) float64 {
	tooFast := p.TopBPM > 0 && lap.line.BPMAt(n.Beat)*float64(lap.plan.Rate) > p.TopBPM+1e-6
	weakBar := !lap.plan.Beat && slices.Contains(p.WeakBars, lap.line.BarAt(n.Beat).Number)
	if tooFast || weakBar || pattern != analysis.None && pattern == p.WeakPattern {
		return max(p.Misses, 0.5)
	}
	return p.Misses
}
