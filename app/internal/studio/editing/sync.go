package editing

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"woodshed/app/internal/studio"
	"woodshed/charts"
	"woodshed/editor"
	"woodshed/editor/tempo"
	"woodshed/engine"
	"woodshed/engine/audio"
	"woodshed/engine/input"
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

func (x excerpt) Frames() int                    { return x.frames }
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
		s.Tell(fmt.Sprintf("Synced to %s BPM. %s shows the other candidates.", studio.Tempo(found[0].BPM), s.HowTo("sync.detect")))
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

func (e *Editing) askSync() {
	song, d := e.song(), &e.detector
	first := song.Timeline().BPMAt(charts.Beat{})
	bpm, offset := studio.Text("BPM", studio.FormatNumber(first)), studio.Text("Beat 0 at, ms", studio.FormatNumber(song.Chart().Timing.Offset.Millis()))
	list := studio.List(nil)
	list.Changed = func() {
		c := d.candidates[list.Index()]
		bpm.Value, offset.Value = studio.FormatNumber(c.BPM), studio.FormatNumber(tidy(c.FirstBeat+song.Music.Shift).Millis())
	}
	scale := func(label string, by float64) studio.Button {
		return studio.Button{Label: label, Stays: true, Run: func() error {
			n, err := bpm.Number()
			if err == nil {
				bpm.Value = studio.FormatNumber(n * by)
			}
			return err
		}}
	}
	form := &studio.Form{Title: "BPM and offset", Aside: true, Fields: []*studio.Field{bpm, offset}, Buttons: []studio.Button{{Label: "Apply", Run: func() error {
		n, errBPM := bpm.Number()
		ms, errOffset := offset.Number()
		if err := errors.Join(errBPM, errOffset); err != nil {
			return err
		}
		return song.Sync(n, charts.Millis(ms), e.Keep)
	}}, scale("Halve", 0.5), scale("Double", 2)}}
	if len(song.Chart().Notes) > 0 {
		form.Fields = append(form.Fields, e.keepField())
	}
	if song.Song().AudioOf(song.Chart()) != "" {
		untouched := song.Chart().Timing.Equal(charts.SteadyTiming(charts.DefaultBPM, 0))
		form.Fields = append(form.Fields, list)
		form.Frame = func() { e.showCandidates(form, list, untouched && bpm.Value == studio.FormatNumber(first)) }
		form.Frame()
	}
	e.studio.Ask(form)
}

// showCandidates follows the search on a form. It chooses the best only if told
// to, so that Enter never undoes a sync that was made by hand.
func (e *Editing) showCandidates(form *studio.Form, list *studio.Field, choose bool) {
	d := &e.detector
	switch e.detect(); {
	case d.job != nil || e.song().Loading():
		form.Text = "Listening to the music…"
	case d.track == nil:
		form.Text = "The music could not be loaded."
	case len(d.candidates) == 0:
		form.Text = "No steady beat was found. Type the BPM, or tap it with " + e.studio.HowTo("sync.tap") + "."
	case len(list.Rows) == 0:
		form.Text = "Up and Down choose among the candidates."
		for _, c := range d.candidates {
			list.Rows = append(list.Rows, studio.Row{
				Text:   fmt.Sprintf("%s BPM from %.1f ms", studio.Tempo(c.BPM), tidy(c.FirstBeat+e.song().Music.Shift).Millis()),
				Detail: fmt.Sprintf("%.0f%% sure", 100*c.Confidence),
			})
		}
		inUse := slices.IndexFunc(d.candidates, func(c tempo.Candidate) bool { return c.BPM == e.song().Timeline().BPMAt(charts.Beat{}) })
		if choose {
			list.Set("0")
		} else if inUse >= 0 {
			list.Value = strconv.Itoa(inUse)
		}
	}
}

