package audio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"woodshed/charts"
	"woodshed/engine/audio/internal/codec"
)

const (
	bytesPerFrame = 4
	maxBankBytes  = 1 << 30
	// maxStretchedBytes bounds the stretched copies. Past it, sounds play at their own speed.
	maxStretchedBytes = 256 << 20
	// shortestStretched is in seconds. A shorter sound is over before its speed is heard.
	shortestStretched = 0.1
)

// Bank holds a chart's key sounds, decoded. Any goroutine may use it, and a nil Bank
// holds none.
type Bank struct {
	clips []*clip // by SoundID-1; nil for a sound that could not be read
}

// LoadKeySounds reads and decodes sounds. Each file that is missing, damaged or cut
// off gives one charts.Problem, and the rest still play. read is called from several
// goroutines; progress, which may be nil, from one at a time. If ctx ends, the bank is
// nil and the one error is that of ctx.
func LoadKeySounds(ctx context.Context, sounds []charts.Sound, read func(name string) ([]byte, error), progress func(done, total int)) (*Bank, []error) {
	var names []string
	for _, s := range sounds {
		if s.File != "" {
			names = append(names, s.File)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)

	files, problems := make([]*clip, len(names)), make([]error, len(names))
	var next, held atomic.Int64
	var loaders sync.WaitGroup
	var reporting sync.Mutex
	done := 0
	for range runtime.GOMAXPROCS(0) {
		loaders.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(names) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				files[i], problems[i] = loadClip(ctx, names[i], read, &held)
				reporting.Lock()
				if done++; progress != nil {
					progress(done, len(names))
				}
				reporting.Unlock()
			}
		})
	}
	loaders.Wait()
	if ctx.Err() != nil {
		return nil, []error{ctx.Err()}
	}

	bank := &Bank{clips: make([]*clip, len(sounds))}
	for id, s := range sounds {
		if i, named := slices.BinarySearch(names, s.File); named && files[i] != nil {
			bank.clips[id] = files[i].slice(s)
		}
	}
	return bank, slices.DeleteFunc(problems, func(err error) bool { return err == nil })
}

// loadClip decodes one file and counts it in held. It may return a clip with a problem.
func loadClip(ctx context.Context, name string, read func(string) ([]byte, error), held *atomic.Int64) (*clip, error) {
	problem := func(err error) error {
		if errors.As(err, &charts.Problem{}) {
			return err
		}
		return charts.Problem{File: name, Message: "key sound: " + err.Error()}
	}
	data, err := read(name)
	if err != nil {
		return nil, problem(err)
	}
	d, err := codec.Open(data)
	if err != nil {
		return nil, problem(err)
	}
	// The stated length is only a hint, since a damaged file may claim an hour.
	c := &clip{sampleRate: d.SampleRate, frames: make([]codec.Frame, 0, min(d.Frames, 16*len(data)))}
	var chunk [chunkFrames]codec.Frame
	for err == nil && ctx.Err() == nil {
		var n int
		n, err = d.Read(chunk[:])
		if held.Add(int64(n*bytesPerFrame)) > maxBankBytes {
			return nil, problem(fmt.Errorf("the decoded key sounds pass the limit of %d GiB", maxBankBytes>>30))
		}
		c.frames = append(c.frames, chunk[:n]...)
	}
	if err == nil || errors.Is(err, io.EOF) {
		return c, nil
	}
	return c, problem(err)
}

// slice returns the part of a file that s plays.
func (c *clip) slice(s charts.Sound) *clip {
	frame := func(t charts.Time) int {
		return int(min(max(t.Seconds(), 0), c.seconds())*float64(c.sampleRate) + 0.5)
	}
	from, to := frame(s.Start), len(c.frames)
	if s.Length > 0 {
		to = max(frame(s.Start+s.Length), from)
	}
	return &clip{frames: c.frames[from:to], sampleRate: c.sampleRate, volume: level(s.Volume)}
}

// level makes a user's volume safe to multiply by.
func level(volume float64) float32 {
	if volume > 0 {
		return float32(min(volume, 4))
	}
	return 0
}

// clip returns the sound that id names, or nil.
func (b *Bank) clip(id charts.SoundID) *clip {
	if b == nil || id < 1 || int(id) > len(b.clips) {
		return nil
	}
	return b.clips[id-1]
}

// Has reports whether id names a sound that was read.
func (b *Bank) Has(id charts.SoundID) bool { return b.clip(id) != nil }

// sampleRate returns the rate at which most of the sounds were recorded, or 0.
func (b *Bank) sampleRate() (commonest int) {
	if b == nil {
		return 0
	}
	counts := map[int]int{}
	for _, c := range b.clips {
		if c != nil {
			if counts[c.sampleRate]++; counts[c.sampleRate] > counts[commonest] {
				commonest = c.sampleRate
			}
		}
	}
	return commonest
}

// stretchFor prepares the sounds of notes at a rate, in order, so that a long one that
// the player sets off keeps step with the music.
func (b *Bank) stretchFor(notes []charts.TimedNote, rate float64, stop <-chan struct{}) {
	seen, bytes := map[*clip]bool{}, 0.0
	for _, n := range notes {
		c := b.clip(n.Sound)
		if c == nil || seen[c] || c.seconds() < shortestStretched {
			continue
		}
		seen[c] = true
		if bytes += float64(len(c.frames)*bytesPerFrame) / rate; bytes > maxStretchedBytes {
			return
		}
		if ready := c.stretched.Load(); ready == nil || ready.rate != rate {
			stretched := c.stretch(rate, stop)
			if stretched == nil {
				return
			}
			c.stretched.Store(stretched)
		}
	}
}
