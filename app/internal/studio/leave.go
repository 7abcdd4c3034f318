package studio

// leave calls then once the open song is saved, or the user has given up its
// changes. If they stay instead, it calls stayed, which may be nil.
func (s *Studio) leave(then, stayed func()) {
	song := s.song
	if song.busy {
		song.afterward = append(song.afterward, func() { s.leave(then, stayed) })
		return
	}
	if !song.Dirty() {
		then()
		return
	}
	s.Dismiss(s.leaving)
	chosen := false
	s.leaving = &Form{
		Title: "Save your changes?", Text: song.Name() + " has changes that are not saved.",
		Buttons: []Button{
			{Label: "Save", Run: func() error {
				chosen = true
				s.Post(func() { s.Save(func() { s.leave(then, stayed) }) })
				return nil
			}},
			{Label: "Discard", Run: func() error {
				chosen, song.abandoned = true, true
				then()
				return nil
			}},
		},
		Closed: func() {
			if s.leaving = nil; !chosen && stayed != nil {
				stayed()
			}
		},
	}
	s.Ask(s.leaving)
}
