package demo_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"woodshed/charts"
	"woodshed/charts/analysis"
	"woodshed/charts/demo"
	"woodshed/charts/formats"
)

func eachDemo(t *testing.T, test func(*testing.T, *formats.File)) {
	if len(demo.Names()) < 2 {
		t.Fatal("there are fewer than two demos")
	}
	for _, name := range demo.Names() {
		file, err := demo.OpenSource(demo.Prefix+name, formats.Options{})
		if err != nil {
			t.Fatal(err)
		}
		t.Run(name, func(t *testing.T) { test(t, file) })
	}
}

func TestChartsRunFromEasyToHardInEachLayout(t *testing.T) {
	eachDemo(t, func(t *testing.T, file *formats.File) {
		counts := map[charts.Layout][]int{}
		for _, c := range file.Song.Charts {
			counts[c.Layout] = append(counts[c.Layout], len(c.Notes))
			notes := c.Timed()
			if last := notes[len(notes)-1].End; last < 60*charts.Second {
				t.Errorf("%s ends at %v", c.Name, last)
			}
			if len(c.Timing.Tempos) < 2 || !slices.ContainsFunc(c.Notes, func(n charts.Note) bool { return n.Kind == charts.Hold }) {
				t.Errorf("%s lacks a BPM change or a hold", c.Name)
			}
			for _, finding := range analysis.Lint(file.Song, c, analysis.Media{}) {
				t.Errorf("%s: %+v", c.Name, finding)
			}
		}
		for _, layout := range []charts.Layout{"4k", "7k", charts.DJMAX} {
			if n := counts[layout]; len(n) != 3 || n[1] < n[0]*3/2 || n[2] < n[1]*3/2 {
				t.Errorf("the charts of %s have %v notes", layout, n)
			}
		}
	})
}

func TestMusicIsLoudUnclippedAndStrikesOnTheNotes(t *testing.T) {
	eachDemo(t, func(t *testing.T, file *formats.File) {
		wav, err := file.Assets.Read(file.Song.Audio)
		if err != nil {
			t.Fatal(err)
		}
		left := func(frame int) float64 { return float64(int16(binary.LittleEndian.Uint16(wav[44+4*frame:]))) / 32768 }
		frames, power, peak := (len(wav)-44)/4, 0.0, 0.0
		for i := range frames {
			power, peak = power+left(i)*left(i), max(peak, math.Abs(left(i)))
		}
		if rms := math.Sqrt(power / float64(frames)); rms < 0.1 || peak > 0.97 {
			t.Errorf("the level is %.2f, and the peak %.2f", rms, peak)
		}
		// The difference of neighbouring samples brings out attacks.
		edge := func(from int) (sum float64) {
			for i := from; i < from+441; i++ {
				sum += math.Abs(left(i) - left(i-1))
			}
			return sum
		}
		notes, struck := file.Song.Charts[2].Timed(), 0
		for _, n := range notes {
			if at := int(n.Time.Seconds() * 44100); edge(at) > edge(at-441) {
				struck++
			}
		}
		if struck < len(notes)*9/10 {
			t.Errorf("only %d of %d notes are on an attack", struck, len(notes))
		}
	})
}

func TestWhatIsNotThereIsNamed(t *testing.T) {
	if _, err := demo.Open("demo:nothing"); err == nil || !strings.Contains(err.Error(), demo.Names()[0]) {
		t.Errorf("an unknown demo gives %v", err)
	}
	eachDemo(t, func(t *testing.T, file *formats.File) {
		if _, err := file.Assets.Read("other.wav"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("an unknown asset gives %v", err)
		}
	})
}

func ExampleOpen() {
	file, err := demo.Open("first-light")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Song.Title, "-", file.Song.Charts[0].Name, "-", file.Assets.Has(file.Song.Audio))
	// Output: First Light - 4K Easy - true
}

func BenchmarkOpenAndSynthesise(b *testing.B) {
	var seconds float64
	for b.Loop() {
		file, _ := demo.Open(demo.Names()[0])
		wav, _ := file.Assets.Read(file.Song.Audio)
		seconds += float64(len(wav)) / (4 * 44100)
	}
	b.ReportMetric(seconds/b.Elapsed().Seconds(), "x-real-time")
}
