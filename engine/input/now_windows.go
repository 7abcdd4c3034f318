package input

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32       = windows.NewLazySystemDLL("kernel32.dll")
	queryCounter   = kernel32.NewProc("QueryPerformanceCounter")
	ticksPerSecond = performanceValue(kernel32.NewProc("QueryPerformanceFrequency"))
	origin         = performanceValue(queryCounter)
)

// performanceValue does not use proc.Call, which allocates, because the audio callback
// reads the clock.
func performanceValue(proc *windows.LazyProc) (value int64) {
	_, _, _ = syscall.SyscallN(proc.Addr(), uintptr(unsafe.Pointer(&value))) // cannot fail since Windows XP
	return value
}

// Now reads the one high-resolution clock from which every stamp comes. Go's own
// monotonic clock moves only on timer ticks here.
func Now() Stamp {
	ticks := performanceValue(queryCounter) - origin
	return Stamp(ticks/ticksPerSecond*int64(time.Second) + ticks%ticksPerSecond*int64(time.Second)/ticksPerSecond)
}