// detectSection offers a BPM change at the start of the section, from its music alone.
func (e *Editing) detectSection() {
	s, song, section := e.studio, e.song(), e.studio.Section()
	track := song.Music.Track
	frame := func(b charts.Beat) int {
		return max(int((song.Timeline().TimeAt(b)-song.Music.Shift).Seconds()*float64(track.SampleRate())), 0)
	}
	from, to := frame(section.From), frame(section.To)
	studio.Go(s, "Finding the BPM", func(job *studio.Job) ([]tempo.Candidate, error) {
		return search(job, track, func() tempo.Audio { return excerpt{track, from, to - from} })
	}, func(found []tempo.Candidate) {
		if len(found) == 0 {
			s.Tell("No steady beat was found in the section. Try a longer one.")
		} else if song == e.song() {
			var rows []studio.Row
			for _, c := range found {
				rows = append(rows, studio.Row{Text: studio.Tempo(c.BPM) + " BPM", Detail: fmt.Sprintf("%.0f%% sure", 100*c.Confidence)})
			}
			list := studio.List(rows)
			e.ask("BPM from "+studio.Place(song.Timeline(), section.From), "Set", func() error {
				return song.SetEvent(editor.Event{Kind: editor.Tempo, Beat: section.From, Value: found[list.Index()].BPM}, e.Keep)
			}, list, e.keepField())
		}
	})
}

// askTaps plays the music, if there is any, and fits a tempo to the user's taps.
func (e *Editing) askTaps() {
	const advice = "Tap T or Space on every beat. A pause of two seconds starts afresh."
	s, song := e.studio, e.song()
	withMusic, began := song.Music.Track != nil, s.Stamp()
	var taps []charts.Time
	var last engine.Tap
	form := &studio.Form{Title: "Tap tempo", Text: advice + "\n\nNo taps yet.", Aside: true}
	isTapKey := func(key input.Key) bool { return key == "t" || key == "space" }
	form.Key = func(k studio.Keystroke) bool { return isTapKey(k.Physical) }
	form.Buttons = []studio.Button{{Label: "Apply", Run: func() error {
		c, ok := tempo.FromTaps(taps)
		switch {
		case !ok:
			return errors.New("tap at least three beats first")
		case withMusic:
			return song.Sync(c.BPM, tidy(c.FirstBeat), e.Keep)
		}
		return song.Sync(c.BPM, song.Chart().Timing.Offset, e.Keep)
	}}}
	cursor, wasPlaying := s.Cursor(), s.Playing()
	form.Closed = func() {
		if e.tapped = nil; !wasPlaying {
			s.StopPlayback()
			s.Seek(cursor)
		}
	}
	s.Ask(form)
	if withMusic && !wasPlaying {
		s.StartPlayback()
	}
	e.tapped = func(tap engine.Tap) {
		if !tap.Down || !isTapKey(tap.Key) || withMusic && !s.Playing() {
			return
		}
		if !withMusic {
			tap.Time = charts.Rate(1).Song(tap.At.Sub(began))
		}
		if tap.At.Sub(last.At) > 2*time.Second || tap.Time <= last.Time {
			taps = nil
		}
		taps, last = append(taps, tap.Time), tap
		form.Error, form.Text = "", fmt.Sprintf("%s\n\nTaps: %d", advice, len(taps))
		if c, ok := tempo.FromTaps(taps); ok {
			form.Text += ".  " + studio.Tempo(c.BPM) + " BPM"
		}
	}
}

func (e *Editing) syncActions() []studio.Action {
	return inEdit(studio.TimingMenu, "sync",
		studio.Action{ID: "sync.detect", Title: "Detect or type BPM and offset…", Keys: "shift+s", Run: e.askSync},
		studio.Action{ID: "sync.section", Title: "Detect the section's BPM…", Run: e.detectSection,
			Enabled: func() bool { return e.studio.Marked() && e.song().Music.Track != nil }},
		studio.Action{ID: "sync.tap", Title: "Tap tempo…", Keys: "shift+b", Osu: "t", Run: e.askTaps},
	)
}
