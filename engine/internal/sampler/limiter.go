package sampler

// Limiter turns down a mix that would clip, at once, and lets go over about 80 ms. It
// adds no delay, and leaves a mix that fits untouched.
type Limiter struct {
	excess  float32 // how far the recent peak is over full scale
	release float32
}

// NewLimiter returns a limiter for sound at a sample rate.
func NewLimiter(sampleRate int) Limiter {
	return Limiter{release: 1 - 1/(0.08*float32(sampleRate))}
}

// Apply limits the next frames, in place.
func (l *Limiter) Apply(frames []Frame) {
	for i := range frames {
		f := &frames[i]
		l.excess *= l.release
		for _, v := range f {
			if ceiling := 1 + l.excess; v > ceiling {
				l.excess = v - 1
			} else if v < -ceiling {
				l.excess = -v - 1
			}
		}
		if l.excess < 1e-6 {
			l.excess = 0
			continue
		}
		f[0] /= 1 + l.excess
		f[1] /= 1 + l.excess
	}
}
