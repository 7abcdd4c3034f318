// Package library is a part of the studio.
package library

import (
	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/practice"
)

// Library is the part's state.
type Library struct{}

// New adds the part to a studio.
func New(s *studio.Studio, _ *practice.Practice) *Library {
	s.Add(studio.Part{})
	return &Library{}
}
