package audio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"woodshed/charts"
	"woodshed/engine/internal/codec"
)

const (
	blockFrames = 1 << 13
	scoutBlocks = 4 // how far ahead of playback blocks are decoded out of order
)

type block = [blockFrames]codec.Frame

// Track is a piece of music, decoded once to 16-bit stereo. It can be played while
// it is being decoded, and any goroutine may use it.
type Track struct {
	sampleRate int
	frames     atomic.Int64
	blocks     []atomic.Pointer[block]
	decoded    atomic.Int64 // how many blocks have been decoded in order
	wanted     atomic.Int64 // the block that playback needs next
	abandoned  atomic.Bool
	done       chan struct{}
	warning    string // written before done is closed
}

// Decode starts to decode an ogg, mp3, wav or flac file, told by its content, and
// returns at once. The error does not name the file. data must not change afterwards.
func Decode(data []byte) (*Track, error) {
	d, err := codec.Open(data)
	if err != nil {
		return nil, err
	}
	t := &Track{
		sampleRate: d.SampleRate,
		blocks:     make([]atomic.Pointer[block], d.MaxFrames()/blockFrames+1),
		done:       make(chan struct{}),
	}
	t.frames.Store(int64(d.Frames))
	first, err := t.decodeNext(d)
	if first == 0 {
		if errors.Is(err, io.EOF) {
			err = errors.New("the audio file holds no sound")
		}
		return nil, err
	}
	go t.decodeRest(d, &scout{data: data}, first, err)
	return t, nil
}

// decodeNext decodes one more block, and returns how many frames there are so far.
func (t *Track) decodeNext(d *codec.Decoder) (frames int, err error) {
	b, i := new(block), int(t.decoded.Load())
	frames, err = d.Read(b[:])
	t.blocks[i].Store(b)
	t.decoded.Add(1)
	frames += i * blockFrames
	t.frames.Store(max(t.frames.Load(), int64(frames)))
	return frames, err
}

// decodeRest goes on in order from a call of decodeNext. Where playback is further on,
// the scout serves it first.
func (t *Track) decodeRest(d *codec.Decoder, ahead *scout, frames int, err error) {
	defer close(t.done)
	for err == nil && !t.abandoned.Load() {
		wanted := int(t.wanted.Load())
		missing := t.firstMissing(wanted, min(wanted+scoutBlocks, (t.Frames()-1)/blockFrames))
		if missing > int(t.decoded.Load()) {
			if b := ahead.fetch(missing); b != nil {
				t.blocks[missing].Store(b)
				continue
			}
		}
		frames, err = t.decodeNext(d)
	}
	if err != nil {
		t.end(frames, err)
	}
}

// scout decodes blocks out of order. Each is decoded again in its turn, so a seek that
// is not exact leaves no trace.
type scout struct {
	data    []byte
	decoder *codec.Decoder
	err     error
}

// fetch returns block i, or nil from the first failure on.
func (s *scout) fetch(i int) *block {
	if s.decoder == nil && s.err == nil {
		s.decoder, s.err = codec.Open(s.data)
	}
	if s.err == nil {
		s.err = s.decoder.MoveTo(i * blockFrames)
	}
	if s.err != nil {
		return nil
	}
	b := new(block)
	if _, err := s.decoder.Read(b[:]); !errors.Is(err, io.EOF) {
		s.err = err
	}
	return b
}

func (t *Track) firstMissing(from, last int) int {
	for i := from; i <= last; i++ {
		if t.blocks[i].Load() == nil {
			return i
		}
	}
	return -1
}

func (t *Track) end(frames int, why error) {
	t.frames.Store(int64(frames))
	if !errors.Is(why, io.EOF) {
		t.warning = fmt.Sprintf("%v: playing the first %v", why, t.Duration())
	}
}

// Close abandons a decode that is still going on, and waits for its goroutine. What
// was decoded can still be played.
func (t *Track) Close() {
	t.abandoned.Store(true)
	<-t.done
}

// SampleRate returns the file's frames a second.
func (t *Track) SampleRate() int { return t.sampleRate }

// Frames returns the length. Until the track is Ready it is what the file states.
func (t *Track) Frames() int { return int(t.frames.Load()) }

// Duration returns the length in song time.
func (t *Track) Duration() charts.Time {
	return charts.Seconds(float64(t.Frames()) / float64(t.sampleRate))
}

// Ready reports whether decoding has ended.
func (t *Track) Ready() bool {
	select {
	case <-t.done:
		return true
	default:
		return false
	}
}

// Progress returns the part that has been decoded, from 0 to 1.
func (t *Track) Progress() float64 {
	return min(float64(t.decoded.Load()*blockFrames)/float64(max(t.Frames(), 1)), 1)
}

// Wait returns when the track is Ready, or with the error of ctx.
func (t *Track) Wait(ctx context.Context) error {
	select {
	case <-t.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Warning says why a Ready track ends early, as a cut-off file does. It is otherwise "".
func (t *Track) Warning() string {
	if !t.Ready() {
		return ""
	}
	return t.warning
}

// ReadMono fills dst with the channels' average from frame at on. Frames outside the
// track, or not yet decoded, are silent.
func (t *Track) ReadMono(dst []float32, at int) {
	clear(dst)
	t.visit(at, len(dst), func(offset int, frames []codec.Frame) {
		for i, f := range frames {
			dst[offset+i] = (float32(f[0]) + float32(f[1])) * (codec.Scale / 2)
		}
	})
}

// visit passes on each decoded run of the n frames from at, with its offset from at.
func (t *Track) visit(at, n int, use func(offset int, frames []codec.Frame)) {
	for i, end := max(at, 0), min(at+n, t.Frames()); i < end; {
		run := min(blockFrames-i%blockFrames, end-i)
		if b := t.blocks[i/blockFrames].Load(); b != nil {
			use(i-at, b[i%blockFrames:][:run])
		}
		i += run
	}
}

// await has the n frames from at decoded next, and waits for them or for stop.
func (t *Track) await(at, n int, stop <-chan struct{}) {
	for !t.Ready() {
		missing := t.firstMissing(max(at, 0)/blockFrames, (min(at+n, t.Frames())-1)/blockFrames)
		if missing < 0 {
			return
		}
		t.wanted.Store(int64(missing))
		select {
		case <-stop:
			return
		case <-time.After(2 * time.Millisecond):
		}
	}
}
