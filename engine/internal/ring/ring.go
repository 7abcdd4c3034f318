// Package ring is a fixed queue between two goroutines that never locks, waits or
// allocates, which is what an audio callback needs.
package ring

import "sync/atomic"

const size = 256

// Ring holds up to 256 values. One goroutine may Push and one other may Pop. The
// zero value is empty.
type Ring[T any] struct {
	values         [size]T
	pushed, popped atomic.Uint64
}

// Push adds v, and reports false if the ring is full.
func (r *Ring[T]) Push(v T) bool {
	pushed := r.pushed.Load()
	if pushed-r.popped.Load() == size {
		return false
	}
	r.values[pushed%size] = v
	r.pushed.Store(pushed + 1)
	return true
}

// Pop takes the oldest value, and reports false if there is none.
func (r *Ring[T]) Pop() (v T, ok bool) {
	popped := r.popped.Load()
	if popped == r.pushed.Load() {
		return v, false
	}
	v, r.values[popped%size] = r.values[popped%size], v
	r.popped.Store(popped + 1)
	return v, true
}

// Len returns how many values are waiting.
func (r *Ring[T]) Len() int {
	popped := r.popped.Load()
	return int(r.pushed.Load() - popped)
}
