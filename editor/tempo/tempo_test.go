package tempo

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"woodshed/charts"
)

type recording struct {
	samples []float32
	rate    int
}

func (r recording) SampleRate() int { return r.rate }
func (r recording) Frames() int     { return len(r.samples) }
func (r recording) ReadMono(dst []float32, at int) {
	clear(dst)
	copy(dst, r.samples[min(at, len(r.samples)):])
}

func record(rate int, seconds float64, sound func(t float64) float64) recording {
	r := recording{make([]float32, int(seconds*float64(rate))), rate}
	for i := range r.samples {
		r.samples[i] = float32(sound(float64(i) / float64(rate)))
	}
	return r
}

func noise() func(float64) float64 {
	random := rand.New(rand.NewPCG(1, 2))
	return func(float64) float64 { return 2*random.Float64() - 1 }
}

// band plays a kick and a new note on each beat, and a loud hi-hat between them.
func band(bpm, first, volume float64) func(float64) float64 {
	hiss := noise()
	return func(t float64) float64 {
		if t < first {
			return 0
		}
		beat, part := math.Modf((t - first) * bpm / 60)
		since, sinceHat := part*60/bpm, math.Mod(part+0.5, 1)*60/bpm
		kick := math.Sin(2*math.Pi*70*since)*math.Exp(-since*25) + 0.3*hiss(t)*math.Exp(-since*200)
		note := 0.3 * math.Sin(2*math.Pi*220*math.Exp2(math.Mod(beat*7, 24)/12)*since)
		return volume * (kick + note + 0.4*hiss(t)*math.Exp(-sinceHat*60))
	}
}

func clicks(bpm, first float64) func(float64) float64 {
	return func(t float64) float64 {
		since := math.Mod(t+60/bpm-first, 60/bpm)
		return math.Sin(2*math.Pi*1000*since) * math.Exp(-since*300)
	}
}

func detect(t testing.TB, audio Audio) []Candidate {
	t.Helper()
	candidates, err := Detect(t.Context(), audio, nil)
	if err != nil {
		t.Fatal(err)
	}
	return candidates
}

func TestDetectFindsTheBPMAndTheBeat(t *testing.T) {
	for _, c := range []struct {
		name       string
		audio      recording
		bpm, first float64
	}{
		{"a band", record(44100, 30, band(174, 0.12, 0.5)), 174, 0.12},
		{"a BPM that is not round", record(48000, 30, band(133.37, 0.3, 0.5)), 133.37, 0.3},
		{"a quiet recording", record(22050, 30, band(160, 0.05, 0.004)), 160, 0.05},
		{"slow and busy, which is counted double", record(22050, 30, band(96, 0.05, 0.5)), 192, 0.05},
		{"a silent start", record(8000, 30, band(120, 5.2, 0.5)), 120, 0.2},
		{"slow clicks", record(44100, 20, clicks(75, 0.6)), 75, 0.6},
		{"a few fast clicks", record(96000, 6, clicks(200, 0.01)), 200, 0.01},
	} {
		t.Run(c.name, func(t *testing.T) {
			found := detect(t, c.audio)
			if len(found) == 0 || math.Abs(found[0].BPM-c.bpm) > 0.02 || math.Abs(found[0].FirstBeat.Seconds()-c.first) > 0.003 {
				t.Fatalf("got %v, want %v BPM from %v s", found, c.bpm, c.first)
			}
			for i, f := range found {
				if f.FirstBeat < 0 || f.FirstBeat.Seconds() >= 60/f.BPM || f.Confidence > found[max(i-1, 0)].Confidence {
					t.Errorf("candidate %d of %v is out of range or order", i, found)
				}
			}
		})
	}
}

func TestAudioWithNoPulseGivesNoCandidate(t *testing.T) {
	for name, audio := range map[string]recording{
		"silence":   record(44100, 10, func(float64) float64 { return 0 }),
		"nothing":   {nil, 44100},
		"a moment":  record(44100, 1, clicks(120, 0)),
		"a tone":    record(44100, 20, func(t float64) float64 { return math.Sin(2 * math.Pi * 440 * t) }),
		"hiss":      record(44100, 30, noise()),
		"one click": record(44100, 10, clicks(1, 3)),
	} {
		if found := detect(t, audio); len(found) > 0 {
			t.Errorf("%s gave %v", name, found)
		}
	}
}

func TestDetectStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Detect(ctx, record(8000, 30, clicks(120, 0)), func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func ExampleFromTaps() {
	var taps []charts.Time
	for _, ms := range []float64{2104, 2495, 2910, 3297, 4092, 4506, 4899} { // one beat is skipped
		taps = append(taps, charts.Millis(ms))
	}
	c, _ := FromTaps(taps)
	fmt.Println(c.BPM, c.FirstBeat)
	_, enough := FromTaps(taps[:2])
	fmt.Println(enough)
	// Output:
	// 150 0:00.100
	// false
}
