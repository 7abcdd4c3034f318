package audio

import (
	"woodshed/charts"
	"woodshed/engine/internal/sampler"
)

// Bank holds a chart's key sounds, decoded; engine.LoadMusic makes one. Any goroutine
// may use it, and a nil Bank holds none.
type Bank sampler.Bank

func (b *Bank) clips() *sampler.Bank { return (*sampler.Bank)(b) }

// Has reports whether id names a sound that was read.
func (b *Bank) Has(id charts.SoundID) bool { return b.clips().Clip(id) != nil }
