package editing

import (
	"errors"
	"fmt"
	"time"

	"woodshed/app/internal/studio"
	"woodshed/app/internal/words"
	"woodshed/charts"
	"woodshed/editor/tempo"
	"woodshed/engine"
	"woodshed/engine/input"
)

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
			form.Text += ".  " + words.Tempo(c.BPM) + " BPM"
		}
	}
}
