package input

import (
	"slices"
	"time"
)

// Health is what Probe measures of this system's default source.
type Health struct {
	Name string
	// Delay is the median time that a message takes from the system to the reader,
	// by the path that keys take, and Jitter the spread of the middle nine tenths.
	// Neither includes the keyboard itself.
	Delay, Jitter time.Duration
}

// Probe measures the default source, with no window on screen and no key pressed.
func Probe() (Health, error) {
	const samples = 200
	name, trip, done, err := openProbe()
	if err != nil {
		return Health{}, err
	}
	defer done()
	delays := make([]time.Duration, samples)
	for i := range delays {
		time.Sleep(time.Millisecond) // so that each trip has to wake its threads, as a key does
		start := Now()
		if err := trip(); err != nil {
			return Health{}, err
		}
		delays[i] = Now().Sub(start)
	}
	slices.Sort(delays)
	return Health{name, delays[samples/2], delays[samples*95/100] - delays[samples*5/100]}, nil
}
