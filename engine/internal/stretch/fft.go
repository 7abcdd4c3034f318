package stretch

import (
	"math"
	"math/cmplx"
)

// fft is a radix-4 Stockham transform of one size, a power of two. Transforms are most
// of the stretcher's work, and this one takes both channels at once, as the real and
// imaginary parts, several times faster than gonum takes them.
type fft struct {
	values, spare []complex128
	twiddles      []complex128
}

func newFFT(size int) *fft {
	f := &fft{make([]complex128, size), make([]complex128, size), make([]complex128, size*3/4)}
	for k := range f.twiddles {
		f.twiddles[k] = cmplx.Rect(1, -2*math.Pi*float64(k)/float64(size))
	}
	return f
}

// transform replaces f.values with their spectrum. Done twice, it gives them back
// times their number, and reversed about index 0.
func (f *fft) transform() {
	quarter, stride := len(f.values)/4, 1
	for ; stride <= quarter; stride *= 4 {
		in0, in1 := f.values[:quarter], f.values[quarter:][:quarter]
		in2, in3 := f.values[2*quarter:][:quarter], f.values[3*quarter:][:quarter]
		out := f.spare
		for start := 0; start < quarter; start += stride {
			w1, w2, w3 := f.twiddles[start], f.twiddles[2*start], f.twiddles[3*start]
			for i := start; i < start+stride; i++ {
				a, b, c, d := in0[i], in1[i], in2[i], in3[i]
				even, odd, left := a+c, b+d, a-c
				right := complex(imag(b)-imag(d), real(d)-real(b))
				at := 3*start + i
				out[at], out[at+stride] = even+odd, (left+right)*w1
				out[at+2*stride], out[at+3*stride] = (even-odd)*w2, (left-right)*w3
			}
		}
		f.values, f.spare = f.spare, f.values
	}
	if stride < len(f.values) {
		low, high := f.values[:stride], f.values[stride:][:stride]
		for i := range low {
			low[i], high[i] = low[i]+high[i], low[i]-high[i]
		}
	}
}

// split parts the spectrum of a stereo signal into those of its channels, doubled.
func (f *fft) split(into spectrum) {
	for k := range into[0] {
		z, mirror := f.values[k], f.values[-k&(len(f.values)-1)]
		into[0][k] = complex(real(z)+real(mirror), imag(z)-imag(mirror))
		into[1][k] = complex(imag(z)+imag(mirror), real(mirror)-real(z))
	}
}

// join undoes split, with each bin turned, and reverses the result so that one more
// transform gives the signal.
func (f *fft) join(from spectrum, turn []complex128) {
	for k := range turn {
		l, r := from[0][k]*turn[k], from[1][k]*turn[k]
		if k == 0 || k == len(turn)-1 {
			l, r = complex(real(l), 0), complex(real(r), 0)
		}
		f.values[k] = complex(real(l)+imag(r), real(r)-imag(l))
		f.values[-k&(len(f.values)-1)] = complex(real(l)-imag(r), real(r)+imag(l))
	}
}
