// Package charset turns the bytes of a chart file into text and back. Most
// formats declare no encoding, so it tells them apart by what the text would be.
package charset

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// The encodings that writers ask for by name.
const (
	UTF8     = "utf-8"
	ShiftJIS = "shift-jis"
)

const byteOrderMark = "\uFEFF"

type charset struct {
	name     string
	alias    string // the Windows code page
	encoding encoding.Encoding
	// likely scores one character of two or more bytes. Nil: never guessed by score.
	likely func(lead, trail byte) float64
}

var charsets = []charset{
	{UTF8, "cp65001", unicode.UTF8, func(_, _ byte) float64 { return 4 }},
	{ShiftJIS, "cp932", japanese.ShiftJIS, likelyJapanese},
	{"euc-kr", "cp949", korean.EUCKR, likelyKorean},
	{"gbk", "cp936", simplifiedchinese.GBK, likelyChinese},
	{"big5", "cp950", traditionalchinese.Big5, likelyTaiwanese},
	{"windows-1252", "cp1252", charmap.Windows1252, nil},
	{"utf-16le", "cp1200", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), nil},
	{"utf-16be", "cp1201", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), nil},
}

// Names returns the encodings that Decode tells apart.
func Names() []string {
	names := make([]string, len(charsets))
	for i, c := range charsets {
		names[i] = c.name
	}
	return names
}

func lookup(name string) (charset, error) {
	plain := strings.NewReplacer("-", "", "_", "", " ", "").Replace
	name = strings.ToLower(name)
	for _, c := range charsets {
		if plain(name) == plain(c.name) || plain(name) == c.alias {
			return c, nil
		}
	}
	if other, err := htmlindex.Get(name); err == nil {
		return charset{name: name, encoding: other}, nil
	}
	return charset{}, fmt.Errorf("%q is not a known encoding: use %s", name, strings.Join(Names(), ", "))
}

// Check returns an error if no encoding has the given name.
func Check(name string) error {
	_, err := lookup(name)
	return err
}

// Style is how a text is stored.
type Style struct {
	Encoding string
	BOM      bool
	CRLF     bool
	ASCII    bool // it has no other characters, so that it shows no encoding
}

// Text is a decoded file.
type Text struct {
	Style
	Content string // with "\n" ending each line
	Rival   string // another encoding that fits about as well, or ""
	BadLine int    // the first line with bytes that the encoding lacks, or 0
}

// Decode reads data in the named encoding, or if name is "" in the one that fits best.
func Decode(data []byte, name string) (Text, error) {
	var text Text
	if name == "" {
		name, text.Rival = detect(data)
	}
	c, err := lookup(name)
	if err != nil {
		return text, err
	}
	text.Encoding = c.name
	converted := c.name != UTF8 || !utf8.Valid(data)
	if converted {
		if data, err = c.decode(data); err != nil {
			return text, fmt.Errorf("the file is not in %s: %w", c.name, err)
		}
	}
	body := bytes.TrimLeft(data, byteOrderMark)
	text.BOM, text.CRLF, text.ASCII = len(body) < len(data), bytes.Contains(body, []byte("\r\n")), firstForeign(data) == len(data)
	content := withNewlines(body)
	if converted {
		if before, _, bad := strings.Cut(content, string(utf8.RuneError)); bad {
			text.BadLine = 1 + strings.Count(before, "\n")
		}
	}
	text.Content = content
	return text, nil
}

// decode returns data as UTF-8. Where ASCII stands for itself, it converts only the lines that have more.
func (c charset) decode(data []byte) ([]byte, error) {
	decoder := c.encoding.NewDecoder()
	if c.likely == nil {
		return decoder.Bytes(data)
	}
	out := make([]byte, 0, len(data)+len(data)/16)
	for {
		ascii, foreign, rest := cutForeign(data)
		text, err := decoder.Bytes(foreign)
		if out, data = append(append(out, ascii...), text...), rest; err != nil || len(rest) == 0 {
			return out, err
		}
	}
}

// withNewlines returns text with "\n" for each "\r\n" and each lone "\r".
func withNewlines(text []byte) string {
	var out strings.Builder
	out.Grow(len(text))
	for {
		at := bytes.IndexByte(text, '\r')
		if at < 0 {
			out.Write(text)
			return out.String()
		}
		out.Write(text[:at])
		if text = text[at+1:]; len(text) == 0 || text[0] != '\n' {
			out.WriteByte('\n')
		}
	}
}

// readsAs reports whether data would be read as text by one who is not told its encoding.
func readsAs(data, text []byte) bool {
	back, err := Decode(data, "")
	return err == nil && back.Content == withNewlines(text)
}

// Encode stores UTF-8 text in the given style. Text that the encoding cannot spell,
// or that would be taken for another, is stored as UTF-8 with a byte order mark, and ok is then false.
func Encode(text []byte, style Style) (data []byte, ok bool) {
	if style.CRLF {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	marked := func() []byte { return append([]byte(byteOrderMark), text...) }
	if data = text; style.BOM {
		data = marked()
	}
	if style.Encoding == UTF8 {
		return data, true
	}
	c, err := lookup(style.Encoding)
	if err == nil {
		data, err = c.encoding.NewEncoder().Bytes(data)
	}
	if err != nil || !readsAs(data, text) {
		return marked(), false
	}
	return data, true
}
