package studio

import "strings"

// Screen is what fills the window. Screens combine with | into sets.
type Screen uint8

// The screens.
const (
	LibraryScreen Screen = 1 << iota
	EditScreen
	PractiseScreen
	HistoryScreen
	ScriptsScreen

	// SongScreens share the notefield, the cursor and the section.
	SongScreens = EditScreen | PractiseScreen
)

var screenNames = map[Screen]string{
	LibraryScreen: "Library", EditScreen: "Edit", PractiseScreen: "Practise", HistoryScreen: "History", ScriptsScreen: "Scripts",
}

// Screens returns the screens in the order of their tabs.
func Screens() []Screen {
	return []Screen{LibraryScreen, EditScreen, PractiseScreen, HistoryScreen, ScriptsScreen}
}

// String names the screens of a set, with commas between.
func (screen Screen) String() string {
	var names []string
	for _, one := range Screens() {
		if screen&one != 0 {
			names = append(names, screenNames[one])
		}
	}
	return strings.Join(names, ", ")
}

// Screen returns the screen that shows.
func (s *Studio) Screen() Screen { return s.screen }

// Show turns to a screen, and stops what is playing on the former.
func (s *Studio) Show(screen Screen) {
	if screen == s.screen {
		return
	}
	s.ReleaseAll()
	s.StopPlayback()
	s.screen = screen
	s.each(func(p *Part) func() { return p.Shown })
}

func (s *Studio) screenActions() []Action {
	actions := []Action{{ID: "screen.swap", Title: "Go between Edit and Practise", Menu: ViewMenu, Group: "screens", Keys: "f2", Run: func() {
		if s.screen == EditScreen {
			s.Show(PractiseScreen)
		} else {
			s.Show(EditScreen)
		}
	}}}
	for i, screen := range Screens() {
		actions = append(actions, Action{
			ID: "screen." + strings.ToLower(screen.String()), Title: screen.String(), Menu: ViewMenu, Group: "screens", Keys: "alt+" + string(rune('1'+i)),
			Checked: func() bool { return s.screen == screen }, Run: func() { s.Show(screen) },
		})
	}
	return actions
}
