package studio

import "time"

// Steady tells how long a value has stood, so that work can wait for the end of a
// drag or a run of keys.
type Steady[T comparable] struct {
	value T
	since time.Duration
}

// For takes in this frame's value, and returns for how long it has been the same.
func (st *Steady[T]) For(s *Studio, value T) time.Duration {
	if value != st.value {
		st.value, st.since = value, s.now
	}
	return s.now - st.since
}
