//go:build !nogui

// Package editpane is a pane of the window.
package editpane

import (
	"fyne.io/fyne/v2"

	"woodshed/app/internal/shed"
	"woodshed/app/internal/ui/kit"
)

type pane struct{ root *fyne.Container }

// Left returns the pane at the left of Edit and Practise.
func Left(*shed.Shed) kit.Pane { return &pane{&fyne.Container{}} }

// Right returns the pane at the right of Edit.
func Right(*shed.Shed) kit.Pane { return &pane{&fyne.Container{}} }

func (p *pane) Object() fyne.CanvasObject { return p.root }
func (p *pane) Update()                   {}
