package engine

import (
	"runtime"
	"runtime/debug"
	"sync"
)

const (
	// Most of the heap is decoded music, which is never garbage. So a low target
	// saves much memory and costs little.
	restingGCPercent, lapGCPercent = 25, 35
	// spareProcs lets the audio callback, the key source and the worker run at once when
	// every core is busy. Otherwise each waits up to 10 ms for Go to preempt something.
	spareProcs = 3
)

// tuner sets the Go runtime for steady timing. It has a goroutine of its own, because
// each setting stops the world. A nil tuner does nothing.
type tuner struct {
	lap   bool
	asked chan bool // holds only the latest
}

func startTuner(errands *sync.WaitGroup) *tuner {
	t := &tuner{asked: make(chan bool, 1)}
	errands.Go(func() {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + spareProcs))
		defer debug.SetGCPercent(debug.SetGCPercent(restingGCPercent))
		for lap := range t.asked {
			if lap {
				debug.SetGCPercent(lapGCPercent)
				runtime.GC()
			} else {
				debug.SetGCPercent(restingGCPercent)
			}
		}
	})
	return t
}

// setLap collects garbage as a lap starts, and puts off the next collection while it plays.
func (t *tuner) setLap(lap bool) {
	if t == nil || t.lap == lap {
		return
	}
	t.lap = lap
	select {
	case <-t.asked:
	default:
	}
	t.asked <- lap
}

func (t *tuner) stop() {
	if t != nil {
		close(t.asked)
	}
}
