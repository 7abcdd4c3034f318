//go:build !nogui

package ui

import (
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
		kit.Light(tab, screen == b.studio.Screen(), widget.HighImportance, widget.LowImportance)
	}
}
