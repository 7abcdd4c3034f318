package audio

import (
	"encoding/binary"
	"fmt"
	"math"

	"woodshed/charts"
	"woodshed/engine/audio/internal/codec"
)

// maxWAVBytes is well inside the 4 GiB that a WAV file's header can state.
const maxWAVBytes = 2 << 30

// WAV renders the song times [from, to) as a 16-bit stereo WAV file at the program's
// SampleRate. progress, which may be nil, is told the part that is done.
func (p *Program) WAV(from, to charts.Time, progress func(done float64)) ([]byte, error) {
	if err := p.Rate.Check(); err != nil {
		return nil, err
	}
	sampleRate := p.SampleRate()
	frames := int(math.Round(p.Rate.Real(max(to-from, 0)).Seconds() * float64(sampleRate)))
	if frames > maxWAVBytes/bytesPerFrame {
		return nil, fmt.Errorf("the result would pass the limit of %d GiB: render a shorter section", maxWAVBytes>>30)
	}
	file := wavHeader(frames, sampleRate)
	renderer, limiter := newRenderer(p, from, newKit(sampleRate), nil), newLimiter(sampleRate)
	var chunk [chunkFrames]Frame
	var rounded [chunkFrames]codec.Frame
	for done := 0; done < frames; done += chunkFrames {
		renderer.read(chunk[:])
		limiter.apply(chunk[:])
		quantise(rounded[:], chunk[:])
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
	le, size := binary.LittleEndian, frames*bytesPerFrame
	file := append(make([]byte, 0, headerSize+size), "RIFF"...)
	file = append(le.AppendUint32(file, uint32(headerSize-8+size)), "WAVEfmt "...)
	file = le.AppendUint16(le.AppendUint16(le.AppendUint32(file, formatSize), pcm), channels)
	file = le.AppendUint32(le.AppendUint32(file, uint32(sampleRate)), uint32(sampleRate*bytesPerFrame))
	file = append(le.AppendUint16(le.AppendUint16(file, bytesPerFrame), bits), "data"...)
	return le.AppendUint32(file, uint32(size))
}
