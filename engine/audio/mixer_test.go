package audio

import (
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"woodshed/charts"
	"woodshed/engine/internal/signal"
)

// pull returns the left channel of the mixer's next frames, taken at a device's pace.
func pull(m *Mixer, d time.Duration) (left []float32) {
	out := make([]Frame, SampleRate/100)
	for range d / (10 * time.Millisecond) {
		synctest.Wait()
		m.Fill(out)
		for _, f := range out {
			left = append(left, f[0])
		}
		time.Sleep(10 * time.Millisecond)
	}
	return left
}

func withMixer(t *testing.T, test func(*testing.T, *Mixer)) {
	synctest.Test(t, func(t *testing.T) {
		m := NewMixer(960)
		defer m.Close()
		test(t, m)
	})
}

func TestAStreamStartsAndEndsOnItsFrames(t *testing.T) {
	withMixer(t, func(t *testing.T, m *Mixer) {
		p := &Program{Rate: 1, Volumes: full, Ticked: []charts.TimedNote{noteAt(1, 0), noteAt(2, 0), noteAt(3, 0)}}
		m.Play(p, charts.Second, 1234).EndAt(90_000, time.Millisecond)
		if got := signal.Attacks(pull(m, 3*time.Second)); !slices.Equal(got, []int{1234, 1234 + SampleRate}) {
			t.Errorf("attacks are on frames %v", got)
		}
	})
}

func TestStrikesMergeAndPastTheLimitTheOldestFades(t *testing.T) {
	withMixer(t, func(t *testing.T, m *Mixer) {
		const quiet = 1.0 / 1024
		sounds := slices.Repeat([][]float32{steady(0.1, quiet)}, maxVoices+1)
		sounds[0] = steady(0.1, 0.5)
		p := &Program{Rate: 1, Volumes: full, Bank: bankOf(t, sounds...)}
		level := func(want float64) {
			t.Helper()
			if got := pull(m, 10*time.Millisecond)[400]; math.Abs(float64(got)-want) > quiet/2 {
				t.Errorf("the level is %v, want %v", got, want)
			}
		}
		m.Strike(p, 1)
		m.Strike(p, 1)
		level(0.5)
		for id := range charts.SoundID(maxVoices) {
			m.Strike(p, id+2)
		}
		level(maxVoices * quiet)
		m.Hush()
		level(0)
	})
}

func TestStrikesThatDoNotFitAreCounted(t *testing.T) {
	m := NewMixer(512)
	for range 300 {
		m.Strike(&Program{Volumes: full}, 0)
	}
	if m.Waiting() != 256 || m.Dropped() != 44 {
		t.Errorf("%d wait and %d were dropped", m.Waiting(), m.Dropped())
	}
}

func TestALongKeySoundThatThePlayerStrikesKeepsStepWhenSlowed(t *testing.T) {
	withMixer(t, func(t *testing.T, m *Mixer) {
		p := &Program{Rate: 0.5, Volumes: full, Bank: bankOf(t, signal.Clicks(cd, 0.5, 0, 0.3)), Played: []charts.TimedNote{noteAt(1, 1)}}
		m.Play(p, 0, 0)
		synctest.Wait()
		m.Strike(p, 1)
		got := signal.Attacks(pull(m, time.Second))
		if len(got) != 2 || got[0] > 24 || math.Abs(float64(got[1])-0.6*SampleRate) > 24 {
			t.Errorf("attacks are on frames %v", got)
		}
	})
}

func TestTheCallbackDoesNotAllocate(t *testing.T) {
	withMixer(t, func(t *testing.T, m *Mixer) {
		p := &Program{Rate: 0.5, Volumes: full, Track: trackOf(t, steady(2, 0.5)), Bank: bankOf(t, steady(1, 0.9))}
		m.Play(p, 0, 0)
		synctest.Wait()
		out := make([]Frame, 64)
		allocations := testing.AllocsPerRun(100, func() {
			m.Strike(p, 0)
			m.Strike(p, 1)
			m.Fill(out)
		})
		if allocations != 0 || out[0][0] == 0 {
			t.Errorf("%v allocations, and a level of %v", allocations, out[0][0])
		}
	})
}
