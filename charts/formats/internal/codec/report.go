package codec

import (
	"fmt"
	"slices"
	"strings"

	"woodshed/charts"
)

// Report lists what a target format cannot hold, and what was done instead.
type Report struct {
	Chart string // names the chart at hand, where there are several
	// Strayed is the furthest that a note has been moved.
	Strayed charts.Time
	losses  []loss
}

// loss is one sentence, and the charts of which it is true.
type loss struct {
	text   string
	charts []string
}

// Add records one loss.
func (r *Report) Add(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	i := slices.IndexFunc(r.losses, func(l loss) bool { return l.text == text })
	if i < 0 {
		i, r.losses = len(r.losses), append(r.losses, loss{text: text})
	}
	if r.Chart != "" {
		r.losses[i].charts = append(r.losses[i].charts, r.Chart)
	}
}

// Take records the losses of another report.
func (r *Report) Take(other *Report) {
	chart := r.Chart
	r.Strayed = max(r.Strayed, other.Strayed)
	for _, l := range other.losses {
		if len(l.charts) == 0 {
			r.Add("%s", l.text)
		}
		for _, r.Chart = range l.charts {
			r.Add("%s", l.text)
		}
		r.Chart = chart
	}
}

// Lines returns each loss, after the charts that it concerns unless that is all of them.
func (r *Report) Lines(all int) []string {
	return Map(r.losses, func(l loss) string {
		if len(l.charts) == 0 || len(l.charts) >= all {
			return l.text
		}
		return List(l.charts) + ": " + l.text
	})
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
