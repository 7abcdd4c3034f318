package stretch

import (
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"
)

func TestTheTransformAgreesWithGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := 64; size <= 8192; size *= 2 {
		f := newFFT(size)
		for i := range f.values {
			f.values[i] = complex(random.NormFloat64(), random.NormFloat64())
		}
		want := fourier.NewCmplxFFT(size).Coefficients(nil, f.values)
		f.transform()
		for k, z := range f.values {
			if cmplx.Abs(z-want[k]) > 1e-9 {
				t.Fatalf("bin %d of %d is %v, want %v", k, size, z, want[k])
			}
		}
	}
}
