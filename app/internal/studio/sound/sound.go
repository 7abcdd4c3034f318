// Package sound is a part of the studio.
package sound

import (
	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/practice"
)

// Sound is the part's state.
type Sound struct{}

// New adds the part to a studio.
func New(s *studio.Studio, _ *practice.Practice) *Sound {
	s.Add(studio.Part{Actions: []studio.Action{{ID: "sound.calibrate", Title: "Calibrate…", Menu: studio.PractiseMenu, Group: "options", Keys: "f10", Run: func() {}}}})
	return &Sound{}
}
