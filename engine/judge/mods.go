package judge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"woodshed/charts"
)

// Mods changes how a chart is played. The zero value changes nothing.
type Mods struct {
	Mirror    bool `json:"mirror,omitzero"`
	Random    bool `json:"random,omitzero"`     // one shuffle of the key lanes for the whole lap
	RowRandom bool `json:"row_random,omitzero"` // a fresh lane for every note
	NoHolds   bool `json:"no_holds,omitzero"`   // holds and rolls become taps
	NoMines   bool `json:"no_mines,omitzero"`
	// ConstantScroll and Cover change only what is seen. Cover is the share of the
	// lanes, from the far end, that is hidden.
	ConstantScroll bool    `json:"constant_scroll,omitzero"`
	Cover          float64 `json:"cover,omitzero"`
	OneHand        OneHand `json:"one_hand,omitzero"`
	Seed           uint64  `json:"seed,omitzero,string"` // of Random and RowRandom
}

// OneHand names the only hand that plays. The other's lanes are autoplayed.
type OneHand string

// The choices of hand. A centre lane stays with the player.
const (
	BothHands OneHand = ""
	LeftHand  OneHand = "left"
	RightHand OneHand = "right"
)

// Autoplays reports whether the mods take lane away from the player.
func (m Mods) Autoplays(layout charts.Layout, lane charts.Lane) bool {
	if m.OneHand == BothHands {
		return false
	}
	hand := layout.Lane(lane).Hand
	return m.OneHand == LeftHand && hand == charts.Right || m.OneHand == RightHand && hand == charts.Left
}

// String lists the mods that are on, as "mirror, no holds".
func (m Mods) String() string {
	var names []string
	for _, mod := range []struct {
		on   bool
		name string
	}{
		{m.Mirror, "mirror"}, {m.Random, "random"}, {m.RowRandom, "row random"},
		{m.NoHolds, "no holds"}, {m.NoMines, "no mines"}, {m.ConstantScroll, "constant scroll"},
		{m.Cover > 0, fmt.Sprintf("cover %.0f%%", 100*m.Cover)}, {m.OneHand != BothHands, string(m.OneHand) + " hand"},
	} {
		if mod.on {
			names = append(names, mod.name)
		}
	}
	return strings.Join(names, ", ")
}

// apply returns a copy of notes as the mods have them, ordered by time and then
// lane. The same seed gives the same lanes in every version.
func (m Mods) apply(notes []charts.TimedNote, layout charts.Layout) []charts.TimedNote {
	random := rand.NewPCG(m.Seed, 0)
	keys := keyLanes(layout)
	to := m.laneOrder(layout, keys, random)
	out := make([]charts.TimedNote, 0, len(notes))
	for _, n := range notes {
		if m.NoMines && n.Kind == charts.Mine {
			continue
		}
		if m.NoHolds && n.Kind.Long() {
			n.Kind, n.End = charts.Tap, n.Time
		}
		if n.Lane >= 0 && int(n.Lane) < len(to) {
			n.Lane = to[n.Lane]
		}
		out = append(out, n)
	}
	charts.SortTimed(out)
	if m.RowRandom {
		scatter(out, keys, random)
		charts.SortTimed(out)
	}
	return out
}

func keyLanes(layout charts.Layout) []charts.Lane {
	var keys []charts.Lane
	for lane := range charts.Lane(layout.Lanes()) {
		if layout.Lane(lane).Role == charts.Key {
			keys = append(keys, lane)
		}
	}
	return keys
}

// laneOrder returns the lane that each lane's notes go to. Lanes swap only with
// lanes of their own role, so a lone scratch stays where it is.
func (m Mods) laneOrder(layout charts.Layout, keys []charts.Lane, random *rand.PCG) []charts.Lane {
	to := make([]charts.Lane, layout.Lanes())
	byRole := map[charts.Role][]charts.Lane{}
	for lane := range charts.Lane(len(to)) {
		role := layout.Lane(lane).Role
		to[lane], byRole[role] = lane, append(byRole[role], lane)
	}
	if m.Mirror {
		for _, lanes := range byRole {
			for i, lane := range lanes {
				to[lane] = lanes[len(lanes)-1-i]
			}
		}
	}
	for i := len(keys) - 1; m.Random && i > 0; i-- {
		a, b := keys[i], keys[pick(random, i+1)]
		to[a], to[b] = to[b], to[a]
	}
	return to
}

// scatter gives each note in a key lane a random one that is free. It leaves a
// finger time to lift if it can, and otherwise takes the lane longest free.
func scatter(notes []charts.TimedNote, keys []charts.Lane, random *rand.PCG) {
	const rest = 60 * charts.Millisecond
	var busyUntil [charts.MaxLanes]charts.Time
	for i := range busyUntil {
		busyUntil[i] = dawn
	}
	free := make([]charts.Lane, 0, len(keys))
	for i := range notes {
		n := &notes[i]
		if n.Kind == charts.Fake || !slices.Contains(keys, n.Lane) {
			continue
		}
		free, n.Lane = free[:0], keys[0]
		for _, lane := range keys {
			if busyUntil[lane]+rest < n.Time {
				free = append(free, lane)
			}
			if busyUntil[lane] < busyUntil[n.Lane] {
				n.Lane = lane
			}
		}
		if len(free) > 0 {
			n.Lane = free[pick(random, len(free))]
		}
		busyUntil[n.Lane] = max(n.End, n.Time)
	}
}

// pick returns a number below n from the generator's own output, which Go keeps
// fixed, so that stored replays keep their lanes.
func pick(random *rand.PCG, n int) int { return int(random.Uint64() % uint64(n)) }
