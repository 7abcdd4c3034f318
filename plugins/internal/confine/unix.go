//go:build unix

package confine

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Start starts cmd, and returns a function to call once it has ended. The child
// gets a process group of its own, so that Ctrl+C reaches only the host.
func Start(cmd *exec.Cmd, _ uint64) (release func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if runtime.GOOS == "linux" {
		cmd.Path = "/proc/self/exe" // still this program after an upgrade has replaced its file
	}
	return func() {}, cmd.Start()
}

// Self lets this process map only so much more memory, and leave no core file.
func Self(memory uint64) error {
	for resource, most := range map[int]uint64{unix.RLIMIT_DATA: mapped() + memory, unix.RLIMIT_CORE: 0} {
		var limit unix.Rlimit
		if err := unix.Getrlimit(resource, &limit); err != nil {
			return err
		}
		most = min(most, limit.Cur)
		// macOS refuses a data limit below its own mappings, and would not apply it to Go's heap.
		if err := unix.Setrlimit(resource, &unix.Rlimit{Cur: most, Max: most}); err != nil && runtime.GOOS == "linux" {
			return err
		}
	}
	return nil
}

// mapped returns what already counts against the data limit, which is much under the race detector.
func mapped() uint64 {
	statm, _ := os.ReadFile("/proc/self/statm")
	if fields := strings.Fields(string(statm)); len(fields) > 5 {
		pages, _ := strconv.ParseUint(fields[5], 10, 64)
		return pages * uint64(os.Getpagesize())
	}
	return 0
}

// ProcessorTime returns how long this process has computed, in all its threads.
func ProcessorTime() time.Duration {
	var usage unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &usage) // fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
