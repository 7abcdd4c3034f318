package paint

import (
	"image"
	"image/color"
	"image/draw"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Align says which part of a text lies at its x.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// Type is how a text is set. Its fonts cover Latin, Greek and Cyrillic, so users'
// own text belongs in the toolkit's labels.
type Type struct {
	Size  float32
	Color color.NRGBA
	Bold  bool
	Align Align
}

// typeface is a font, and the advance of each ASCII character at size 1.
type typeface struct {
	font     *opentype.Font
	advances [128]float32
}

var typefaces = sync.OnceValue(func() map[bool]*typeface {
	return map[bool]*typeface{false: loadTypeface(gomedium.TTF), true: loadTypeface(gobold.TTF)}
})

func loadTypeface(ttf []byte) *typeface {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		panic(err) // the fonts are compiled in
	}
	t := &typeface{font: parsed}
	for char := range t.advances {
		t.advances[char] = t.measure(rune(char))
	}
	return t
}

func (t *typeface) measure(char rune) float32 {
	const em = 1024
	index, _ := t.font.GlyphIndex(nil, char) // a missing glyph is index 0, which has a width too
	advance, _ := t.font.GlyphAdvance(nil, index, fixed.I(em), font.HintingNone)
	return float32(advance.Round()) / em
}

func (t *typeface) advance(char rune) float32 {
	if int(char) < len(t.advances) {
		return t.advances[char]
	}
	return t.measure(char)
}

// Width returns how wide text is.
func (t Type) Width(text string) (width float32) {
	face := typefaces()[t.Bold]
	for _, char := range text {
		width += face.advance(char) * t.Size
	}
	return width
}

// Within returns t, made smaller if text would be wider than width.
func (t Type) Within(text string, width float32) Type {
	if full := t.Width(text); full > width {
		t.Size = float32(int(t.Size * width / full))
	}
	return t
}

// Text draws a line of text whose capitals are centred on y. Each character is a
// quad from an atlas, so text that changes every frame costs nothing more.
func (s *Scene) Text(x, y float32, text string, t Type) {
	const halfCapital = 0.36
	if t.Color.A == 0 || !(y > -t.Size && y < s.Height+t.Size) {
		return
	}
	x -= t.Width(text) * float32(t.Align) / 2
	face := typefaces()[t.Bold]
	for _, char := range text {
		if char != ' ' {
			s.Quads = append(s.Quads, Quad{Rect: Rect{X: x, Y: y + t.Size*halfCapital}, Color: t.Color, Shape: glyph, size: t.Size, bold: t.Bold, char: char})
		}
		x += face.advance(char) * t.Size
	}
}

// glyphCoverage renders a character, with the origin on its baseline.
func glyphCoverage(char rune, bold bool, pixels int) *image.Alpha {
	face, err := opentype.NewFace(typefaces()[bold].font, &opentype.FaceOptions{Size: float64(pixels), DPI: 72})
	if err != nil {
		return &image.Alpha{}
	}
	bounds, source, from, _, _ := face.Glyph(fixed.Point26_6{}, char)
	coverage := image.NewAlpha(bounds)
	if source != nil {
		draw.Draw(coverage, bounds, source, from, draw.Src)
	}
	return coverage
}
