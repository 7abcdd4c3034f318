//go:build !nogui

package ui

import (
	"fyne.io/fyne/v2"

	"woodshed/app/internal/studio"
	"woodshed/app/internal/ui/kit"
)

// statusBar is the line of figures at the bottom of the window.
type statusBar struct{ picture *kit.Picture }

func newStatusBar(s *studio.Studio) *statusBar {
	return &statusBar{kit.NewPicture(0, 26, s.DrawStatus)}
}

func (b *statusBar) Object() fyne.CanvasObject { return b.picture }
func (b *statusBar) Update()                   { b.picture.Redraw() }
