package studio

import (
	"slices"
	"strings"
)

// Menu is the menu that lists an action.
type Menu string

// The menus.
const (
	NoMenu       Menu = "" // its actions are reached by their keys and the palette
	FileMenu     Menu = "File"
	EditMenu     Menu = "Edit"
	NotesMenu    Menu = "Notes"
	TimingMenu   Menu = "Timing"
	PractiseMenu Menu = "Practise"
	PluginsMenu  Menu = "Plugins"
	ViewMenu     Menu = "View"
	HelpMenu     Menu = "Help"
)

// Menus returns the menus from left to right.
func Menus() []Menu {
	return []Menu{FileMenu, EditMenu, NotesMenu, TimingMenu, PractiseMenu, PluginsMenu, ViewMenu, HelpMenu}
}

// LastGroup is the group that ends its menu.
const LastGroup = "last"

// Action is one row of the table from which the menus, the palette, the keymap,
// the help sheet and the manual's key table all come.
type Action struct {
	ID    string // stored in settings, so it never changes
	Title string
	Menu  Menu
	// Group gathers the actions of a menu between separators. One that ends in ">"
	// is a submenu of that name.
	Group string
	// Keys are the default chords, with spaces between: "ctrl+shift+z ctrl+y".
	// Quaver and Osu replace them in those presets, where "none" is no key.
	Keys, Quaver, Osu string
	Where             Screen      // the screens on which it applies; 0 is all
	Enabled           func() bool // nil is always
	Checked           func() bool // nil unless it is a switch
	Repeats           bool        // holding the key runs it again
	Run               func()
	Released          func() // called when the key that ran it comes up; may be nil
}

// Actions returns the action table.
func (s *Studio) Actions() []Action { return s.actions }

// Can reports whether an action applies now.
func (s *Studio) Can(a Action) bool {
	return (a.Where == 0 || a.Where&s.screen != 0) && (a.Enabled == nil || a.Enabled())
}

// Action returns the action with the given id. There must be one.
func (s *Studio) Action(id string) Action {
	i := slices.IndexFunc(s.actions, func(a Action) bool { return a.ID == id })
	if i < 0 {
		panic("studio: no action " + id)
	}
	return s.actions[i]
}

// Do runs the action with the given id, and reports whether it applied.
func (s *Studio) Do(id string) bool {
	a := s.Action(id)
	if !s.Can(a) {
		return false
	}
	a.Run()
	if a.Released != nil {
		a.Released()
	}
	return true
}

// FullTitle names an action away from its menu.
func (a Action) FullTitle() string {
	if submenu, ok := strings.CutSuffix(a.Group, ">"); ok {
		return submenu + ": " + a.Title
	}
	return a.Title
}

// InMenu puts actions in a group of a menu, and has them apply on the given screens.
func InMenu(menu Menu, group string, where Screen, actions ...Action) []Action {
	for i := range actions {
		actions[i].Menu, actions[i].Group, actions[i].Where = menu, group, where
	}
	return actions
}
