package sampler

import (
	"math"
	"math/rand/v2"
	"sync"

	"woodshed/engine/internal/codec"
)

// Kit holds the sounds that Woodshed makes itself. Each starts at full strength, so
// that its attack lies on its first sample.
type Kit struct {
	Tick, Hit, Beat, Bar, Kick, Snare, Hat *Clip
}

// DeviceRate is the frames a second at which every device is driven.
const DeviceRate = 48000

// deviceKit is made once, because every stream needs it as it starts.
var deviceKit = sync.OnceValue(func() *Kit { return synthesise(DeviceRate) })

// KitAt returns the sounds at a sample rate.
func KitAt(sampleRate int) *Kit {
	if sampleRate == DeviceRate {
		return deviceKit()
	}
	return synthesise(sampleRate)
}

func synthesise(sampleRate int) *Kit {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func() float64 { return random.Float64()*2 - 1 }
	ring := func(hertz, t float64) float64 { return math.Cos(2 * math.Pi * hertz * t) }
	strike := func(seconds, loudness float64, wave func(t float64) float64) *Clip {
		c := &Clip{frames: make([]codec.Frame, int(seconds*float64(sampleRate))), sampleRate: sampleRate, volume: 1}
		for i := range c.frames {
			gone := float64(i) / float64(len(c.frames))
			v := codec.Quantise(loudness * math.Exp(-4*gone) * (1 - gone) * wave(gone*seconds))
			c.frames[i] = codec.Frame{v, v}
		}
		return c
	}
	return &Kit{
		Tick: strike(0.012, 0.8, func(t float64) float64 { return 0.6*ring(2600, t) + 0.4*ring(4100, t) }),
		Hit:  strike(0.04, 0.6, func(t float64) float64 { return 0.5*ring(620, t) + 0.3*ring(1730, t) + 0.2*noise() }),
		Beat: strike(0.04, 0.6, func(t float64) float64 { return ring(1047, t) }),
		Bar:  strike(0.06, 0.8, func(t float64) float64 { return ring(1568, t) }),
		Kick: strike(0.25, 0.6, func(t float64) float64 {
			return 0.85*math.Sin(2*math.Pi*(52*t+2.5*(1-math.Exp(-50*t)))) + 0.15*noise()*math.Exp(-400*t)
		}),
		Snare: strike(0.16, 0.45, func(t float64) float64 { return 0.4*ring(190, t) + 0.6*noise() }),
		Hat: strike(0.04, 0.16, func(t float64) float64 {
			return 0.4*noise() + 0.3*ring(7900, t)*ring(1370, t) + 0.3*ring(9300, t)*ring(530, t)
		}),
	}
}
