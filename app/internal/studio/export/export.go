// Package export is a part of the studio.
package export

import (
	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/practice"
)

// Export is the part's state.
type Export struct{}

// New adds the part to a studio.
func New(s *studio.Studio, _ *practice.Practice) *Export {
	s.Add(studio.Part{})
	return &Export{}
}
