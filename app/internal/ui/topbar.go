//go:build !nogui

package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"woodshed/app/internal/studio"
	"woodshed/app/internal/ui/kit"
)

// topBar is the menus, the song's name and a tab for each screen. The toolkit's own
// menu bar is not used: its shortcuts fire ahead of text fields and lanes, Alt
// opens it, and its Quit does not ask.
type topBar struct {
	studio *studio.Studio
	root   *fyne.Container
	song   *widget.Label
	tabs   map[studio.Screen]*widget.Button
}

func newTopBar(s *studio.Studio, canvas fyne.Canvas) *topBar {
	b := &topBar{studio: s, song: kit.Line(""), tabs: map[studio.Screen]*widget.Button{}}
	b.song.Alignment, b.song.TextStyle.Bold = fyne.TextAlignCenter, true
	menus, tabs := container.NewHBox(), container.NewHBox()
	for _, name := range studio.Menus() {
		button := &widget.Button{Text: string(name), Importance: widget.LowImportance}
		button.OnTapped = func() {
			widget.ShowPopUpMenuAtRelativePosition(menuOf(s, name), canvas, fyne.NewPos(0, button.Size().Height), button)
		}
		menus.Add(button)
	}
	for _, screen := range studio.Screens() {
		b.tabs[screen] = widget.NewButton(screen.String(), func() { s.Show(screen) })
		tabs.Add(b.tabs[screen])
	}
	b.root = container.NewPadded(container.NewBorder(nil, nil, menus, tabs, b.song))
	return b
}

func (b *topBar) Object() fyne.CanvasObject { return b.root }

func (b *topBar) Update() {
	kit.SetText(b.song, b.studio.SongName())
	for screen, tab := range b.tabs {
		importance := widget.LowImportance
		if screen == b.studio.Screen() {
			importance = widget.HighImportance
		}
		if tab.Importance != importance {
			tab.Importance = importance
			tab.Refresh()
		}
	}
}

// menuOf builds a menu as it opens, so that it is never out of date.
func menuOf(s *studio.Studio, name studio.Menu) *fyne.Menu {
	var groups []string
	items := map[string][]*fyne.MenuItem{}
	for _, a := range s.Actions() {
		if a.Menu != name {
			continue
		}
		if !slices.Contains(groups, a.Group) {
			groups = append(groups, a.Group)
		}
		item := &fyne.MenuItem{Label: a.Title, Disabled: !s.Can(a), Checked: a.Checked != nil && a.Checked(), Action: func() { s.Do(a.ID) }}
		if keys := s.KeyLabel(a.ID); keys != "" {
			item.Shortcut = keyLabel(keys)
		}
		items[a.Group] = append(items[a.Group], item)
	}
	if i := slices.Index(groups, studio.LastGroup); i >= 0 {
		groups = append(slices.Delete(groups, i, i+1), studio.LastGroup)
	}
	menu, afterSubmenu := fyne.NewMenu(string(name)), false
	for i, group := range groups {
		title, isSubmenu := strings.CutSuffix(group, ">")
		if i > 0 && (!isSubmenu || !afterSubmenu) {
			menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
		}
		if afterSubmenu = isSubmenu; isSubmenu {
			menu.Items = append(menu.Items, &fyne.MenuItem{Label: title, ChildMenu: fyne.NewMenu(title, items[group]...)})
		} else {
			menu.Items = append(menu.Items, items[group]...)
		}
	}
	return menu
}

// keyLabel is a shortcut that a menu shows and nothing triggers.
type keyLabel string

func (k keyLabel) ShortcutName() string  { return string(k) }
func (k keyLabel) Key() fyne.KeyName     { return fyne.KeyName(k) }
func (k keyLabel) Mod() fyne.KeyModifier { return 0 }
