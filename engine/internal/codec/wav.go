package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The encodings of a WAV file, by their format tags.
const (
	tagPCM        = 0x01
	tagMicrosoft  = 0x02 // ADPCM
	tagFloat      = 0x03
	tagALaw       = 0x06
	tagMuLaw      = 0x07
	tagIMA        = 0x11 // ADPCM
	tagMP3        = 0x55
	tagExtensible = 0xfffe
)

var le = binary.LittleEndian

// wavStream decodes a data chunk block by block. A block of PCM is one frame.
type wavStream struct {
	data                []byte
	channels            int
	blockSize, perBlock int
	decode              func(samples []float64, block []byte) []float64 // appends, interleaved

	next    int // the offset of the next block
	block   []float64
	pending []float64 // what is left of block
}

// openWAV reads the chunks that follow the RIFF header.
func openWAV(chunks []byte) (*Decoder, error) {
	var format []byte
	for len(chunks) >= 8 {
		name, size, rest := string(chunks[:4]), int64(le.Uint32(chunks[4:])), chunks[8:]
		body := rest[:min(size, int64(len(rest)))]
		switch name {
		case "fmt ":
			format = body
		case "data":
			// A program that writes to a pipe cannot go back to fill in the size.
			if size == 0 || size >= 0x7fff0000 {
				return openWAVData(format, rest, false)
			}
			return openWAVData(format, body, size > int64(len(rest)))
		}
		chunks = rest[len(body):]
		if size%2 == 1 && len(chunks) > 0 && chunks[0] == 0 { // some writers forget the pad
			chunks = chunks[1:]
		}
	}
	return nil, errors.New("the WAV file has no data chunk: it is cut off or damaged")
}

func openWAVData(format, data []byte, cutOff bool) (*Decoder, error) {
	if len(format) < 16 {
		return nil, errors.New("the WAV file does not say how it is encoded: its fmt chunk is missing")
	}
	tag, bits := le.Uint16(format), int(le.Uint16(format[14:]))
	if tag == tagExtensible && len(format) >= 26 {
		tag = le.Uint16(format[24:])
	}
	s := &wavStream{data: data, channels: int(le.Uint16(format[2:])), blockSize: int(le.Uint16(format[12:]))}
	if s.channels < 1 || s.channels > 32 {
		return nil, fmt.Errorf("the WAV file claims %d channels", s.channels)
	}
	switch tag {
	case tagMP3:
		return openMP3(data)
	case tagMicrosoft:
		s.decode = func(samples []float64, block []byte) []float64 { return microsoftBlock(samples, block, s.channels) }
	case tagIMA:
		s.decode = func(samples []float64, block []byte) []float64 { return imaBlock(samples, block, s.channels) }
	default:
		width := (bits + 7) / 8
		if stated := s.blockSize / s.channels; stated > width && stated <= 4 && bits > 16 {
			width = stated // 24 bits in four bytes
		}
		sample := sampleReader(tag, width)
		if sample == nil {
			return nil, fmt.Errorf("the WAV file's encoding (format %#x, %d bits) cannot be read: %s", tag, bits, advice)
		}
		s.blockSize = width * s.channels
		s.decode = func(samples []float64, block []byte) []float64 {
			for ; len(block) >= width; block = block[width:] {
				samples = append(samples, sample(block))
			}
			return samples
		}
	}
	if s.perBlock = s.framesIn(s.blockSize); s.perBlock == 0 {
		return nil, fmt.Errorf("the WAV file claims blocks of %d bytes, which is too few", s.blockSize)
	}
	frames := len(data)/s.blockSize*s.perBlock + s.framesIn(len(data)%s.blockSize)
	return &Decoder{SampleRate: int(le.Uint32(format[4:])), Frames: frames, stream: s, seek: s.seek, cutOff: cutOff}, nil
}

func (s *wavStream) framesIn(size int) int {
	return len(s.decode(nil, make([]byte, size))) / s.channels
}

// sampleReader returns the reader of one sample, or nil for an unknown encoding.
func sampleReader(tag uint16, width int) func([]byte) float64 {
	switch {
	case tag == tagPCM && width == 1:
		return func(b []byte) float64 { return float64(b[0])/(1<<7) - 1 }
	case tag == tagPCM && width == 2:
		return signed16
	case tag == tagPCM && width == 3:
		return func(b []byte) float64 { return signed16(b[1:]) + float64(b[0])/(1<<23) }
	case tag == tagPCM && width == 4:
		return func(b []byte) float64 { return float64(int32(le.Uint32(b))) / (1 << 31) }
	case tag == tagFloat && width == 4:
		return func(b []byte) float64 { return float64(math.Float32frombits(le.Uint32(b))) }
	case tag == tagFloat && width == 8:
		return func(b []byte) float64 { return math.Float64frombits(le.Uint64(b)) }
	case tag == tagALaw && width == 1:
		return aLaw
	case tag == tagMuLaw && width == 1:
		return muLaw
	}
	return nil
}

func signed16(b []byte) float64 { return float64(int16(le.Uint16(b))) / (1 << 15) }

// aLaw and muLaw expand the two companded encodings of ITU-T G.711.
func aLaw(b []byte) float64 {
	code := int(b[0] ^ 0x55)
	size := code&15<<4 + 8
	if exponent := code >> 4 & 7; exponent > 0 {
		size = (size + 256) << (exponent - 1)
	}
	return float64(size*(code>>7*2-1)) / (1 << 15)
}

func muLaw(b []byte) float64 {
	const bias = 132
	code := int(^b[0])
	size := (code&15<<3+bias)<<(code>>4&7) - bias
	return float64(size*(1-code>>7*2)) / (1 << 15)
}

func (s *wavStream) seek(frame int) error {
	s.next, s.pending = frame/s.perBlock*s.blockSize, nil
	if s.refill() {
		s.pending = s.pending[min(frame%s.perBlock*s.channels, len(s.pending)):]
	}
	return nil
}

func (s *wavStream) refill() bool {
	if s.next >= len(s.data) {
		return false
	}
	s.block = s.decode(s.block[:0], s.data[s.next:min(s.next+s.blockSize, len(s.data))])
	s.pending = s.block
	s.next += s.blockSize
	return len(s.pending) >= s.channels
}

// Stream implements beep.Streamer. Of surround sound it keeps the front three channels.
func (s *wavStream) Stream(out [][2]float64) (n int, ok bool) {
	for ; n < len(out) && (len(s.pending) >= s.channels || s.refill()); n++ {
		left, right := s.pending[0], s.pending[min(1, s.channels-1)]
		if s.channels == 3 || s.channels > 4 {
			centre := s.pending[2] * math.Sqrt2 / 2
			left, right = left+centre, right+centre
		}
		out[n] = [2]float64{left, right}
		s.pending = s.pending[s.channels:]
	}
	return n, n > 0
}

// Err implements beep.Streamer.
func (s *wavStream) Err() error { return nil }
