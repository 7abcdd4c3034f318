// Package history is a part of the studio.
package history

import (
	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/practice"
)

// History is the part's state.
type History struct{}

// New adds the part to a studio.
func New(s *studio.Studio, _ *practice.Practice) *History {
	s.Add(studio.Part{})
	return &History{}
}
