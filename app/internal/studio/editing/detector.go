package editing

import (
	"fmt"
	"time"

	"woodshed/app/internal/studio"
	"woodshed/app/internal/words"
	"woodshed/charts"
	"woodshed/editor"
	"woodshed/editor/tempo"
	"woodshed/engine/audio"
)

// detector finds the tempo of the open song's music, once.
type detector struct {
	track      *audio.Track
	job        *studio.Job // while it runs
	found      bool
	candidates []tempo.Candidate
	// fresh is a new song that takes the best candidate, unless it is timed first.
	fresh *studio.Song
}

// excerpt is a part of a track.
type excerpt struct {
	*audio.Track
	from, frames int
}

func (x excerpt) Frames() int { return x.frames }

func (x excerpt) ReadMono(dst []float32, at int) { x.Track.ReadMono(dst, x.from+at) }

// search looks for the tempo of a part of a track, once that is decoded.
func search(job *studio.Job, track *audio.Track, part func() tempo.Audio) ([]tempo.Candidate, error) {
	const decoding = 0.7 // its share of the time
	for tick := time.Tick(50 * time.Millisecond); !track.Ready(); {
		select {
		case <-tick:
			job.Report(decoding * track.Progress())
		case <-job.Context().Done():
			return nil, job.Context().Err()
		}
	}
	return tempo.Detect(job.Context(), part(), func(share float64) { job.Report(decoding + (1-decoding)*share) })
}

// detect starts the search of the whole track, unless it has run or is running.
func (e *Editing) detect() {
	d, track := &e.detector, e.song().Music.Track
	if track == nil || d.track == track && (d.found || d.job != nil) {
		return
	}
	d.job.Cancel()
	job := studio.Go(e.studio, "Finding the BPM", func(job *studio.Job) ([]tempo.Candidate, error) {
		return search(job, track, func() tempo.Audio { return track })
	}, func(found []tempo.Candidate) {
		d.found, d.candidates = true, found
		e.syncFresh()
	})
	job.Finally = func() {
		if d.job == job {
			d.job, d.fresh = nil, nil
		}
	}
	d.track, d.job, d.found, d.candidates = track, job, false, nil
}

func (e *Editing) syncFresh() {
	s, song, found := e.studio, e.song(), e.detector.candidates
	switch {
	case e.detector.fresh != song || !song.Chart().Timing.Equal(charts.SteadyTiming(charts.DefaultBPM, 0)):
	case len(found) == 0:
		s.Tell("No steady beat was found. " + s.HowTo("sync.tap") + " lets you tap it.")
	default:
		s.Refuse(song.Sync(found[0].BPM, tidy(found[0].FirstBeat+song.Music.Shift), editor.KeepBeat))
		s.Tell(fmt.Sprintf("Synced to %s BPM. %s shows the other candidates.", words.Tempo(found[0].BPM), s.HowTo("sync.detect")))
	}
}

// followTrack keeps what is made from the music in step with the open song.
func (e *Editing) followTrack() {
	d, song := &e.detector, e.song()
	if d.track != nil && d.track != song.Music.Track {
		d.job.Cancel()
		*d = detector{fresh: d.fresh}
	}
	if d.fresh != song {
		d.fresh = nil
	} else {
		e.detect()
	}
	e.backdrop.follow(song.Music.Track)
}
