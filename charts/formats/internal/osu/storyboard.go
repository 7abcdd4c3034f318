package osu

import (
	"iter"
	"path"
	"strconv"
	"strings"

	"woodshed/charts"
	"woodshed/charts/formats/internal/codec"
)

// maxFrames is far more than an animation has.
const maxFrames = 10_000

// Scenery yields the videos and pictures that a chart's own storyboard shows.
func Scenery(c *charts.Chart) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, line := range keptSections(c.Unread).lines(events) {
			for _, name := range shownBy(line) {
				if name != "" && !yield(name) {
					return
				}
			}
		}
	}
}

// shownBy returns the files of one event. An animation's are numbered from 0, before the extension.
func shownBy(event string) []string {
	var f [4]string
	switch kind, _, _ := strings.Cut(event, ","); kind {
	case "Video", "1":
		fields(event, ',', f[:3])
		name, _ := cutFile(f[2])
		return []string{name}
	case "Sprite", "4":
		fields(event, ',', f[:])
		name, _ := cutFile(f[3])
		return []string{name}
	case "Animation", "6":
		fields(event, ',', f[:])
		name, rest := cutFile(f[3])
		var after [4]string // x, y, the number of frames, and the rest
		fields(rest, ',', after[:])
		frames, extension := make([]string, int(min(max(codec.NumberOr(after[2], 0), 0), maxFrames))), path.Ext(name)
		for i := range frames {
			frames[i] = strings.TrimSuffix(name, extension) + strconv.Itoa(i) + extension
		}
		return frames
	}
	return nil
}
