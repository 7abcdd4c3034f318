package studio

import (
	"math"

	"woodshed/app/internal/words"
	"woodshed/charts"
	"woodshed/engine"
)

// transport is the place in the song, and how it is played from there.
type transport struct {
	cursor           charts.Beat
	snap             charts.Beat
	section          charts.Section // empty while none is marked
	rate             charts.Rate
	ticks, metronome bool

	playing  bool
	playback engine.Playback // what the engine was last asked for
	playhead charts.Time
}

func newTransport() transport { return transport{snap: charts.Beats(1), rate: 1} }

// Playing reports whether the song is playing from the cursor. A lap does not count.
func (s *Studio) Playing() bool { return s.playing }

// Playhead returns the moment that is playing, or else that of the cursor.
func (s *Studio) Playhead() charts.Time {
	switch {
	case s.playing:
		return s.playhead
	case s.field.lap != nil:
		if at, _, ok := s.field.lap.Moment(); ok {
			return at
		}
	}
	return s.song.Timeline().TimeAt(s.cursor)
}

// Assists reports whether note ticks and the metronome are on.
func (s *Studio) Assists() (ticks, metronome bool) { return s.ticks, s.metronome }

// SetAssists turns note ticks and the metronome on or off.
func (s *Studio) SetAssists(ticks, metronome bool) { s.ticks, s.metronome = ticks, metronome }

// StartPlayback plays the song from the cursor.
func (s *Studio) StartPlayback() {
	s.playing, s.playhead = true, s.song.Timeline().TimeAt(s.cursor)
	s.playback = s.wantedPlayback()
	s.playback.From = s.playhead
	s.Engine.Play(s.playback)
}

// StopPlayback stops it, and leaves the cursor on the nearest line of the snap.
func (s *Studio) StopPlayback() {
	if s.playing {
		s.playing = false
		s.Engine.Stop()
	}
}

func (s *Studio) wantedPlayback() engine.Playback {
	return engine.Playback{Music: s.song.Music, Chart: s.song.Frozen(), From: s.playback.From, Rate: s.rate, Ticks: s.ticks, Metronome: s.metronome}
}

// followPlayback moves the cursor with the music, and hands edits to the engine.
func (s *Studio) followPlayback() {
	if !s.playing {
		return
	}
	if wanted := s.wantedPlayback(); wanted != s.playback {
		s.playback = wanted
		s.Engine.Update(wanted)
	}
	if status := s.Engine.Status(); status.Queues.Commands == 0 && status.Run == nil {
		if s.playhead = status.TimeAt(s.Stamp()); status.State != engine.Playing {
			s.StopPlayback() // the device has stopped
		}
	}
	timeline := s.song.Timeline()
	s.cursor = timeline.Snap(timeline.BeatAt(s.playhead), s.snap)
	if s.song.Sounds() && s.playhead > s.song.End()+2*charts.Second || s.playhead > charts.MaxLength {
		s.StopPlayback()
	}
}

// Rate returns the rate at which the song is played and practised.
func (s *Studio) Rate() charts.Rate { return s.rate }

// SetRate sets the rate, unless it cannot be played.
func (s *Studio) SetRate(rate charts.Rate) error {
	if err := rate.Check(); err != nil {
		return err
	}
	s.rate = rate
	return nil
}

// BPM returns the tempo that lasts longest in the section, at full speed.
func (s *Studio) BPM() float64 { return s.song.Timeline().MainBPM(s.Section()) }

// stepRate goes to the next multiple of 0.05 in a direction.
func (s *Studio) stepRate(direction float64) {
	steps := math.Floor(direction*float64(s.rate)*20+1e-6) + 1
	s.rate = min(max(charts.Rate(direction*steps/20), charts.MinRate), charts.MaxRate)
}

func (s *Studio) askRate(byBPM bool) {
	bpm := s.BPM()
	field, perUnit := Text("Rate", words.Number(float64(s.rate))), 1.0
	field.Hint = "From 0.25 to 3. The pitch is kept."
	if byBPM {
		field, perUnit = Text("BPM", words.Rounded(bpm*float64(s.rate), 2)), 1/bpm
		field.Hint = "At full speed this section is " + words.Tempo(bpm) + " BPM."
	}
	s.Ask(&Form{Title: "Speed", Fields: []*Field{field}, Buttons: []Button{{Label: "Set", Run: func() error {
		n, err := field.Number()
		if err != nil {
			return err
		}
		return s.SetRate(charts.Rate(n * perUnit))
	}}}})
}

func (s *Studio) playActions() []Action {
	return []Action{
		{ID: "play.toggle", Title: "Play or pause", Menu: TimingMenu, Group: "play", Keys: "space", Quaver: "space enter", Osu: "space c", Where: EditScreen, Run: func() {
			if s.playing {
				s.StopPlayback()
			} else {
				s.StartPlayback()
			}
		}},
		{ID: "play.metronome", Title: "Metronome", Menu: TimingMenu, Group: "play", Keys: "f3", Quaver: "ctrl+9", Where: SongScreens,
			Checked: func() bool { return s.metronome }, Run: func() { s.metronome = !s.metronome }},
		{ID: "play.ticks", Title: "Note ticks", Menu: TimingMenu, Group: "play", Keys: "f4", Quaver: "ctrl+8", Where: SongScreens,
			Checked: func() bool { return s.ticks }, Run: func() { s.ticks = !s.ticks }},
		{ID: "rate.down", Title: "Slower", Menu: PractiseMenu, Group: "Speed>", Keys: "- shift+left", Quaver: "-", Where: SongScreens, Repeats: true, Run: func() { s.stepRate(-1) }},
		{ID: "rate.up", Title: "Faster", Menu: PractiseMenu, Group: "Speed>", Keys: "= shift+right", Quaver: "=", Where: SongScreens, Repeats: true, Run: func() { s.stepRate(1) }},
		{ID: "rate.full", Title: "Full speed", Menu: PractiseMenu, Group: "Speed>", Keys: "shift+=", Where: SongScreens, Run: func() { s.rate = 1 }},
		{ID: "rate.type", Title: "Type a rate…", Menu: PractiseMenu, Group: "Speed>", Keys: "ctrl+shift+t", Where: SongScreens, Run: func() { s.askRate(false) }},
		{ID: "rate.bpm", Title: "Type a BPM…", Menu: PractiseMenu, Group: "Speed>", Keys: "ctrl+t", Where: SongScreens, Run: func() { s.askRate(true) }},
	}
}
