// Package codec tells an audio file's format by its content and decodes it to
// 16-bit stereo, whatever state the file is in.
package codec

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/flac"
)

// Limits on what is decoded.
const (
	MaxMinutes    = 60
	minSampleRate = 1000
	maxSampleRate = 384_000
)

const advice = "convert it to ogg, mp3, wav or flac"

var (
	errCutOff  = errors.New("the file is cut off")
	errDamaged = errors.New("the audio is damaged")
	errTooLong = fmt.Errorf("the audio is longer than the limit of %d minutes", MaxMinutes)
)

// Frame is one sample of each of the left and right channels.
type Frame = [2]int16

const (
	// FrameBytes is the size of a Frame.
	FrameBytes = 4
	// Scale turns a Frame's samples into ones whose full scale is 1.
	Scale = 1.0 / (1 << 15)
)

// Decoder reads the frames of one file in order. It is for one goroutine.
type Decoder struct {
	SampleRate int
	Frames     int // as the file states it; 0 if it does not

	stream  beep.Streamer
	seek    func(frame int) error // nil if the format can only be read in order
	cutOff  bool
	at      int
	scratch [256][2]float64 // small, because a streamer that fails drops what it was filling
}

// Open reads the header of a file.
func Open(data []byte) (d *Decoder, err error) {
	defer survive(&err)
	if d, err = sniff(data); err != nil {
		return nil, err
	}
	if d.SampleRate < minSampleRate || d.SampleRate > maxSampleRate {
		return nil, fmt.Errorf("a sample rate of %d Hz is out of range: rates run from %d to %d Hz", d.SampleRate, minSampleRate, maxSampleRate)
	}
	if d.Frames = max(d.Frames, 0); d.Frames > d.MaxFrames() {
		return nil, errTooLong
	}
	return d, nil
}

func sniff(data []byte) (*Decoder, error) {
	if len(data) == 0 {
		return nil, errors.New("the audio file is empty")
	}
	data = skipID3(data)
	has := func(at int, text string) bool { return len(data) >= at && bytes.HasPrefix(data[at:], []byte(text)) }
	switch {
	case (has(0, "RIFF") || has(0, "RF64")) && has(8, "WAVE"):
		return openWAV(data[12:])
	case has(0, "OggS") && has(28, "OpusHead"):
		return nil, errors.New("the audio is Opus, which cannot be read: " + advice)
	case has(0, "OggS"):
		return openOgg(data)
	case has(0, "fLaC"):
		// With no Seek method in sight, the decoder skips pictures and tags unread.
		// The library parses a first block of any kind, and trusts the counts in it.
		if len(data) < 5 || data[4]&0x7f != 0 {
			return nil, errors.New("the flac file is damaged: it does not start with its stream information")
		}
		return fromBeep(flac.Decode(io.NopCloser(bytes.NewReader(data))))
	case has(4, "ftyp"):
		return nil, errors.New("the audio is MP4 (AAC), which cannot be read: " + advice)
	}
	return openMP3(data)
}

func fromBeep(s beep.StreamSeekCloser, format beep.Format, err error) (*Decoder, error) {
	if err != nil {
		return nil, fmt.Errorf("the audio's header is damaged (%w)", err)
	}
	return &Decoder{SampleRate: int(format.SampleRate), Frames: s.Len(), stream: s}, nil
}

// survive turns a decoder's panic, which damaged files cause, into an error.
func survive(err *error) {
	if recover() != nil {
		*err = errDamaged
	}
}

// MaxFrames returns the most frames that Read gives before it refuses to go on.
func (d *Decoder) MaxFrames() int { return MaxMinutes * 60 * d.SampleRate }

// MoveTo goes to a frame. A FLAC file cannot, and an Ogg file goes by the times that
// its pages state, which may be wrong.
func (d *Decoder) MoveTo(frame int) (err error) {
	defer survive(&err)
	switch {
	case frame == d.at:
		return nil
	case d.seek == nil:
		return errors.ErrUnsupported
	}
	d.at = frame
	return d.seek(frame)
}

// Read fills dst. It gives fewer frames only with an error: io.EOF at the end of a
// whole file, and otherwise what is wrong with it.
func (d *Decoder) Read(dst []Frame) (n int, err error) {
	n, err = d.read(dst)
	// Decoders trip over what follows the stated end of a whole file: a tag, or more
	// padding than one Vorbis packet holds.
	if errors.Is(err, errDamaged) && d.Frames > 0 && d.at >= d.Frames {
		return n, io.EOF
	}
	return n, err
}

func (d *Decoder) read(dst []Frame) (n int, err error) {
	defer survive(&err)
	for n < len(dst) {
		want := min(len(d.scratch), len(dst)-n)
		if d.at < d.Frames {
			want = min(want, d.Frames-d.at)
		}
		got, _ := d.stream.Stream(d.scratch[:want])
		if got == 0 {
			return n, d.end()
		}
		if d.at += got; d.at > d.MaxFrames() {
			return n, errTooLong
		}
		for _, f := range d.scratch[:got] {
			dst[n] = Frame{Quantise(f[0]), Quantise(f[1])}
			n++
		}
	}
	return n, nil
}

func (d *Decoder) end() error {
	switch err := d.stream.Err(); {
	case d.cutOff, errors.Is(err, io.ErrUnexpectedEOF):
		return errCutOff
	case err != nil:
		return fmt.Errorf("%w (%w)", errDamaged, err)
	case d.at < d.Frames-d.SampleRate/10: // encoders round the length that they state
		return errCutOff
	}
	return io.EOF
}

// Quantise rounds a sample in [-1, 1] to 16 bits. It clips, and NaN gives 0.
func Quantise(v float64) int16 {
	switch v *= 1 << 15; {
	case v >= math.MaxInt16:
		return math.MaxInt16
	case v >= math.MinInt16:
		return int16(int32(v+(1<<15+0.5)) - 1<<15)
	case v < math.MinInt16:
		return math.MinInt16
	}
	return 0
}

// QuantiseFrames rounds as many frames as both slices hold.
func QuantiseFrames(dst []Frame, src [][2]float32) {
	for i := range min(len(dst), len(src)) {
		dst[i] = Frame{Quantise(float64(src[i][0])), Quantise(float64(src[i][1]))}
	}
}

// skipID3 drops the tags at the start of a file. Taggers put them on any format.
func skipID3(data []byte) []byte {
	const header, hasFooter = 10, 0x10
	for len(data) >= header && bytes.HasPrefix(data, []byte("ID3")) {
		size := 0
		for _, b := range data[6:header] {
			size = size<<7 | int(b&0x7f)
		}
		if data[5]&hasFooter != 0 {
			size += header
		}
		data = data[min(header+size, len(data)):]
	}
	return data
}
