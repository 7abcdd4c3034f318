// Package editing is a part of the studio.
package editing

import (
	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/practice"
)

// Editing is the part's state.
type Editing struct{}

// New adds the part to a studio.
func New(s *studio.Studio, _ *practice.Practice) *Editing {
	s.Add(studio.Part{})
	return &Editing{}
}
