//go:build nogui || !cgo

package device

import (
	"errors"

	"woodshed/engine/audio"
)

var errNotBuilt = errors.New("this build has no sound support")

// List returns the names of the playback devices.
func List() ([]string, error) { return nil, errNotBuilt }

// Open is an audio.Opener.
func Open(audio.Request) (audio.Output, error) { return nil, errNotBuilt }
