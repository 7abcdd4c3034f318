package formats

import (
	"cmp"
	"regexp"
	"strings"

	"woodshed/charts/formats/internal/codec"
)

// SafeName returns a user's text as the name of a file that every system accepts.
func SafeName(text string) string {
	const longest = 60 // characters, of up to four bytes
	name := []rune(strings.Map(func(r rune) rune {
		if strings.ContainsRune("<>:\"/\\|?*\t", r) {
			return '_'
		}
		return r
	}, codec.OneLine(text)))
	safe := cmp.Or(strings.Trim(string(name[:min(len(name), longest)]), " .-_"), "untitled")
	return deviceName.ReplaceAllString(safe, "${1}_$2")
}

// deviceName matches what Windows takes for a device, whatever extension follows.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])( *\.|$)`)
