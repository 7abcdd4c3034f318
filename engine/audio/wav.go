package audio

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"

	"woodshed/charts"
	"woodshed/engine/internal/codec"
	"woodshed/engine/internal/sampler"
)

// maxWAVBytes is well inside the 4 GiB that a WAV file's header can state.
const maxWAVBytes = 2 << 30

// WAV renders the song times [from, to) as a 16-bit stereo WAV file at the sample rate
// of the program's track, or else of its key sounds, or else at 44.1 kHz. progress,
// which may be nil, is told the part that is done.
func (p *Program) WAV(from, to charts.Time, progress func(done float64)) ([]byte, error) {
	if err := p.Rate.Check(); err != nil {
		return nil, err
	}
	sampleRate := p.sampleRate()
	frames := int(math.Round(p.Rate.Real(max(to-from, 0)).Seconds() * float64(sampleRate)))
	if frames > maxWAVBytes/codec.FrameBytes {
		return nil, fmt.Errorf("the result would pass the limit of %d GiB: render a shorter section", maxWAVBytes>>30)
	}
	file := wavHeader(frames, sampleRate)
	renderer, limiter := NewRenderer(context.Background(), p, from, sampleRate), sampler.NewLimiter(sampleRate)
	const chunkFrames = 512
	var chunk [chunkFrames]Frame
	var rounded [chunkFrames]codec.Frame
	for done := 0; done < frames; done += chunkFrames {
		renderer.Read(chunk[:])
		limiter.Apply(chunk[:])
		codec.QuantiseFrames(rounded[:], chunk[:])
		for _, f := range rounded[:min(chunkFrames, frames-done)] {
			file = append(file, byte(f[0]), byte(f[0]>>8), byte(f[1]), byte(f[1]>>8))
		}
		if progress != nil {
			progress(float64(done) / float64(frames))
		}
	}
	return file, nil
}

// wavHeader returns the start of a file, with room for its frames.
func wavHeader(frames, sampleRate int) []byte {
	const headerSize, formatSize, pcm, channels, bits = 44, 16, 1, 2, 16
	le, size := binary.LittleEndian, frames*codec.FrameBytes
	file := append(make([]byte, 0, headerSize+size), "RIFF"...)
	file = append(le.AppendUint32(file, uint32(headerSize-8+size)), "WAVEfmt "...)
	file = le.AppendUint16(le.AppendUint16(le.AppendUint32(file, formatSize), pcm), channels)
	file = le.AppendUint32(le.AppendUint32(file, uint32(sampleRate)), uint32(sampleRate*codec.FrameBytes))
	file = append(le.AppendUint16(le.AppendUint16(file, codec.FrameBytes), bits), "data"...)
	return le.AppendUint32(file, uint32(size))
}
