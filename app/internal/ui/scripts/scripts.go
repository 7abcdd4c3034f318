//go:build !nogui

// Package scripts is a pane of the window.
package scripts

import (
	"fyne.io/fyne/v2"

	"woodshed/app/internal/shed"
	"woodshed/app/internal/ui/kit"
)

type pane struct{ root *fyne.Container }

// New returns the pane.
func New(*shed.Shed) kit.Pane { return &pane{&fyne.Container{}} }

func (p *pane) Object() fyne.CanvasObject { return p.root }
func (p *pane) Update()                   {}
