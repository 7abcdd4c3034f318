package library

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"woodshed/app/internal/store"
	"woodshed/app/internal/words"
	"woodshed/charts"
)

// Entry is a line of the library: a chart, or a file that cannot be opened.
type Entry struct {
	store.LibraryChart
	Path, Title, Artist string
	Problem             string
	Number              int // of the chart in its file, from 0

	title, artist, name, words string // folded
}

// Is reports whether other stands for the same chart. It may be nil.
func (e *Entry) Is(other *Entry) bool {
	return other != nil && e.Path == other.Path && e.Number == other.Number
}

// fold drops the letter case, Latin accents and full width of a text.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36F {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text)))
}

// index returns the entries of files in title order. A search looks at the part of a path below its library folder.
func index(files []store.LibraryFile, folders []string) []*Entry {
	var entries []*Entry
	for _, f := range files {
		name, below := filepath.Base(f.Path), filepath.Base(f.Path)
		for _, folder := range folders {
			if rest, ok := strings.CutPrefix(f.Path, folder); ok {
				below = rest
			}
		}
		file := Entry{Path: f.Path, Title: cmp.Or(f.Title, name), Artist: f.Artist, Problem: f.Problem, words: fold(f.Words + "\n" + below)}
		if file.title, file.artist = fold(file.Title), fold(file.Artist); f.Problem != "" {
			entries = append(entries, &file)
		}
		for i, c := range f.Charts {
			e := file
			e.LibraryChart, e.Number = c, i
			e.Name = cmp.Or(e.Name, name)
			e.name = fold(e.Name + "\n" + c.Layout.Title())
			entries = append(entries, &e)
		}
	}
	slices.SortFunc(entries, func(a, b *Entry) int {
		if order := cmp.Or(strings.Compare(a.title, b.title), strings.Compare(a.artist, b.artist)); order != 0 {
			return order
		}
		return cmp.Or(a.Layout.Lanes()-b.Layout.Lanes(), a.Notes-b.Notes, strings.Compare(a.Path, b.Path), a.Number-b.Number)
	})
	return entries
}

// Column is something that the library shows, and can be sorted by.
type Column struct {
	Heading string
	text    func(*Entry) string
	order   func(a, b *Entry) int
	known   func(*Entry) bool // entries without a value come last either way; nil is always
}

// The headings of the columns that have a shortcut.
const (
	ByTitle  = "Title"
	ByBest   = "Best"
	ByRecent = "Played"
)

// Columns returns the columns from left to right.
func Columns() []Column {
	return []Column{
		{ByTitle, func(e *Entry) string { return e.Title }, func(a, b *Entry) int { return strings.Compare(a.title, b.title) }, nil},
		{"Artist", func(e *Entry) string { return e.Artist }, func(a, b *Entry) int { return strings.Compare(a.artist, b.artist) }, func(e *Entry) bool { return e.Artist != "" }},
		{"Chart", func(e *Entry) string { return e.Name }, func(a, b *Entry) int { return strings.Compare(a.name, b.name) }, nil},
		{"Keys", func(e *Entry) string { return strings.Replace(e.Layout.Title(), "Scratch + ", "S+", 1) }, func(a, b *Entry) int { return a.Layout.Lanes() - b.Layout.Lanes() }, nil},
		{"Level", func(e *Entry) string { return fmt.Sprintf("%.4g", e.Level) }, func(a, b *Entry) int { return cmp.Compare(a.Level, b.Level) }, func(e *Entry) bool { return e.Level != 0 }},
		{"Notes/s", func(e *Entry) string { return fmt.Sprintf("%.1f", e.density()) }, func(a, b *Entry) int { return cmp.Compare(a.density(), b.density()) }, nil},
		{"BPM", func(e *Entry) string { return fmt.Sprintf("%.0f", e.BPM) }, func(a, b *Entry) int { return cmp.Compare(a.BPM, b.BPM) }, nil},
		{"Length", func(e *Entry) string {
			minutes, _, _ := strings.Cut(e.Length.String(), ".")
			return minutes
		}, func(a, b *Entry) int { return cmp.Compare(a.Length, b.Length) }, nil},
		{ByBest, func(e *Entry) string { return words.Percent(e.Best.V) }, func(a, b *Entry) int { return cmp.Compare(b.Best.V, a.Best.V) }, func(e *Entry) bool { return e.Best.Valid }},
		{ByRecent, func(e *Entry) string { return e.PlayedAt.Format(time.DateOnly) }, func(a, b *Entry) int { return b.PlayedAt.Compare(a.PlayedAt) }, func(e *Entry) bool { return e.Laps > 0 }},
	}
}

func (e *Entry) density() float64 { return float64(e.Notes) / max(e.Length, charts.Second).Seconds() }

func (c Column) has(e *Entry) bool { return e.Problem == "" && (c.known == nil || c.known(e)) }

// Cell returns what the column shows of an entry.
func (c Column) Cell(e *Entry) string {
	if !c.has(e) {
		return ""
	}
	return strings.Join(strings.Fields(c.text(e)), " ")
}

// search returns the entries that hold every word of a query, in the chosen order and with broken files last.
func search(entries []*Entry, query string, choice store.LibrarySettings) []*Entry {
	words, columns := strings.Fields(fold(query)), Columns()
	column := columns[max(slices.IndexFunc(columns, func(c Column) bool { return c.Heading == choice.Order }), 0)]
	var valued, blank, broken []*Entry
	for _, e := range entries {
		switch {
		case slices.ContainsFunc(words, func(word string) bool {
			return !strings.Contains(e.title, word) && !strings.Contains(e.artist, word) && !strings.Contains(e.name, word) && !strings.Contains(e.words, word)
		}):
		case e.Problem != "":
			broken = append(broken, e)
		case column.has(e):
			valued = append(valued, e)
		default:
			blank = append(blank, e)
		}
	}
	slices.SortStableFunc(valued, func(a, b *Entry) int {
		if choice.Reversed {
			a, b = b, a
		}
		return column.order(a, b)
	})
	return slices.Concat(valued, blank, broken)
}
