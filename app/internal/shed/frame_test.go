package shed_test

import (
	"slices"
	"testing"
	"time"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/shed"
	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/charts"
)

// frameCost returns the median time that the main thread takes over a frame of an
// autoplayed lap with 300 notes in view: stepping the studio, listing the quads, and
// painting them at the size that they have in a 1280x720 window.
func frameCost(b *testing.B, notes int) (listing, all time.Duration) {
	const width, height, frames = 584, 600, 120
	s := shed.New(studio.Config{Home: b.TempDir()})
	defer s.Close()
	chart := &charts.Chart{Layout: charts.KeysLayout(4), Timing: charts.SteadyTiming(120, 0)}
	for i := range notes {
		chart.Notes = append(chart.Notes, charts.Note{Beat: charts.NewBeat(int64(i), 30), Lane: charts.Lane(i % 4)})
	}
	s.OpenNew(&charts.Song{Timing: chart.Timing, Charts: []*charts.Chart{chart}}, "", nil)
	s.Change(func(settings *store.Settings) { settings.Field.Speed = store.MinSpeed }) // five seconds in view, of 60 notes
	s.Practice.Autoplay = true
	s.Practice.Begin()
	var scene paint.Scene
	var painter paint.Painter
	var listings, alls []time.Duration
	for range time.Tick(time.Second / 60) {
		start := time.Now()
		s.Frame()
		scene.Reset(width, height)
		scene.Fill(scene.Bounds(), paint.Night)
		s.DrawField(&scene)
		listed := time.Since(start)
		painter.Paint(&scene, width, height)
		if s.Playhead() > charts.Second {
			listings, alls = append(listings, listed), append(alls, time.Since(start))
		}
		if len(alls) == frames {
			break
		}
	}
	slices.Sort(listings)
	slices.Sort(alls)
	return listings[frames/2], alls[frames/2]
}

func BenchmarkFrame(b *testing.B) {
	for b.Loop() {
		_, small := frameCost(b, 1_000)
		listing, large := frameCost(b, 100_000)
		b.ReportMetric(listing.Seconds()*1000, "ms-before-painting")
		b.ReportMetric(large.Seconds()*1000, "ms/frame")
		b.ReportMetric(float64(large)/float64(small), "x-1000-notes")
	}
}
