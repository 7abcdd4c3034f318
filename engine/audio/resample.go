package audio

import (
	"math"

	"woodshed/engine/internal/codec"
)

const (
	sincLobes  = 16  // on each side of the kernel's centre
	sincPhases = 256 // kernels for one frame; those between are interpolated
)

// resampler reads a track at another sample rate, through a windowed sinc.
type resampler struct {
	track  *Track
	step   float64 // frames of the track to one of the result
	taps   int
	kernel []float32 // taps for each phase, and for the first again one frame on
	input  []Frame
}

func newResampler(track *Track, step float64) *resampler {
	r := &resampler{track: track, step: step}
	if step == 1 {
		return r
	}
	cutoff := 0.94 / max(step, 1)
	half := int(math.Ceil(sincLobes * max(step, 1)))
	r.taps = 2 * half
	r.kernel = make([]float32, 0, (sincPhases+1)*r.taps)
	for phase := range sincPhases + 1 {
		for tap := range r.taps {
			x := float64(tap-half+1) - float64(phase)/sincPhases
			cos := math.Cos(math.Pi * x / float64(half))
			weight := cutoff * (0.34 + 0.5*cos + 0.16*cos*cos) // Blackman's window
			if angle := math.Pi * cutoff * x; angle != 0 {
				weight *= math.Sin(angle) / angle
			}
			r.kernel = append(r.kernel, float32(weight))
		}
	}
	return r
}

// add mixes the track into dst, from frame at of the track on. It waits for frames
// that are not yet decoded, until stop is closed.
func (r *resampler) add(dst []Frame, at float64, gain float32, stop <-chan struct{}) {
	if r.step == 1 {
		r.mix(dst, int(math.Round(at)), gain, stop)
		return
	}
	first := math.Floor(at)
	r.input = append(r.input[:0], make([]Frame, int(float64(len(dst))*r.step)+r.taps+2)...)
	r.mix(r.input, int(first)-r.taps/2+1, gain, stop)
	for i := range dst {
		position := (at - first + float64(i)*r.step) * sincPhases
		phase := int(position)
		between := float32(position - float64(phase))
		input := r.input[phase/sincPhases:][:r.taps]
		lower := r.kernel[phase%sincPhases*r.taps:][:len(input)]
		upper := r.kernel[(phase%sincPhases+1)*r.taps:][:len(input)]
		var left, right float32
		for tap := range input {
			weight := lower[tap] + (upper[tap]-lower[tap])*between
			left += input[tap][0] * weight
			right += input[tap][1] * weight
		}
		dst[i][0] += left
		dst[i][1] += right
	}
}

func (r *resampler) mix(dst []Frame, at int, gain float32, stop <-chan struct{}) {
	r.track.await(at, len(dst), stop)
	gain *= codec.Scale
	r.track.visit(at, len(dst), func(offset int, frames []codec.Frame) {
		for i, f := range frames {
			dst[offset+i][0] += float32(f[0]) * gain
			dst[offset+i][1] += float32(f[1]) * gain
		}
	})
}
