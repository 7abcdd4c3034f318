//go:build !nogui

package app

import (
	"woodshed/app/internal/shed"
	"woodshed/app/internal/ui"
)

func window(icon []byte) func(*shed.Shed) error {
	return func(s *shed.Shed) error { return ui.Run(s, icon) }
}
