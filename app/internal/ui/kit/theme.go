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
	theme.ColorNameDisabled:            paint.Mix(paint.Panel, paint.Muted, 0.6),
	theme.ColorNameForeground:          paint.Bright,
	theme.ColorNameForegroundOnPrimary: paint.Night,
	theme.ColorNamePrimary:             paint.Accent,
	theme.ColorNameHyperlink:           paint.Accent,
	theme.ColorNameFocus:               paint.Fade(paint.Accent, 0.25),
	theme.ColorNameSelection:           paint.Fade(paint.Accent, 0.25),
	theme.ColorNameInputBackground:     paint.Night,
	theme.ColorNameInputBorder:         paint.Rule,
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
