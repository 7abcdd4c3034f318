package charts_test

import (
	"flag"
	"fmt"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"woodshed/charts"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func anyBeat(t *rapid.T, label string) charts.Beat {
	return charts.NewBeat(rapid.Int64Range(-1e9, 1e9).Draw(t, label), rapid.Int64Range(1, 30000).Draw(t, label+" over"))
}

func exact(b charts.Beat) *big.Rat { return big.NewRat(b.Num(), b.Den()) }

func TestBeatArithmeticIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := anyBeat(t, "a"), anyBeat(t, "b")
		sum := a.Add(b)
		if exact(sum).Cmp(new(big.Rat).Add(exact(a), exact(b))) != 0 || sum.Sub(b) != a {
			t.Fatalf("%v + %v = %v", a, b, sum)
		}
		if got, want := sum.Cmp(a), exact(sum).Cmp(exact(a)); got != want {
			t.Fatalf("%v against %v gives %d, want %d", sum, a, got, want)
		}
		if parsed, err := charts.ParseBeat(sum.String()); parsed != sum {
			t.Fatalf("%v reads back as %v, %v", sum, parsed, err)
		}
	})
}

func TestBeatsSummedRowByRowDoNotDrift(t *testing.T) {
	var sum charts.Beat
	for range 48 * 7 * 1000 {
		sum = sum.Add(charts.NewBeat(1, 48*7))
	}
	if sum != charts.Beats(1000) {
		t.Errorf("got %v", sum)
	}
}

func TestAnyFloatBecomesABoundedBeat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.Float64().Draw(t, "f")
		b := charts.BeatNear(f)
		if b.Den() > charts.MaxDenominator || math.Abs(f) < 1e5 && math.Abs(b.Float()-f) > 2e-9 {
			t.Fatalf("%v became %v", f, b)
		}
	})
}

func TestParseBeat(t *testing.T) {
	for text, want := range map[string]string{"16": "16", "4.25": "17/4", " 34/8 ": "17/4", "-0.1": "-1/10", "1/0": "", "NaN": "", "four": "", "": ""} {
		if got, err := charts.ParseBeat(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("ParseBeat(%q) = %v, %v; want %q", text, got, err, want)
		}
	}
}

func ExampleTimeline_TimeAt() {
	timing := charts.SteadyTiming(120, 0)
	timing.Stops = []charts.Pause{{Beat: charts.Beats(4), Length: charts.Second}}
	timeline := timing.Compile()
	fmt.Println(timeline.TimeAt(charts.Beats(4)), timeline.TimeAt(charts.NewBeat(17, 4)))
	// Output: 0:02.000 0:03.125
}
