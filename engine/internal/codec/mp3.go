package codec

import (
	"errors"
	"fmt"
	"io"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/mp3"
)

const (
	// decoderDelay is how many samples late every Layer III decoder is.
	decoderDelay = 529
	// After a seek, decoding starts far enough back to fill the reservoir, and then
	// some frames more, over which the filters settle.
	fullReservoir, settlingFrames = 511, 3
)

// mp3Stream trims an MP3 gaplessly, seeks exactly, and keeps time across a damaged
// frame. It does so by choosing the frames that beep's decoder is fed.
type mp3Stream struct {
	frames     []mp3Frame
	start, end int // the samples to keep, counted from the first frame
	at         int

	next    int           // the frame that decoder gives next
	decoder beep.Streamer // nil after a seek or a damaged frame
	decoded [][2]float64  // the frame before next
}

func openMP3(data []byte) (*Decoder, error) {
	frames, cutOff := splitMP3(data)
	if len(frames) < 2 {
		return nil, errors.New("this is not audio that can be read: " + advice)
	}
	first := frames[0]
	if first.version() == mpeg25 {
		return nil, fmt.Errorf("an MP3 at %d Hz cannot be read: convert it to ogg, wav or flac", first.sampleRate())
	}
	info, tagged := first.info()
	if tagged {
		frames = frames[1:]
	}
	s := &mp3Stream{frames: frames, end: len(frames) * first.samples(), decoded: make([][2]float64, first.samples())}
	cutOff = cutOff || len(frames) < info.frames-1
	if info.gapless {
		s.start = min(info.delay+decoderDelay, s.end)
		if len(frames) == info.frames {
			s.end = max(s.end-max(info.padding-decoderDelay, 0), s.start)
		}
	}
	return &Decoder{SampleRate: first.sampleRate(), Frames: s.end - s.start, stream: s, seek: s.seek, cutOff: cutOff}, s.seek(0)
}

func (s *mp3Stream) seek(frame int) error {
	s.at, s.decoder = s.start+frame, nil
	s.next = max(min(s.at/len(s.decoded), len(s.frames))-settlingFrames, 0)
	for held := 0; s.next > 0 && held < fullReservoir; {
		s.next--
		held += len(s.frames[s.next]) - s.frames[s.next].payloadAt()
	}
	return nil
}

// Stream implements beep.Streamer.
func (s *mp3Stream) Stream(out [][2]float64) (n int, ok bool) {
	if s.at >= s.end {
		return 0, false
	}
	for ; s.next <= s.at/len(s.decoded); s.next++ {
		if err := s.decodeNext(); err != nil {
			clear(s.decoded)
			s.decoder = nil
		}
	}
	n = copy(out[:min(len(out), s.end-s.at)], s.decoded[s.at%len(s.decoded):])
	s.at += n
	return n, true
}

func (s *mp3Stream) decodeNext() (err error) {
	defer survive(&err)
	if s.decoder == nil {
		if s.decoder, _, err = mp3.Decode(io.NopCloser(&mp3Feed{frames: s.frames[s.next:]})); err != nil {
			return err
		}
	}
	if n, _ := s.decoder.Stream(s.decoded); n < len(s.decoded) {
		return io.ErrUnexpectedEOF
	}
	return nil
}

// Err implements beep.Streamer.
func (s *mp3Stream) Err() error { return nil }

// mp3Feed gives frames to the decoder, and silences those whose sound starts in a
// frame that it was not given.
type mp3Feed struct {
	frames    []mp3Frame
	reservoir int // bytes that the decoder holds
	frame     mp3Frame
	read      int
}

func (f *mp3Feed) Read(p []byte) (int, error) {
	if f.read == len(f.frame) {
		if len(f.frames) == 0 {
			return 0, io.EOF
		}
		f.frame, f.frames, f.read = append(f.frame[:0], f.frames[0]...), f.frames[1:], 0
		f.frame[3] &^= 3 // emphasis, which the decoder ignores unless it is invalid
		if f.frame.reach() > f.reservoir {
			f.frame.silence(f.reservoir)
		}
		f.reservoir = f.frame.reach() + len(f.frame) - f.frame.payloadAt()
	}
	n := copy(p, f.frame[f.read:])
	f.read += n
	return n, nil
}
