package notefield_test

import (
	"math"
	"slices"
	"testing"

	"woodshed/app/internal/notefield"
	"woodshed/app/internal/paint"
	"woodshed/charts"
)

func view(layout charts.Layout, timing charts.Timing, spacing notefield.Spacing, now charts.Time, upward bool) *notefield.View {
	v := notefield.View{
		Style: notefield.Style{LaneWidth: 76}, Width: 700, Height: 600, Margin: 100,
		Layout: layout, Timeline: timing.Compile(), Spacing: spacing, Zoom: 100, Upward: upward,
	}.At(now).Arrange(0, 700)
	return &v
}

func TestWhereABeatIsDrawn(t *testing.T) {
	timing := charts.SteadyTiming(120, 0)
	timing.Stops = []charts.Pause{{Beat: charts.Beats(1), Length: charts.Second}}
	timing.Scrolls = []charts.Scroll{{Beat: charts.Beats(1), Factor: 0.5}}
	for spacing, ahead := range map[notefield.Spacing]float32{notefield.ByBeat: 300, notefield.ByTime: 250, notefield.ByScroll: 200} {
		for upward, want := range map[bool]float32{true: 100 + ahead, false: 500 - ahead} {
			v := view(charts.KeysLayout(4), timing, spacing, 0, upward)
			if y := v.YOfBeat(charts.Beats(3)); y != want {
				t.Errorf("spacing %d, upward %v: beat 3 is at %v, want %v", spacing, upward, y, want)
			} else if beat := v.BeatAt(y); spacing != notefield.ByScroll && math.Abs(beat-3) > 1e-6 {
				t.Errorf("spacing %d, upward %v: %v is beat %v, want 3", spacing, upward, y, beat)
			}
		}
	}
}

func TestEveryLayoutFitsAndEachLaneIsFoundWhereItIsDrawn(t *testing.T) {
	for _, layout := range charts.Layouts() {
		v := view(layout, charts.SteadyTiming(120, 0), notefield.ByBeat, 0, false)
		if all := v.Lanes(); all.X < 0 || all.Right() > v.Width {
			t.Errorf("%s spans %v", layout, all)
		}
		for lane := range charts.Lane(layout.Lanes()) {
			if found, ok := v.LaneAt(v.Lane(lane).Middle()); !ok || found != lane {
				t.Errorf("%s: lane %d is found as %d", layout, lane, found)
			}
		}
	}
}

func drawn(f *notefield.Falling, v *notefield.View) []paint.Quad {
	scene := &paint.Scene{Width: v.Width, Height: v.Height}
	f.Draw(scene, v)
	return scene.Quads
}

func TestAHoldShowsLongAfterItsHeadHasGone(t *testing.T) {
	notes := []charts.TimedNote{{Kind: charts.Hold, End: 100 * charts.Second}}
	for i := range charts.Time(400) {
		notes = append(notes, charts.TimedNote{Time: i * charts.Second / 10, End: i * charts.Second / 10, Lane: 1})
	}
	var falling notefield.Falling
	falling.Extend(notes)
	v := view(charts.KeysLayout(4), charts.SteadyTiming(120, 0), notefield.ByTime, 60*charts.Second, false)
	body := func(q paint.Quad) bool {
		return v.Lane(0).Contains(q.Middle(), 0) && q.Y < 0 && q.Bottom() >= v.Receptor()
	}
	if quads := drawn(&falling, v); !slices.ContainsFunc(quads, body) {
		t.Errorf("no body is among %v", quads)
	}
	if falling.Fates[0] = notefield.Gone; len(drawn(&falling, v)) > 0 {
		t.Error("a note that is gone is drawn")
	}
}
