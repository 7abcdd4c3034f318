package editing_test

import (
	"slices"
	"testing"
	"time"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/shed"
	"woodshed/app/internal/studio"
	"woodshed/charts"
)

// scrollCost returns the median time that the main thread takes over a frame of
// Edit while it plays, painting included, at the size of a 1280x720 window.
func scrollCost(s *shed.Shed, backdrop string) time.Duration {
	const width, height = 584, 600
	s.Do("backdrop." + backdrop)
	s.Seek(charts.Beats(32))
	s.StartPlayback()
	var scene paint.Scene
	var painter paint.Painter
	costs := make([]time.Duration, 180)
	frames := time.Tick(time.Second / 60)
	for i := range costs {
		<-frames
		start := time.Now()
		s.Frame()
		scene.Reset(width, height)
		scene.Fill(scene.Bounds(), paint.Night)
		s.DrawField(&scene)
		painter.Paint(&scene, width, height)
		costs[i] = time.Since(start)
	}
	slices.Sort(costs)
	return costs[len(costs)/2]
}

func BenchmarkScrollWithSpectrogram(b *testing.B) {
	s := shed.New(studio.Config{Home: b.TempDir()})
	defer s.Close()
	notes := make([]charts.Note, 100_000)
	for i := range notes {
		notes[i] = charts.Note{Beat: charts.NewBeat(int64(i), 8), Lane: charts.Lane(i % 4)}
	}
	if err := s.OpenNow(studio.Opening{Source: "demo:first-light", Screen: studio.EditScreen}); err != nil {
		b.Fatal(err)
	}
	if err := s.Song().ReplaceNotes("Fill", notes); err != nil {
		b.Fatal(err)
	}
	for frames := time.Tick(time.Second / 60); s.Song().Music.Track == nil || !s.Song().Music.Track.Ready() || s.Busy(); <-frames {
		s.Frame()
	}
	for b.Loop() {
		plain, spectrogram := scrollCost(s, "nothing"), scrollCost(s, "spectrogram")
		b.ReportMetric(spectrogram.Seconds()*1000, "ms/frame")
		b.ReportMetric(float64(spectrogram)/float64(plain), "x-plain-lanes")
	}
}
