package sampler

import (
	"runtime"
	"testing"
	"weak"

	"woodshed/charts"
	"woodshed/engine/internal/signal"
)

func TestABankKeepsOnlyTheCopiesOfItsLatestLap(t *testing.T) {
	const rate = 8000
	named, read := signal.KeySounds(rate, signal.Clicks(rate, 0.2, 0), signal.Clicks(rate, 0.2, 0))
	bank, _ := Load(t.Context(), named, read, nil)
	copyOf := func(id charts.SoundID, rate charts.Rate) *Clip {
		s := bank.AtRate(rate)
		s.Prepare(t.Context(), []charts.TimedNote{{Sound: id}})
		return s.Clip(bank, rate, id)
	}
	first := weak.Make(copyOf(1, 0.5))
	if runtime.GC(); first.Value() != copyOf(1, 0.5) || first.Value().Seconds() != 0.4 {
		t.Error("another lap at the same rate did not take over the copy")
	}
	copyOf(2, 0.75)
	if runtime.GC(); first.Value() != nil {
		t.Error("a copy that no lap needs is still in memory")
	}
	runtime.KeepAlive(bank)
}
