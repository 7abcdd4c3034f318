package charset

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"
)

const (
	sampleSize = 64 << 10 // bytes of non-ASCII lines that a guess rests on
	impossible = -8       // the score of a byte that an encoding lacks
	closeCall  = 0.9      // the share of the best score from which a second is a rival
)

// detect names the encoding of data, and a rival if it is a close call.
func detect(data []byte) (name, rival string) {
	head := data[:min(len(data), 256)]
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return "utf-16le", ""
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return "utf-16be", ""
	case zeros[1] > len(head)/4 && zeros[0] < zeros[1]/4:
		return "utf-16le", ""
	case zeros[0] > len(head)/4 && zeros[1] < zeros[0]/4:
		return "utf-16be", ""
	case bytes.HasPrefix(data, []byte(byteOrderMark)) || utf8.Valid(data):
		return UTF8, ""
	}
	sample := foreignLines(data)
	name, best, second := "windows-1252", scoreWestern(sample), float64(impossible*sampleSize)
	for _, c := range charsets {
		if c.likely == nil {
			continue
		}
		switch score := c.score(sample); {
		case score > best:
			name, rival, best, second = c.name, name, score, best
		case score > second:
			rival, second = c.name, score
		}
	}
	if best > 0 && second < best*closeCall {
		rival = ""
	}
	return name, rival
}

// firstForeign returns the index of the first byte that is not ASCII, or len(data).
func firstForeign(data []byte) (at int) {
	for at+8 <= len(data) && binary.LittleEndian.Uint64(data[at:])&0x8080808080808080 == 0 {
		at += 8
	}
	for at < len(data) && data[at] < utf8.RuneSelf {
		at++
	}
	return at
}

// cutForeign splits data around its first line that is not plain ASCII.
func cutForeign(data []byte) (ascii, line, rest []byte) {
	at := firstForeign(data)
	if at == len(data) {
		return data, nil, nil
	}
	from, to := bytes.LastIndexByte(data[:at], '\n')+1, len(data)
	if end := bytes.IndexByte(data[at:], '\n'); end >= 0 {
		to = at + end + 1
	}
	return data[:from], data[from:to], data[to:]
}

// foreignLines returns the first lines that are not plain ASCII.
func foreignLines(data []byte) (sample []byte) {
	for len(data) > 0 && len(sample) < sampleSize {
		var line []byte
		_, line, data = cutForeign(data)
		sample = append(sample, line[:min(len(line), sampleSize)]...)
	}
	return sample
}

// score adds up how likely each character of the sample is in c's language.
func (c charset) score(sample []byte) (total float64) {
	decoder := c.encoding.NewDecoder()
	var decoded [8]byte
	for at := 0; at < len(sample); {
		lead, size := sample[at], 2
		switch {
		case lead < utf8.RuneSelf:
			at++
			continue
		case c.name == ShiftJIS && lead >= 0xA1 && lead <= 0xDF: // half-width katakana
			total += 0.2
			at++
			continue
		case c.name == UTF8:
			_, size = utf8.DecodeRune(sample[at:])
		}
		character := sample[at:min(at+size, len(sample))]
		n, _, _ := decoder.Transform(decoded[:], character, true)
		if r, width := utf8.DecodeRune(decoded[:n]); r == utf8.RuneError || width != n || len(character) < 2 {
			total += impossible
			at++
			continue
		}
		total += c.likely(lead, character[1])
		at += size
	}
	return total
}

func likelyJapanese(lead, _ byte) float64 {
	switch {
	case lead == 0x82 || lead == 0x83: // kana and full-width letters
		return 2.4
	case lead <= 0x98: // punctuation and the everyday kanji
		return 2
	}
	return 0.7
}

func likelyKorean(lead, trail byte) float64 {
	switch {
	case lead < 0xA1 || trail < 0xA1: // the rare syllables that Windows added
		return 0.1
	case lead >= 0xB0 && lead <= 0xC8: // the everyday syllables
		return 2
	case lead < 0xB0: // symbols and kana
		return 1.5
	}
	return -0.5 // hanja
}

func likelyChinese(lead, trail byte) float64 {
	switch {
	case lead < 0xA1 || trail < 0xA1:
		return 0.1
	case lead <= 0xA5 || lead >= 0xB0 && lead <= 0xD7: // punctuation, kana and the everyday characters
		return 1.45
	}
	return 0.5
}

func likelyTaiwanese(lead, _ byte) float64 {
	if lead >= 0xA1 && lead <= 0xC6 { // punctuation and the everyday characters
		return 1.25
	}
	return 0
}

// scoreWestern favours accents and punctuation that stand alone among ASCII.
func scoreWestern(sample []byte) (total float64) {
	at := func(i int) byte {
		if i < 0 || i >= len(sample) {
			return ' '
		}
		return sample[i]
	}
	lower := func(b byte) bool { return b >= 'a' && b <= 'z' }
	for i, b := range sample {
		switch before, after := at(i-1), at(i+1); {
		case b < utf8.RuneSelf:
		case before >= utf8.RuneSelf || after >= utf8.RuneSelf:
			total -= 0.5
		case (b >= 0xC0 || b == 0x92) && lower(before|0x20) && lower(after) && at(i-2) < utf8.RuneSelf:
			total += 2.5 // an accent or an apostrophe inside a word
		case b >= 0xA0:
			total++
		default:
			total += 0.2
		}
	}
	return total
}
