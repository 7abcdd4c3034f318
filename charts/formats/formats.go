// Package formats opens and saves chart files, picking the format by extension.
//
// Open reads a file. Prepare encodes a song in any format, reads the result back,
// and lists what the format could not hold; nothing is written until Output.Write.
package formats

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"woodshed/charts"
	"woodshed/charts/formats/internal/charset"
	"woodshed/charts/formats/internal/codec"
	"woodshed/charts/formats/internal/fit"
	"woodshed/charts/formats/internal/stepmania"
	"woodshed/charts/formats/native"
)

// game is what the formats of one game share, such as the fields that their readers keep.
type game struct {
	title   string
	formats []string // its values of Song.Format
	read    func(*codec.Source) (*charts.Song, error)
	write   func(song *charts.Song, extension string, report *codec.Report) ([]byte, error)
	// extras names what a song keeps that has no place in another game's files.
	extras func(*charts.Song) []string
	style  charset.Style // of a new file
	// oneChart is set if a file holds a single chart.
	oneChart bool
}

// format is one kind of file.
type format struct {
	extension string
	game      *game
	holds     fit.Target
}

var (
	woodshedGame = &game{
		title: "Woodshed",
		read:  func(src *codec.Source) (*charts.Song, error) { return native.Unmarshal([]byte(src.Text)) },
		write: func(song *charts.Song, _ string, _ *codec.Report) ([]byte, error) { return native.Marshal(song) },
	}
	stepmaniaGame = &game{
		title: "StepMania", formats: []string{stepmania.SM, stepmania.SSC},
		read: stepmania.Read, write: stepmania.Write, extras: stepmania.Extras,
	}
)

// table has a row for each extension.
var table = []format{
	{extension: ".woodshed", game: woodshedGame},
	{extension: ".sm", game: stepmaniaGame, holds: stepmania.Holds(stepmania.SM)},
	{extension: ".ssc", game: stepmaniaGame, holds: stepmania.Holds(stepmania.SSC)},
}

// Extensions returns the extension of each format, in lower case and with its dot.
func Extensions() []string {
	return codec.Map(table, func(f format) string { return f.extension })
}

// IsChart reports whether name is that of a chart file. The "._" files that
// macOS leaves beside others are not.
func IsChart(name string) bool {
	_, err := formatOf(name)
	return err == nil && !strings.HasPrefix(filepath.Base(name), "._")
}

func formatOf(path string) (format, error) {
	extension := strings.ToLower(filepath.Ext(path))
	for _, f := range table {
		if f.extension == extension {
			f.holds.Name = extension
			return f, nil
		}
	}
	return format{}, problemf(path, "the name does not end as a chart file's does: use one of %s", strings.Join(Extensions(), " "))
}

// gameOf returns the game that a song came from.
func gameOf(song *charts.Song) *game {
	for _, f := range table {
		if slices.Contains(f.game.formats, song.Format) {
			return f.game
		}
	}
	return woodshedGame
}

func problemf(path, format string, args ...any) charts.Problem {
	return charts.Problem{File: path, Message: fmt.Sprintf(format, args...)}
}
