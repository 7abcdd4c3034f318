package audio

import (
	"math"
	"sync"
	"sync/atomic"

	"woodshed/charts"
	"woodshed/engine/internal/ring"
)

// Mixer adds up streams and sounds for a device, at SampleRate. The device's callback
// calls Fill, and one other goroutine, the owner, calls the rest.
type Mixer struct {
	frame    atomic.Int64
	streams  [8]atomic.Pointer[Stream]
	requests ring.Ring[voice] // one with no clip hushes the rest
	dropped  int
	ahead    int64
	kit      *kit
	closing  chan struct{}
	feeders  sync.WaitGroup

	// Only Fill touches these.
	voices  []voice // oldest first
	limiter limiter
}

// voice is a sound that was set off by a key.
type voice struct {
	clip          *clip
	at, step, cut float64 // in the clip's frames
	gain          float32
}

func (v *voice) fading() bool { return v.cut <= v.at }

// NewMixer returns a mixer for a device that buffers the given number of frames.
func NewMixer(buffer int) *Mixer {
	return &Mixer{
		ahead: int64(min(buffer+aheadFrames, streamFrames-chunkFrames)),
		kit:   newKit(SampleRate), closing: make(chan struct{}),
		voices: make([]voice, 0, 2*maxVoices), limiter: newLimiter(SampleRate),
	}
}

// Close stops the goroutines that render streams, and waits for them.
func (m *Mixer) Close() {
	close(m.closing)
	m.feeders.Wait()
}

// Frame returns how many frames have been filled. Any goroutine may call it.
func (m *Mixer) Frame() int64 { return m.frame.Load() }

// Waiting returns how many sounds wait for the callback.
func (m *Mixer) Waiting() int { return m.requests.Len() }

// Dropped returns how many sounds were lost because too many were waiting.
func (m *Mixer) Dropped() int { return m.dropped }

// Play starts p, such that song time from sounds on the given frame.
func (m *Mixer) Play(p *Program, from charts.Time, frame int64) *Stream {
	s := &Stream{start: frame}
	s.program.Store(p)
	s.end.Store(never)
	m.spareSlot().Store(s)

	fed := make(chan struct{})
	m.feeders.Go(func() {
		defer close(fed)
		s.feed(m, from)
	})
	if p.Bank != nil && p.stretches() {
		m.feeders.Go(func() { p.Bank.stretchFor(p.Played, float64(p.Rate), fed) })
	}
	return s
}

// spareSlot returns an empty slot, or else that of the stream that ends first.
func (m *Mixer) spareSlot() *atomic.Pointer[Stream] {
	var spare *atomic.Pointer[Stream]
	soonest := int64(math.MaxInt64)
	for i := range m.streams {
		s := m.streams[i].Load()
		if s == nil {
			return &m.streams[i]
		}
		if end := s.end.Load(); end < soonest {
			spare, soonest = &m.streams[i], end
		}
	}
	return spare
}

// Strike sounds a key as soon as it can: the key sound id of p's bank, at p's rate,
// or the hit sound if there is no such key sound.
func (m *Mixer) Strike(p *Program, id charts.SoundID) {
	c, volume, speed := p.Bank.clip(id), p.Volumes.Keys, 1.0
	if c == nil {
		c, volume = m.kit.hit, p.Volumes.Hits
	} else if p.ShiftPitch {
		speed = float64(p.Rate)
	} else if s := c.stretched.Load(); s != nil && s.rate == float64(p.Rate) {
		c = &s.clip
	}
	if volume > 0 {
		m.request(voice{clip: c, step: speed * float64(c.sampleRate) / SampleRate, cut: math.Inf(1), gain: level(volume)})
	}
}

// Hush fades out every sound that Strike has started.
func (m *Mixer) Hush() { m.request(voice{}) }

func (m *Mixer) request(v voice) {
	if !m.requests.Push(v) {
		m.dropped++
	}
}

// Fill overwrites out with the next frames. It neither allocates nor waits.
func (m *Mixer) Fill(out []Frame) {
	clear(out)
	frame := m.frame.Load()
	for i := range m.streams {
		if s := m.streams[i].Load(); s != nil && s.over(frame) {
			m.streams[i].CompareAndSwap(s, nil)
		} else if s != nil {
			s.add(out, frame)
		}
	}
	for v, ok := m.requests.Pop(); ok; v, ok = m.requests.Pop() {
		m.start(v)
	}
	kept := m.voices[:0]
	for _, v := range m.voices {
		fade := float64(fadeFrames) * v.step
		v.clip.add(out, v.at, v.step, v.gain, v.cut, fade)
		if v.at += float64(len(out)) * v.step; v.at < min(float64(len(v.clip.frames)), v.cut+fade) {
			kept = append(kept, v)
		}
	}
	clear(m.voices[len(kept):])
	m.voices = kept
	m.limiter.apply(out)
	m.frame.Store(frame + int64(len(out)))
}

// start adds a voice, by the same rules as Program.placeKeySounds.
func (m *Mixer) start(next voice) {
	ringing := 0
	for i := len(m.voices) - 1; i >= 0; i-- {
		switch v := &m.voices[i]; {
		case v.fading():
		case v.clip == next.clip && v.at == 0:
			v.gain = max(v.gain, next.gain)
			return
		case next.clip == nil, v.clip == next.clip, ringing == maxVoices-1:
			v.cut = v.at
		default:
			ringing++
		}
	}
	if next.clip == nil {
		return
	}
	if len(m.voices) == cap(m.voices) {
		m.voices = m.voices[:copy(m.voices, m.voices[1:])]
	}
	m.voices = append(m.voices, next)
}
