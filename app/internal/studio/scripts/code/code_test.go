package code

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type board string

func (b *board) Content() string        { return string(*b) }
func (b *board) SetContent(text string) { *b = board(text) }

func press(b *Buffer, clipboard *board, chord string) {
	key := chord[strings.LastIndex(chord, "+")+1:]
	if !b.Press(key, strings.Contains(chord, "ctrl+"), strings.Contains(chord, "shift+"), 3, clipboard) {
		for _, r := range key {
			b.Type(r)
		}
	}
}

func TestKeysEditAsInAnyEditor(t *testing.T) {
	for keys, want := range map[string]string{
		"f{ enter x enter }":                           "f{\n\tx\n}",
		"one,two ctrl+backspace":                       "one,",
		"a enter b ctrl+a tab":                         "\ta\n\tb",
		"tab a shift+tab":                              "a",
		"世界 shift+left ctrl+x home ctrl+v":             "界世",
		"ab enter cd up delete":                        "abcd",
		"word enter next ctrl+z":                       "word\n",
		"word ctrl+z ctrl+y ctrl+home backspace right": "word",
	} {
		b, clipboard := New(""), new(board)
		for chord := range strings.FieldsSeq(keys) {
			press(b, clipboard, chord)
		}
		if b.Text() != want {
			t.Errorf("%s gives %q", keys, b.Text())
		}
	}
}

func TestAnyKeysLeaveEveryLetterDrawnOnceAndCanBeUndone(t *testing.T) {
	keys := strings.Fields("x 世 \" ` /* // 1. } { enter backspace delete tab shift+tab left shift+up shift+right ctrl+left ctrl+right down home end ctrl+a ctrl+x ctrl+v ctrl+z ctrl+y")
	rapid.Check(t, func(t *rapid.T) {
		const start = "func f() {\n\treturn `a\nb` // é\n}"
		b, clipboard := New(start), new(board)
		for _, chord := range rapid.SliceOf(rapid.SampledFrom(keys)).Draw(t, "keys") {
			press(b, clipboard, chord)
		}
		for i := range b.Lines() {
			drawn := ""
			for piece := range Pieces(b.Line(i), b.Spans(i), 0, 1<<20) {
				drawn += piece.Text
			}
			if want := strings.ReplaceAll(string(b.Line(i)), "\t", ""); drawn != want {
				t.Fatalf("%q is drawn as %q", want, drawn)
			}
		}
		for len(b.done) > 0 {
			b.Undo()
		}
		if b.Text() != start {
			t.Fatalf("undone, it is %q", b.Text())
		}
	})
}

func TestSourceIsColouredByItsTokens(t *testing.T) {
	want := []Span{{2, Keyword}, {3, Plain}, {6, Builtin}, {7, Plain}, {10, Quoted}, {12, Plain}, {13, Number}, {14, Plain}, {18, Comment}}
	if got := New(`if len("é")>1 // x`).Spans(0); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestLongLinesWrapAfterASpace(t *testing.T) {
	for text, want := range map[string]string{
		"short\n\nlines\n":      "short\n\nlines",
		"a.go:3: it ran for 2s": "a.go:3: \nit ran \nfor 2s",
		"/a/very/long/path":     "/a/very/\nlong/pat\nh",
		"練習の曲です":                "練習の曲\nです",
	} {
		if got := Wrap(text, 8); got != want {
			t.Errorf("%q wraps as %q, want %q", text, got, want)
		}
	}
}
