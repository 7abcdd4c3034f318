//go:build !nogui

// Package results is the pane that shows how one lap went.
package results

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"woodshed/app/internal/shed"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/ui/kit"
)

type pane struct {
	shed          *shed.Shed
	root, buttons *fyne.Container
	picture       *kit.Picture
}

// New returns the pane.
func New(s *shed.Shed) kit.Pane {
	p := &pane{shed: s, picture: kit.NewPicture(0, 0, s.History.DrawResults)}
	p.picture.Pointer = func(event studio.Pointer) {
		s.History.PointAtResults(event)
		p.picture.Redraw()
	}
	p.buttons = container.NewGridWithColumns(3,
		kit.Button(s.Studio, "Watch…", "history.watch"), kit.Button(s.Studio, "Re-score…", "history.rescore"), kit.Button(s.Studio, "Save…", "history.save"))
	p.root = container.NewBorder(nil, p.buttons, nil, nil, p.picture)
	return p
}

func (p *pane) Object() fyne.CanvasObject { return p.root }

func (p *pane) Update() {
	if shown := p.shed.History.Review() != nil; shown != p.buttons.Visible() {
		kit.Show(p.buttons, shown)
		p.root.Refresh()
	}
	p.picture.Redraw()
}
