package formats_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"woodshed/charts"
	"woodshed/charts/formats"
)

// fuzz checks that a reader refuses its input with a Problem, or gives a sound song that every writer survives.
func fuzz(f *testing.F, extension string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed, uint8(0))
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string, target uint8) {
		file, err := formats.Open(put(t, dir, "a"+extension, text), formats.Options{})
		if err != nil {
			if _, ok := errors.AsType[charts.Problem](err); !ok {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		for _, c := range file.Song.Charts {
			stray := func(n charts.Note) bool { return n.Lane < 0 || int(n.Lane) >= c.Lanes() || n.Length.Num() < 0 }
			if !slices.IsSortedFunc(c.Notes, charts.CompareNotes) || slices.ContainsFunc(c.Notes, stray) {
				t.Fatalf("the notes are unsound: %s", spell(c))
			}
		}
		if _, err := formats.Prepare(file, "out.woodshed", formats.AllCharts); err != nil {
			t.Fatal(err)
		}
		// Absurd values may be more than a game's format can say, and then it refuses.
		other := append([]string{extension}, fixtures...)[int(target)%(len(fixtures)+1)]
		if _, err := formats.Prepare(file, "out"+other, formats.AllCharts); err != nil && !strings.HasPrefix(err.Error(), "out"+other+": ") {
			t.Fatalf("the error names no file: %v", err)
		}
	})
}

func FuzzStepMania(f *testing.F) {
	fuzz(f, ".ssc", fixture(f, ".sm"), fixture(f, ".ssc"), sm("#BPMS:0=60,1=-60,2=60;#STOPS:3=-1;", "{2|n|1|0}0K[0]0\n3000\n&\n1{x}000"))
}

func FuzzOsu(f *testing.F) {
	fuzz(f, ".osu", fixture(f, ".osu"), osu("0,1e-3\n9,1e9", "0,0,0,2,0,L|1:1,2,140\n256,0,2000,8,0,3000"))
}

func FuzzQuaver(f *testing.F) {
	fuzz(f, ".qua", fixture(f, ".qua"), "BPMDoesNotAffectScrollVelocity: true\n"+qua("- &a {Lane: 1}\n- *a"))
}

func FuzzBMS(f *testing.F) {
	fuzz(f, ".bms", fixture(f, ".bms"), bms("BASE 62|LNTYPE 2|STP 000.250 9|SWITCH 2|CASE 1|00051:0a0a|SKIP|DEF|ENDSW"))
}

func FuzzBmson(f *testing.F) { fuzz(f, ".bmson", fixture(f, ".bmson")) }

func FuzzNative(f *testing.F) { fuzz(f, ".woodshed", fixture(f, ".woodshed")) }

func FuzzPackage(f *testing.F) {
	fuzz(f, ".osz", zipOf(f, "set/a.osu", fixture(f, ".osu"), "set/etude.ogg", mp3("Info")))
}
