package stepmania

import (
	"fmt"
	"strings"

	"woodshed/charts"
	"woodshed/charts/formats/internal/fit"
)

// style is a value of #STEPSTYPE.
type style struct {
	name  string
	lanes int
}

// keysStyle names a plain row of keys, after the pattern of kb7-single.
const keysStyle = "kb%d-single"

// styles has first the one that is written for each number of lanes.
var styles = []style{
	{"dance-threepanel", 3}, {"dance-single", 4}, {"pump-single", 5}, {"dance-solo", 6}, {"kb7-single", 7},
	{"dance-double", 8}, {"pnm-nine", 9}, {"pump-double", 10}, {"bm-double5", 12}, {"bm-double7", 16},
	{"dance-couple", 8}, {"dance-routine", 8}, {"pump-halfdouble", 6}, {"pump-couple", 10}, {"pump-routine", 10},
	{"pnm-five", 5}, {"bm-single5", 6}, {"bm-single7", 8},
}

// lanesOf gives 0 for an unknown style, whose rows then say how wide it is.
func lanesOf(name string) int {
	for _, s := range styles {
		if s.name == name {
			return s.lanes
		}
	}
	var lanes int
	if _, err := fmt.Sscanf(name, keysStyle, &lanes); err != nil {
		return 0
	}
	return lanes
}

// styleFor names a style with the given lanes, and reports whether StepMania has it.
func styleFor(lanes int) (string, bool) {
	for _, s := range styles {
		if s.lanes == lanes {
			return s.name, true
		}
	}
	return fmt.Sprintf(keysStyle, lanes), false
}

// EditSlot is the difficulty of a chart that has a name of its own.
const EditSlot = "Edit"

// slotOf returns the difficulty slot that name spells, or "".
func slotOf(name string) string {
	for _, slot := range []string{"Beginner", "Easy", "Medium", "Hard", "Challenge", EditSlot} {
		if strings.EqualFold(name, slot) {
			return slot
		}
	}
	return ""
}

// Holds says what a format can hold.
func Holds(format string) fit.Target {
	ssc := format == SSC
	return fit.Target{
		Kinds: charts.Kinds(), Lanes: fit.Keys(charts.MaxLanes),
		Scrolls: ssc, Speeds: ssc, Fakes: ssc, Delays: true, Warps: true, SharedTiming: !ssc,
		Division: rowsPerBeat, Rows: maxRows, Voice: playerOf, Nested: true,
	}
}
