//go:build !windows

package input

import "time"

var origin = time.Now()

// Now reads the one high-resolution clock from which every stamp comes.
func Now() Stamp { return Stamp(time.Since(origin)) }
