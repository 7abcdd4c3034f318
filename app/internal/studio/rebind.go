package studio

import (
	"cmp"
	"maps"
	"slices"
	"strings"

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
	bind := func(chord string) {
		s.rebind(a, chord)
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

// rebind gives an action a chord, or "none", and takes it from any other that the user
// had given it to. A preset's claim to it is weaker, and so needs no change.
func (s *Studio) rebind(a Action, chord string) {
	changed := map[string]string{a.ID: chord}
	for _, other := range s.actions {
		if own := strings.Fields(s.settings.Keys.Actions[other.ID]); other.ID != a.ID && shareScreen(a, other) && slices.Contains(own, chord) {
			changed[other.ID] = cmp.Or(strings.Join(slices.DeleteFunc(own, func(c string) bool { return c == chord }), " "), "none")
		}
	}
	s.changeKeys(func(k *store.KeySettings) { maps.Copy(k.Actions, changed) })
}
