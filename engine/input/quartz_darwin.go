package input

import (
	"fmt"
	"time"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

func methods() []methodRow { return []methodRow{{Polling, openQuartzPolling}} }

// quartzState reads the keyboard from CoreGraphics.
type quartzState struct {
	window Window
	isDown func(source int32, key uint16) bool
}

func openQuartzPolling(w Window) (Source, error) {
	library, err := purego.Dlopen("/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics", purego.RTLD_LAZY)
	if err != nil {
		return nil, fmt.Errorf("loading CoreGraphics: %w", err)
	}
	s := &quartzState{window: w}
	purego.RegisterLibFunc(&s.isDown, library, "CGEventSourceKeyState")
	return startPolling(s, Now), nil
}

func (s *quartzState) read(down []bool) bool {
	const hardwareState = 1
	if s.window.Focused == nil || !s.window.Focused() {
		return false
	}
	for i, row := range keyRows {
		down[i] = row.mac >= 0 && s.isDown(hardwareState, uint16(row.mac))
	}
	return true
}

func (*quartzState) sleep(d time.Duration) {
	wait := unix.NsecToTimeval(int64(d))
	_, _ = unix.Select(0, nil, nil, nil, &wait) // a signal only makes the next poll early
}

func (*quartzState) close() {}

// openProbe times one turn of the poll, which is the longest that a key waits.
func openProbe() (name string, trip func() error, done func(), err error) {
	state := new(quartzState)
	return "polled keys", func() error { state.sleep(pollInterval); return nil }, state.close, nil
}
