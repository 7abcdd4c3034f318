package studio

import (
	"errors"
	"math"
	"slices"

	"woodshed/app/internal/words"
	"woodshed/charts"
)

// UsualSnaps returns the steps from 4ths to 192nds.
func UsualSnaps() (steps []charts.Beat) {
	const finest = 48
	for _, division := range charts.Divisions() {
		if finest%division == 0 {
			steps = append(steps, charts.NewBeat(1, division))
		}
	}
	return steps
}

// Cursor returns the beat at the receptors. While the song plays it is the nearest
// line of the snap.
func (s *Studio) Cursor() charts.Beat { return s.cursor }

// Seek moves the cursor, no further back than the start of the music and the notes.
func (s *Studio) Seek(beat charts.Beat) {
	timeline := s.song.Timeline()
	first := timeline.BarAt(charts.BeatNear(timeline.BeatAt(0))).From.Min(s.song.Chart().Whole().From)
	last := charts.BeatOnGrid(timeline.BeatAt(charts.MaxLength)-1, 1)
	if s.cursor = beat.Min(last).Max(first); s.playing {
		s.StartPlayback()
	}
}

// Snap returns the step by which the cursor moves.
func (s *Studio) Snap() charts.Beat { return s.snap }

// Step moves the cursor by lines of the snap, later if steps is positive.
func (s *Studio) Step(steps int) {
	beat, timeline, step := s.cursor, s.song.Timeline(), s.snap
	if s.playing {
		step = charts.Beats(1) // a finer step would be overtaken at once
	}
	for range steps {
		beat = timeline.Next(beat, step)
	}
	for range -steps {
		beat = timeline.Previous(beat, step)
	}
	s.Seek(beat)
}

func (s *Studio) stepBar(direction int) {
	timeline := s.song.Timeline()
	bar := timeline.BarAt(s.cursor)
	if direction > 0 || bar.From == s.cursor || s.playing {
		bar = timeline.Bar(bar.Number + direction)
	}
	s.Seek(bar.From)
}

// down returns 1 if what is lower on screen is later in the song, and else -1.
func (s *Studio) down() int {
	if s.upward() {
		return 1
	}
	return -1
}

func (s *Studio) stepSnap(direction int) {
	steps := UsualSnaps()
	i, usual := slices.BinarySearchFunc(steps, s.snap, func(a, b charts.Beat) int { return b.Cmp(a) })
	if usual || direction < 0 {
		i += direction
	}
	s.snap = steps[min(max(i, 0), len(steps)-1)]
}

func (s *Studio) askSnap() {
	field := Text("Notes to a bar of 4/4", words.Number(4/s.snap.Float()))
	field.Hint = "16 is sixteenths, 20 is five to a beat."
	s.Ask(&Form{Title: "Custom snap", Fields: []*Field{field}, Buttons: []Button{{Label: "Set", Run: func() error {
		n, err := field.Number()
		if err != nil || n < 1 || n > 1920 || n != math.Trunc(n) {
			return errors.New("type a whole number from 1 to 1920")
		}
		s.snap = charts.NewBeat(4, int64(n))
		return nil
	}}}})
}

// seekEnd goes to the last note, and from there to the end of the music.
func (s *Studio) seekEnd() {
	timeline := s.song.Timeline()
	end := timeline.Snap(timeline.BeatAt(s.song.End()), charts.Beats(1))
	if notes := s.song.Chart().Notes; len(notes) > 0 && s.cursor != notes[len(notes)-1].Beat {
		end = notes[len(notes)-1].Beat
	}
	s.Seek(end)
}

func (s *Studio) cursorActions() []Action {
	actions := []Action{
		{ID: "cursor.up", Title: "Up by the snap", Keys: "up", Quaver: "up i", Osu: "up right", Run: func() { s.Step(-s.down()) }},
		{ID: "cursor.down", Title: "Down by the snap", Keys: "down", Quaver: "down k", Osu: "down left", Run: func() { s.Step(s.down()) }},
		{ID: "cursor.bar-up", Title: "Up a bar", Keys: "pageup", Quaver: "ctrl+pageup", Run: func() { s.stepBar(-s.down()) }},
		{ID: "cursor.bar-down", Title: "Down a bar", Keys: "pagedown", Quaver: "ctrl+pagedown", Run: func() { s.stepBar(s.down()) }},
		{ID: "cursor.start", Title: "To the start", Keys: "home", Osu: "home z", Run: func() { s.Seek(charts.Beat{}) }},
		{ID: "cursor.end", Title: "To the last note, then the music's end", Keys: "end", Osu: "end v", Run: s.seekEnd},
	}
	for i := range actions {
		a := &actions[i]
		a.Menu, a.Group, a.Where, a.Repeats, a.Enabled = ViewMenu, "Move>", SongScreens, true, s.AtRest
	}
	return append(actions,
		Action{ID: "snap.coarser", Title: "Coarser", Menu: ViewMenu, Group: "Snap>", Keys: "left", Quaver: "left j", Osu: "ctrl+down", Where: EditScreen, Run: func() { s.stepSnap(-1) }},
		Action{ID: "snap.finer", Title: "Finer", Menu: ViewMenu, Group: "Snap>", Keys: "right", Quaver: "right l", Osu: "ctrl+up", Where: EditScreen, Run: func() { s.stepSnap(1) }},
		Action{ID: "snap.custom", Title: "Custom…", Menu: ViewMenu, Group: "Snap>", Where: EditScreen, Run: s.askSnap},
	)
}
