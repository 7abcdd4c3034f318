package formats

import (
	"bytes"
	"encoding/binary"
	"io"
	"path"
	"strings"

	"woodshed/charts"
)

// decoderDelay is how many samples late every MP3 decoder is.
const decoderDelay = 529

// mp3Start is what an MP3 has before its music.
type mp3Start struct {
	sampleRate, frameSamples int
	tag                      string // "Xing", "Info" or "VBRI", if the first frame is one and holds no sound
	trimmed                  int    // the samples that a gapless decoder drops, which needs LAME's tag
}

// stepmaniaOrigin: the game trims nothing, and plays any tag's frame but Xing's as silence.
func stepmaniaOrigin(s mp3Start) int {
	if s.tag == "Info" || s.tag == "VBRI" {
		return s.trimmed + s.frameSamples
	}
	return s.trimmed
}

// quaverOrigin: BASS drops the decoder's delay even where no tag asks. osu! turns that off.
func quaverOrigin(s mp3Start) int {
	if s.trimmed == 0 {
		return -decoderDelay
	}
	return 0
}

// readMP3Start reads the head of an MP3, and reports whether it is one.
func readMP3Start(r io.Reader) (s mp3Start, ok bool) {
	const id3Header, searched = 10, 16 << 10
	head := make([]byte, id3Header)
	for {
		if _, err := io.ReadFull(r, head); err != nil {
			return s, false
		}
		if !bytes.HasPrefix(head, []byte("ID3")) {
			break
		}
		_, _ = io.CopyN(io.Discard, r, int64(head[6])<<21|int64(head[7])<<14|int64(head[8])<<7|int64(head[9])) // the next read tells
	}
	if kind := string(head[:4]); kind == "OggS" || kind == "RIFF" || kind == "fLaC" {
		return s, false
	}
	rest, _ := io.ReadAll(io.LimitReader(r, searched)) // what was read is enough
	for frame := append(head, rest...); len(frame) >= 200; frame = frame[1:] {
		version, rate := frame[1]>>3&3, frame[2]>>2&3
		if frame[0] != 0xFF || frame[1]&0xE6 != 0xE2 || version == 1 || rate == 3 || frame[2]>>4%15 == 0 {
			continue
		}
		s.sampleRate, s.frameSamples = [...]int{44100, 48000, 32000}[rate]>>min(3-version, 2), 576<<(version/3)
		for _, tag := range []string{"Xing", "Info", "VBRI"} {
			if at := bytes.Index(frame[:42], []byte(tag)); at >= 0 {
				s.tag, s.trimmed = tag, lameTrim(frame[at:])
			}
		}
		return s, true
	}
	return s, false
}

// lameTrim looks for LAME's tag after the optional fields of a Xing tag.
func lameTrim(xing []byte) int {
	flags, lame := xing[7], xing[8:]
	for bit, size := range []int{4, 4, 100, 4} {
		lame = lame[size*int(flags>>bit&1):]
	}
	if encoder := string(lame[:4]); encoder != "LAME" && encoder != "Lavf" && encoder != "Lavc" {
		return 0
	}
	return int(binary.BigEndian.Uint16(lame[21:])>>4) + decoderDelay
}

// originOf returns the song time at which a game sounds the first sample of the named music.
func (g *game) originOf(assets Assets, name string) (charts.Time, error) {
	if g.origin == nil || name == "" {
		return 0, nil
	}
	stream, _, err := openAsset(assets, name)
	if err != nil {
		return 0, err
	}
	defer func() { _ = stream.Close() }()
	start, ok := readMP3Start(stream)
	if !ok {
		return 0, nil
	}
	return charts.Seconds(float64(g.origin(start)) / float64(start.sampleRate)), nil
}

// AudioShift returns the song time at which the first sample of a chart's music
// sounds, once it is trimmed gaplessly. It is 0 unless the music is an MP3 that
// the chart's own game starts at another point. It may read the audio file.
func AudioShift(f *File, c *charts.Chart) charts.Time {
	shift, _ := gameOf(f.Song).originOf(f.Assets, f.Song.AudioOf(c)) // missing music is reported where it is loaded
	return shift
}

// realign moves a song by as much as the target's game starts its music later than its own game does.
func (c *conversion) realign(song *charts.Song) {
	from, to := gameOf(song), c.target.game
	shifts := map[string]charts.Time{}
	shiftOf := func(audio string) charts.Time {
		if shift, known := shifts[audio]; known {
			return shift
		}
		old, errOld := from.originOf(c.src.Assets, audio)
		moved, errNew := to.originOf(c.src.Assets, audio)
		switch shifts[audio] = moved - old; {
		case errOld != nil || errNew != nil:
			if strings.EqualFold(path.Ext(audio), ".mp3") && (from == stepmaniaGame || to == stepmaniaGame) {
				c.report.Add("no MP3 shift is applied, as %s cannot be read: in %s the notes may be up to 51 ms out of sync", audio, to.title)
			}
		case moved != old:
			c.report.Add("every time is shifted by %+.1f ms: %s and %s start the MP3 %s at different points", (moved - old).Millis(), from.title, to.title, audio)
		}
		return shifts[audio]
	}
	for _, one := range song.Charts {
		one.Timing.Offset += shiftOf(song.AudioOf(one))
	}
	if song.Timing.Offset += shifts[song.Audio]; song.Preview > 0 {
		song.Preview += shifts[song.Audio]
	}
}
