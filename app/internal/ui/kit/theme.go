//go:build !nogui

package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"woodshed/app/internal/paint"
)

type darkTheme struct{ fyne.Theme }

// Theme returns the window's theme, which is dark whatever the desktop's is.
func Theme() fyne.Theme { return darkTheme{theme.DefaultTheme()} }

var themeColours = map[fyne.ThemeColorName]color.NRGBA{
	theme.ColorNameBackground:          paint.Panel,
	theme.ColorNameButton:              paint.Raised,
	theme.ColorNameDisabledButton:      paint.Mix(paint.Panel, paint.Raised, 0.5),
	theme.ColorNameDisabled:            paint.Mix(paint.Panel, paint.Muted, 0.75),
	theme.ColorNameForegroundOnPrimary: paint.Night,
	theme.ColorNamePrimary:             paint.Accent,
	theme.ColorNameHyperlink:           paint.Accent,
	theme.ColorNameFocus:               paint.Fade(paint.Accent, 0.25),
	theme.ColorNameSelection:           paint.Fade(paint.Accent, 0.25),
	theme.ColorNameInputBackground:     paint.Night,
	theme.ColorNameInputBorder:         paint.Mix(paint.Rule, paint.Muted, 0.45),
	theme.ColorNameMenuBackground:      paint.Raised,
	theme.ColorNameOverlayBackground:   paint.Mix(paint.Panel, paint.Raised, 0.5),
	theme.ColorNameHeaderBackground:    paint.Raised,
	theme.ColorNamePlaceHolder:         paint.Muted,
	theme.ColorNameSeparator:           paint.Raised,
	theme.ColorNameError:               paint.Bad,
	theme.ColorNameSuccess:             paint.Good,
	theme.ColorNameWarning:             paint.Late,
}

var themeSizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:         13,
	theme.SizeNameInnerPadding: 6,
	theme.SizeNamePadding:      3,
	theme.SizeNameInlineIcon:   17,
}

func (t darkTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	if name == theme.ColorNameForeground {
		// The toolkit takes the opacity of a menu's shortcuts from the low byte of
		// 0.95 times this one's. For an opaque colour that is 50, and for 240 it is 228.
		return color.RGBA{R: 0xe4, G: 0xe7, B: 0xef, A: 240}
	}
	if c, ok := themeColours[name]; ok {
		return c
	}
	return t.Theme.Color(name, theme.VariantDark)
}

func (t darkTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := themeSizes[name]; ok {
		return size
	}
	return t.Theme.Size(name)
}
