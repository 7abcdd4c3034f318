package audio

import (
	"math"
	"sync/atomic"

	"woodshed/engine/audio/internal/codec"
	"woodshed/engine/audio/internal/stretch"
)

// Frame is one sample of each of the left and right channels. Full scale is 1.
type Frame = [2]float32

// fadeSeconds is how long a sound takes to fade when it is cut short.
const fadeSeconds = 0.004

// clip is a short sound that is wholly in memory. Only its stretched copy changes.
type clip struct {
	frames     []codec.Frame
	sampleRate int
	volume     float32
	stretched  atomic.Pointer[stretchedClip]
}

// stretchedClip is a clip at another rate and its own pitch.
type stretchedClip struct {
	clip
	rate float64
}

func (c *clip) seconds() float64 { return float64(len(c.frames)) / float64(c.sampleRate) }

// add mixes the clip into dst from its frame at on, moving by step frames each time.
// The sound fades out over fade frames from its frame cut.
func (c *clip) add(dst []Frame, at, step float64, gain float32, cut, fade float64) {
	gain *= c.volume * fromPCM
	end := min(float64(len(c.frames)), cut+fade)
	first := max(int(math.Ceil(-at/step)), 0)
	for i := first; i < len(dst); i++ {
		position := at + float64(i)*step
		if position >= end {
			return
		}
		level := gain
		if position > cut {
			level *= float32(1 - (position-cut)/fade)
		}
		left, right := c.at(position)
		dst[i][0] += left * level
		dst[i][1] += right * level
	}
}

// at interpolates between frames along a Catmull-Rom spline.
func (c *clip) at(position float64) (left, right float32) {
	i := int(position)
	t := float32(position - float64(i))
	if t == 0 || i == 0 || i+2 >= len(c.frames) {
		return float32(c.frames[i][0]), float32(c.frames[i][1])
	}
	f := c.frames[i-1 : i+3]
	w0, w2, w3 := t*(t*(1-t/2)-0.5), t*(0.5+t*(2-1.5*t)), t*t*(t-1)/2
	w1 := 1 - w0 - w2 - w3
	return w0*float32(f[0][0]) + w1*float32(f[1][0]) + w2*float32(f[2][0]) + w3*float32(f[3][0]),
		w0*float32(f[0][1]) + w1*float32(f[1][1]) + w2*float32(f[2][1]) + w3*float32(f[3][1])
}

// stretch returns the clip at a rate, or nil if stop is closed first.
func (c *clip) stretch(rate float64, stop <-chan struct{}) *stretchedClip {
	const headroom = 2 // turning phases raises peaks
	s := &stretchedClip{rate: rate}
	s.frames, s.sampleRate, s.volume = make([]codec.Frame, int(float64(len(c.frames))/rate)), c.sampleRate, headroom
	stretcher := stretch.New(func(dst []Frame, at int) {
		c.add(dst, float64(at), 1, 1.0/headroom, math.Inf(1), 0)
	}, c.sampleRate, rate)
	var chunk [chunkFrames]Frame
	for rest := s.frames; len(rest) > 0; rest = rest[min(len(rest), len(chunk)):] {
		if closed(stop) {
			return nil
		}
		stretcher.Read(chunk[:])
		quantise(rest, chunk[:])
	}
	return s
}

// quantise rounds as many frames as both slices hold.
func quantise(dst []codec.Frame, src []Frame) {
	for i := range min(len(dst), len(src)) {
		dst[i] = codec.Frame{codec.Quantise(float64(src[i][0])), codec.Quantise(float64(src[i][1]))}
	}
}

func closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
