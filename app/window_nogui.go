//go:build nogui

package app

import (
	"errors"

	"woodshed/app/internal/shed"
)

func window([]byte) func(*shed.Shed) error {
	return func(*shed.Shed) error {
		return errors.New("woodshed: this build has no window: build it without -tags nogui")
	}
}
