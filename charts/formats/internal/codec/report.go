package codec

import (
	"fmt"
	"slices"
	"strings"
)

// Report lists what a target format cannot hold, and what was done instead.
type Report struct {
	Chart string // names the chart at hand, where there are several
	Lines []string
}

// Add records one loss, once.
func (r *Report) Add(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	if r.Chart != "" {
		line = r.Chart + ": " + line
	}
	if !slices.Contains(r.Lines, line) {
		r.Lines = append(r.Lines, line)
	}
}

// Count records a loss that concerns n things, unless n is 0.
func (r *Report) Count(n int, noun, format string, args ...any) {
	if n > 0 {
		r.Add("%s %s", Plural(n, noun), fmt.Sprintf(format, args...))
	}
}

// Plural writes "1 roll" or "2 rolls".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// List joins names in sorted order, each once, and cuts a long list short.
func List(names []string) string {
	const most = 24
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
