package studio

import (
	"woodshed/app/internal/store"
)

func (s *Studio) showKeys() {
	search := s.searchActions(func(Action) bool { return true })
	s.Ask(&Form{
		Title: "Keys (" + s.preset() + " keymap)", Fields: []*Field{search.query, search.list}, Wide: true, Cancel: "Close",
		Buttons: []Button{
			{Label: "Rebind", Stays: true, Run: search.with(func(a Action) { s.askChord(a, search.refresh) })},
			{Label: "Reset", Stays: true, Run: search.with(func(a Action) {
				s.changeKeys(func(k *store.KeySettings) { delete(k.Actions, a.ID) })
				search.refresh()
			})},
		},
	})
}

func (s *Studio) askChord(a Action, closed func()) {
	form := &Form{Title: a.FullTitle(), Text: "Press the new keys. Any other command that has them gives them up.", Closed: closed}
	bind := func(chords string) {
		s.changeKeys(func(k *store.KeySettings) { k.Actions[a.ID] = chords })
		s.Dismiss(form)
	}
	form.Buttons = []Button{{Label: "No key", Run: func() error { bind("none"); return nil }}}
	form.Key = func(k Keystroke) bool {
		if k.Chord == (Chord{Key: "escape"}) {
			return false
		}
		if !k.isModifier() && !k.Repeat && k.Key != "" {
			bind(k.String())
		}
		return true
	}
	s.Ask(form)
}
