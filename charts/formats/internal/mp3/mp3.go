// Package mp3 reads what an MP3 file has before its music, which the games play
// or skip each in its own way.
package mp3

import (
	"bytes"
	"encoding/binary"
	"io"
)

// DecoderDelay is how many samples late every MP3 decoder is.
const DecoderDelay = 529

// Start is what an MP3 has before its music.
type Start struct {
	SampleRate, FrameSamples int
	Tag                      string // "Xing", "Info" or "VBRI", if the first frame is one and holds no sound
	Trimmed                  int    // the samples that a gapless decoder drops, which needs LAME's tag
}

const (
	id3Header = 10       // bytes
	searched  = 16 << 10 // bytes after the ID3 tags in which the first frame is looked for
	tagReach  = 42       // bytes of a frame within which its tag is named
	lameReach = 200      // bytes of a frame within which LAME's tag states its delay
)

// ReadStart reads the head of a file, and reports whether it is an MP3.
func ReadStart(r io.Reader) (Start, bool) {
	head, err := skipID3(r)
	if err != nil {
		return Start{}, false
	}
	if kind := string(head[:4]); kind == "OggS" || kind == "RIFF" || kind == "fLaC" {
		return Start{}, false
	}
	rest, _ := io.ReadAll(io.LimitReader(r, searched)) // what was read is enough
	for frame := append(head, rest...); len(frame) >= lameReach; frame = frame[1:] {
		s, ok := frameHeader(frame)
		if !ok {
			continue
		}
		for _, tag := range []string{"Xing", "Info", "VBRI"} {
			if at := bytes.Index(frame[:tagReach], []byte(tag)); at >= 0 {
				s.Tag, s.Trimmed = tag, lameTrim(frame[at:])
			}
		}
		return s, true
	}
	return Start{}, false
}

// skipID3 reads past any ID3 tags, and returns the first bytes after them.
func skipID3(r io.Reader) ([]byte, error) {
	head := make([]byte, id3Header)
	for {
		if _, err := io.ReadFull(r, head); err != nil || !bytes.HasPrefix(head, []byte("ID3")) {
			return head, err
		}
		size := int64(head[6])<<21 | int64(head[7])<<14 | int64(head[8])<<7 | int64(head[9])
		_, _ = io.CopyN(io.Discard, r, size) // the next read tells
	}
}

// frameHeader reads the header of a Layer III frame, and reports whether it is one.
func frameHeader(frame []byte) (Start, bool) {
	const mpeg25, mpeg2, mpeg1 = 0, 2, 3
	const syncAndLayer, layer3 = 0xFFE6, 0xFFE2
	const freeBitrate, badBitrate, badRate = 0, 15, 3
	version, bitrate, rate := frame[1]>>3&3, frame[2]>>4, frame[2]>>2&3
	if binary.BigEndian.Uint16(frame)&syncAndLayer != layer3 || bitrate == freeBitrate || bitrate == badBitrate || rate == badRate {
		return Start{}, false
	}
	switch full := [...]int{44100, 48000, 32000}[rate]; version {
	case mpeg1:
		return Start{SampleRate: full, FrameSamples: 1152}, true
	case mpeg2:
		return Start{SampleRate: full / 2, FrameSamples: 576}, true
	case mpeg25:
		return Start{SampleRate: full / 4, FrameSamples: 576}, true
	}
	return Start{}, false
}

// lameTrim looks for LAME's tag after the optional fields of a Xing tag.
func lameTrim(xing []byte) int {
	const delayAt = 21 // where its 12 bits start
	flags, lame := xing[7], xing[8:]
	for bit, size := range []int{4, 4, 100, 4} { // frames, bytes, seek table, quality
		lame = lame[size*int(flags>>bit&1):]
	}
	if encoder := string(lame[:4]); encoder != "LAME" && encoder != "Lavf" && encoder != "Lavc" {
		return 0
	}
	return int(binary.BigEndian.Uint16(lame[delayAt:])>>4) + DecoderDelay
}
