// Package shed puts the studio and its parts together. The window and the command
// line are two fronts on it.
package shed

import (
	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/editing"
	"woodshed/app/internal/studio/export"
	"woodshed/app/internal/studio/history"
	"woodshed/app/internal/studio/library"
	"woodshed/app/internal/studio/practice"
	"woodshed/app/internal/studio/scripts"
	"woodshed/app/internal/studio/sound"
)

// Shed is a studio with all its parts.
type Shed struct {
	*studio.Studio
	Practice *practice.Practice
	Editing  *editing.Editing
	Sound    *sound.Sound
	History  *history.History
	Library  *library.Library
	Scripts  *scripts.Scripts
}

// New returns a whole studio, with an empty song. Close it when done.
func New(config studio.Config) *Shed {
	s := &Shed{Studio: studio.New(config)}
	s.Practice = practice.New(s.Studio)

	s.Editing = editing.New(s.Studio, s.Practice)

	s.History = history.New(s.Studio, s.Practice)

	s.Library = library.New(s.Studio)
	export.Add(s.Studio)

	s.Scripts = scripts.New(s.Studio, s.Practice, s.Editing)

	s.Sound = sound.New(s.Studio, s.Practice, config.Devices)
	return s
}
