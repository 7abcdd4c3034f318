package codec

import (
	"bytes"
	"encoding/binary"
)

// mp3Frame is one frame of MPEG Layer III, or data that starts with one: a header,
// perhaps a checksum, side information, and a payload. The frame's own sound starts
// some way back in the payloads of earlier frames, which are called the reservoir.
type mp3Frame []byte

// The MPEG versions, as a header numbers them.
const (
	mpeg25 = 0
	mpeg2  = 2
	mpeg1  = 3
)

var (
	mpeg1Kilobits = [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	mpeg2Kilobits = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	sampleRates   = [4][4]int{mpeg25: {11025, 12000, 8000}, mpeg2: {22050, 24000, 16000}, mpeg1: {44100, 48000, 32000}}
)

func (f mp3Frame) version() int    { return int(f[1] >> 3 & 3) }
func (f mp3Frame) sampleRate() int { return sampleRates[f.version()][f[2]>>2&3] }
func (f mp3Frame) mono() bool      { return f[3]>>6 == 3 }

// samples returns how many samples of each channel the frame decodes to.
func (f mp3Frame) samples() int {
	if f.version() == mpeg1 {
		return 1152
	}
	return 576
}

// size returns the length that the header states, or 0 if there is no valid header.
func (f mp3Frame) size() int {
	const layer3 = 1
	if len(f) < 4 || f[0] != 0xff || f[1]>>5 != 7 || f[1]>>1&3 != layer3 || f.sampleRate() == 0 {
		return 0
	}
	kilobits := mpeg2Kilobits[f[2]>>4]
	if f.version() == mpeg1 {
		kilobits = mpeg1Kilobits[f[2]>>4]
	}
	size := f.samples()/8*kilobits*1000/f.sampleRate() + int(f[2]>>1&1)
	if size < f.payloadAt() {
		return 0
	}
	return size
}

func (f mp3Frame) sideAt() int { return 6 - 2*int(f[1]&1) }

func (f mp3Frame) payloadAt() int {
	switch {
	case f.version() == mpeg1 && !f.mono():
		return f.sideAt() + 32
	case f.version() != mpeg1 && f.mono():
		return f.sideAt() + 9
	}
	return f.sideAt() + 17
}

// reach returns how many bytes back in the reservoir the frame's sound starts.
func (f mp3Frame) reach() int {
	side := f[f.sideAt():]
	if f.version() == mpeg1 {
		return int(side[0])<<1 | int(side[1]>>7)
	}
	return int(side[0])
}

// silence makes the frame decode to nothing, while it hands on as much as it can of
// a reservoir of the given size.
func (f mp3Frame) silence(reservoir int) {
	side := f[f.sideAt():f.payloadAt()]
	clear(side)
	if f.version() == mpeg1 {
		binary.BigEndian.PutUint16(side, uint16(min(reservoir, 511))<<7)
	} else {
		side[0] = byte(min(reservoir, 255))
	}
}

// splitMP3 finds the frames among tags and junk. It trusts a header that follows a
// frame, or that two more follow.
func splitMP3(data []byte) (frames []mp3Frame, cutOff bool) {
	for inStep := false; len(data) > 0; {
		f := mp3Frame(data)
		size := f.size()
		fits := size > 0 && (len(frames) == 0 || f.sampleRate() == frames[0].sampleRate())
		switch {
		case fits && inStep && size > len(data):
			return frames, true
		case fits && (inStep || startsRun(f)):
			frames, data, inStep = append(frames, f[:size]), data[size:], true
		case inStep:
			data, inStep = skipID3(data), false
		default:
			next := bytes.IndexByte(data[1:], 0xff)
			if next < 0 {
				return frames, false
			}
			data = data[1+next:]
		}
	}
	return frames, false
}

func startsRun(f mp3Frame) bool {
	rate := f.sampleRate()
	for i := range 3 {
		if i == 2 && (len(f) == 0 || bytes.HasPrefix(f, []byte("TAG"))) {
			break
		}
		size := f.size()
		if size == 0 || size > len(f) || f.sampleRate() != rate {
			return false
		}
		f = f[size:]
	}
	return true
}

// mp3Info is what an encoder notes in a first frame that holds no sound.
type mp3Info struct {
	frames         int // 0 if not stated
	gapless        bool
	delay, padding int // samples that the encoder added at each end
}

func (f mp3Frame) info() (info mp3Info, ok bool) {
	if len(f) >= 40 && string(f[36:40]) == "VBRI" {
		return info, true
	}
	tag := f[f.payloadAt()-f.sideAt()+4:] // encoders leave no room for a checksum
	if len(tag) < 12 || string(tag[:4]) != "Xing" && string(tag[:4]) != "Info" {
		return info, false
	}
	flags := tag[7]
	if flags&1 != 0 {
		info.frames = int(binary.BigEndian.Uint32(tag[8:]))
	}
	at := 8
	for bit, size := range []int{4, 4, 100, 4} {
		at += size * int(flags>>bit&1)
	}
	if len(tag) >= at+24 {
		switch lame := tag[at:]; string(lame[:4]) {
		case "LAME", "Lavf", "Lavc":
			both := int(binary.BigEndian.Uint32(lame[20:]))
			info.gapless, info.delay, info.padding = true, both>>12&0xfff, both&0xfff
		}
	}
	return info, true
}
