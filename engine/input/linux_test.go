//go:build linux

package input

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestAnEventThatArrivesLateKeepsTheServersTime(t *testing.T) {
	const ms = Stamp(time.Millisecond)
	var clock serverClock
	start := uint32(1<<32 - 150) // the server's clock wraps on the way
	for _, step := range []struct {
		after         uint32
		arrival, want Stamp
	}{
		{0, 1003 * ms, 1003 * ms},
		{100, 1100 * ms, 1100 * ms},
		{200, 1240 * ms, 1201 * ms},
		{300, 9000 * ms, 9000 * ms}, // the machine slept
	} {
		if got := clock.stamp(start+step.after, step.arrival); got.Sub(step.want).Abs() > 50*time.Microsecond {
			t.Errorf("after %d ms: stamped %v, want %v", step.after, time.Duration(got), time.Duration(step.want))
		}
	}
}

func TestEvdevUsesTheKernelsStampsAndLetsGoWhenUnplugged(t *testing.T) {
	const keyD, keyF, age = 32, 33, time.Second
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_MONOTONIC, &now); err != nil {
		t.Fatal(err)
	}
	before := Now()
	at := unix.NsecToTimeval(now.Nano() - int64(age))
	var device bytes.Buffer
	events := []kernelEvent{{at, unix.EV_KEY, keyD, 1}, {at, unix.EV_SYN, 0, 0}, {at, unix.EV_KEY, keyD, 2}, {at, unix.EV_KEY, keyD, 0}, {at, unix.EV_KEY, keyF, 1}}
	if err := binary.Write(&device, binary.NativeEndian, events); err != nil {
		t.Fatal(err)
	}
	r := NewRelay()
	r.last = before.Add(-time.Hour)
	followEvdev(&device, r.keyboard)
	edges := drained(r)
	var got []string
	for _, e := range edges {
		got = append(got, fmt.Sprint(e.Key, " ", e.Change == Down))
	}
	if want := []string{"d true", "d false", "f true", "f false"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if edges[0].At > before.Add(-age+time.Millisecond) {
		t.Errorf("an event %v old was stamped %v before it was read", age, before.Sub(edges[0].At))
	}
}

func TestOnlyDevicesWithLettersAreKeyboards(t *testing.T) {
	for bitmap, want := range map[string]bool{"402000000 3803078f800d001 feffffdfffefffff fffffffffffffffe\n": true, "1f0000 0 0 0 0\n": false, "": false} {
		if hasLetters(bitmap) != want {
			t.Errorf("hasLetters(%q) = %v", bitmap, !want)
		}
	}
}
