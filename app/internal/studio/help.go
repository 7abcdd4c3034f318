package studio

import (
	"errors"
	"strings"

	"woodshed/app/internal/store"
)

func (s *Studio) helpActions() []Action {
	actions := []Action{
		{ID: "help.palette", Title: "Command palette…", Menu: HelpMenu, Keys: "ctrl+p ctrl+k", Run: s.showPalette},
		{ID: "help.keys", Title: "Keys, and rebinding them…", Menu: HelpMenu, Keys: "f1", Run: s.showKeys},
		{ID: "help.messages", Title: "Messages…", Menu: HelpMenu, Run: s.showMessages},
		{ID: "help.about", Title: "About Woodshed…", Menu: HelpMenu, Group: LastGroup, Run: func() {
			s.Ask(&Form{Title: "Woodshed " + s.config.Version, Text: "A chart editor and practice studio for lane rhythm games, under the MIT licence.",
				Fields: []*Field{Report("Settings, history, plugins and recovered work are in " + s.config.Home)}})
		}},
	}
	for _, preset := range [][2]string{{"arrowvortex", arrowVortexPreset}, {"quaver", quaverPreset}, {"osu", osuPreset}} {
		actions = append(actions, Action{
			ID: "keymap." + preset[0], Title: preset[1], Menu: HelpMenu, Group: "Keymap>",
			Checked: func() bool { return s.preset() == preset[1] },
			Run:     func() { s.changeKeys(func(k *store.KeySettings) { k.Preset = preset[1] }) },
		})
	}
	return actions
}

// actionSearch is a text field and the list of the actions that match it.
type actionSearch struct {
	query, list *Field
	found       []Action
}

func (s *Studio) searchActions(include func(Action) bool) *actionSearch {
	search := &actionSearch{query: Text("Search", ""), list: List(nil)}
	search.query.Changed = func() {
		// Those whose titles begin with what is typed come first.
		var first, rest []Action
		for _, a := range s.actions {
			switch typed := strings.TrimSpace(search.query.Value); {
			case !include(a) || !holdsWords(string(a.Menu)+" "+a.FullTitle()+" "+s.KeyLabels(a.ID), typed):
			case strings.HasPrefix(strings.ToLower(a.Title), strings.ToLower(typed)):
				first = append(first, a)
			default:
				rest = append(rest, a)
			}
		}
		search.found = append(first, rest...)
		rows := make([]Row, len(search.found))
		for i, a := range search.found {
			rows[i] = Row{a.FullTitle(), s.KeyLabels(a.ID)}
		}
		search.list.SetRows(rows)
	}
	search.query.Changed()
	return search
}

func holdsWords(text, words string) bool {
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(words)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// with returns a button's function, which calls run with the chosen action.
func (search *actionSearch) with(run func(Action)) func() error {
	return func() error {
		i := search.list.Index()
		if i < 0 {
			return errors.New("no command matches")
		}
		run(search.found[i])
		return nil
	}
}

// refresh shows the keys anew, and keeps the chosen row.
func (search *actionSearch) refresh() {
	chosen := search.list.Value
	search.query.Changed()
	search.list.Value = chosen
}

func (s *Studio) showPalette() {
	search := s.searchActions(s.Can)
	search.list.Instant = true
	form := &Form{Title: "Commands", Fields: []*Field{search.query, search.list}, Wide: true}
	form.Buttons = []Button{{Label: "Run", Run: search.with(func(a Action) {
		s.Dismiss(form)
		s.Do(a.ID)
	})}}
	s.Ask(form)
}
