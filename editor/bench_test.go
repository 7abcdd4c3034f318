package editor

import (
	"slices"
	"testing"
	"time"

	"woodshed/charts"
)

// stream returns a 4K song of two-note chords in sixteenths, a hold in every eighth.
func stream(count int) *charts.Song {
	song := songOf("")
	for i := range count {
		n := charts.Note{Beat: charts.NewBeat(int64(i/2), 4), Lane: charts.Lane(i % 4)}
		if i%8 == 0 {
			n.Kind, n.Length = charts.Hold, charts.NewBeat(1, 4)
		}
		song.Charts[0].Notes = append(song.Charts[0].Notes, n)
	}
	return song
}

// benchmarkEdit times an edit of a journalled 100,000-note chart. The baseline is
// one copy of the notes, which is what a history of snapshots pays for each edit.
func benchmarkEdit(b *testing.B, editsEach int, edit func(*Document)) {
	d, j := NewJournalled(stream(100_000), b.TempDir(), Origin{})
	const copies = 20
	start := time.Now()
	for range copies {
		d.Chart().Notes = slices.Clone(d.Chart().Notes)
	}
	baseline := time.Since(start).Seconds() / copies
	for b.Loop() {
		edit(d)
	}
	each := b.Elapsed().Seconds() / float64(b.N*editsEach)
	b.ReportMetric(each*1000, "ms/edit")
	b.ReportMetric(each/baseline, "x-copy")
	must(b, j.Discard())
}

// The first beat is the dearest place, since every later note moves along.
func BenchmarkPlaceAndUndo(b *testing.B) {
	benchmarkEdit(b, 2, func(d *Document) {
		must(b, d.Toggle(charts.Beats(0), 3, charts.Tap))
		d.Undo()
	})
}

func BenchmarkSelectAllAndMirror(b *testing.B) {
	benchmarkEdit(b, 1, func(d *Document) {
		d.SelectAll()
		must(b, d.Mirror())
	})
}
