package codec

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/gopxl/beep/v2/vorbis"
)

const (
	// maxCodebookValues is far more than an encoder uses for all its codebooks.
	maxCodebookValues = 1 << 24
	// channelsAt is where the first header counts the channels, after its version.
	channelsAt = 4
)

// seekableFile lets the Vorbis decoder find the last page, which holds the length.
type seekableFile struct{ *bytes.Reader }

func (seekableFile) Close() error { return nil }

func openOgg(data []byte) (*Decoder, error) {
	// The decoder allocates whatever the headers ask for, and running out of memory
	// cannot be recovered from.
	channels := 0
	for _, header := range firstPackets(data, 3) {
		if identity, ok := bytes.CutPrefix(header, []byte("\x01vorbis")); ok && len(identity) > channelsAt {
			channels = int(identity[channelsAt])
		}
		comments, isComments := bytes.CutPrefix(header, []byte("\x03vorbis"))
		setup, isSetup := bytes.CutPrefix(header, []byte("\x05vorbis"))
		if isComments && !commentsFit(comments) || isSetup && !codebooksFit(setup) {
			return nil, errors.New("the audio's header is damaged (it states sizes that cannot be)")
		}
	}
	stream, format, err := vorbis.Decode(seekableFile{bytes.NewReader(data)})
	// The decoder misreads the headers of a 5.1 file, at its bass channel's floor.
	if err != nil && channels > 2 {
		return nil, fmt.Errorf("an ogg file of %d channels cannot be read: convert it to stereo", channels)
	}
	d, err := fromBeep(stream, format, err)
	if err == nil {
		_, _, whole := splitPage(data[max(bytes.LastIndex(data, []byte("OggS\x00")), 0):])
		d.seek, d.cutOff = stream.Seek, !whole
	}
	return d, err
}

// splitPage returns the sizes of the segments of the page that data starts with, and
// data from the first segment on. It reports whether the page is whole.
func splitPage(data []byte) (sizes, body []byte, whole bool) {
	const header = 27 // its last byte counts the segments
	if len(data) < header || len(data) < header+int(data[header-1]) {
		return nil, nil, false
	}
	sizes, body = data[header:][:data[header-1]], data[header+int(data[header-1]):]
	total := 0
	for _, size := range sizes {
		total += int(size)
	}
	return sizes, body, total <= len(body)
}

// firstPackets returns the packets that end on the first pages: at least count, if
// the file has them.
func firstPackets(data []byte, count int) (packets [][]byte) {
	var packet []byte
	for len(packets) < count {
		sizes, body, whole := splitPage(data)
		if !whole {
			break
		}
		for _, size := range sizes {
			if packet, body = append(packet, body[:size]...), body[size:]; size < math.MaxUint8 {
				packets, packet = append(packets, packet), nil
			}
		}
		data = body
	}
	return packets
}

// bitReader reads numbers that are packed from the lowest bit up, and zeros past the end.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) read(width int) (v int) {
	for i := 0; i < width && r.at+i < 8*len(r.data); i++ {
		v |= int(r.data[(r.at+i)/8]>>((r.at+i)%8)&1) << i
	}
	r.at += width
	return v
}

func (r *bitReader) overrun() bool { return r.at > 8*len(r.data) }

func commentsFit(header []byte) bool {
	r := bitReader{data: header}
	vendor := r.read(32)
	r.at += 8 * vendor
	return r.read(32) <= len(header)/4
}

// codebooksFit walks the codebooks of a setup header, and adds up their sizes.
func codebooksFit(header []byte) bool {
	r, total := bitReader{data: header}, 0
	for range r.read(8) + 1 {
		r.read(24) // a fixed pattern
		dimensions, entries := r.read(16), r.read(24)
		if total += dimensions * entries; dimensions == 0 || entries == 0 || total > maxCodebookValues {
			return false
		}
		r.skipLengths(entries)
		if lookup := r.read(4); lookup > 0 {
			values := dimensions * entries
			if lookup == 1 {
				values = int(math.Pow(float64(entries)+0.5, 1/float64(dimensions)))
			}
			r.at += 2 * 32 // the least value, and the step
			width := r.read(4) + 1
			r.at += 1 + values*width
		}
	}
	return !r.overrun()
}

// skipLengths passes over the lengths of a codebook's code words.
func (r *bitReader) skipLengths(entries int) {
	if ordered := r.read(1) == 1; ordered {
		for r.read(5); entries > 0 && !r.overrun(); {
			entries -= r.read(bits.Len(uint(entries)))
		}
		return
	}
	for sparse := r.read(1) == 1; entries > 0 && !r.overrun(); entries-- {
		if !sparse || r.read(1) == 1 {
			r.at += 5
		}
	}
}
