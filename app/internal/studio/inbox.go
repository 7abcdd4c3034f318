package studio

import (
	"sync"
	"time"
)

// drainBudget is how much of a frame may go to results from other goroutines.
const drainBudget = 4 * time.Millisecond

// inbox carries functions from any goroutine to the main thread, in order. Its
// lock is held only to append or to swap the slice.
type inbox struct {
	mu      sync.Mutex
	posted  []func()
	waiting []func() // taken by the main thread, and not yet run
}

// Post has the main thread call f during a coming frame. Any goroutine may call it.
func (s *Studio) Post(f func()) {
	s.inbox.mu.Lock()
	defer s.inbox.mu.Unlock()
	s.inbox.posted = append(s.inbox.posted, f)
}

func (box *inbox) empty() bool {
	box.mu.Lock()
	defer box.mu.Unlock()
	return len(box.posted)+len(box.waiting) == 0
}

func (s *Studio) drain() {
	box, start := &s.inbox, time.Now()
	if len(box.waiting) == 0 && box.mu.TryLock() {
		box.waiting, box.posted = box.posted, nil
		box.mu.Unlock()
	}
	for len(box.waiting) > 0 && time.Since(start) < drainBudget {
		f := box.waiting[0]
		box.waiting = box.waiting[1:]
		f()
	}
}
