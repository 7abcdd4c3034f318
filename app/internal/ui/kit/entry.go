//go:build !nogui

package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"woodshed/app/internal/studio"
)

// Entry is a one-line text field that hands on the keys that do not edit text:
// Enter, Escape, the vertical arrows, the function keys and most chords.
type Entry struct {
	widget.Entry
	// Key, if set, is offered each such key first, and reports whether it took it.
	Key    func(studio.Keystroke) bool
	studio *studio.Studio
	last   studio.Keystroke
}

// NewEntry returns an entry that hands those keys to s.
func NewEntry(s *studio.Studio) *Entry {
	e := &Entry{}
	e.Init(s, e)
	return e
}

// Init readies an entry that is embedded in the widget outer.
func (e *Entry) Init(s *studio.Studio, outer fyne.Widget) {
	e.studio, e.Wrapping = s, fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(outer)
}

// KeyDown implements desktop.Keyable.
func (e *Entry) KeyDown(event *fyne.KeyEvent) {
	e.last = Keystroke(event)
	e.Entry.KeyDown(event)
}

func (e *Entry) handOn() {
	stroke := e.last
	if e.last.Repeat = true; stroke.Key != "" && (e.Key == nil || !e.Key(stroke)) {
		e.studio.Press(stroke)
	}
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(event *fyne.KeyEvent) {
	switch name := event.Name; {
	case len(name) > 1 && name[0] == 'F', name == fyne.KeyReturn, name == fyne.KeyEnter, name == fyne.KeyEscape,
		name == fyne.KeyUp, name == fyne.KeyDown, name == fyne.KeyPageUp, name == fyne.KeyPageDown:
		e.handOn()
	default:
		e.Entry.TypedKey(event)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (e *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	if custom, ok := shortcut.(*desktop.CustomShortcut); ok && len(custom.KeyName) == 1 {
		e.handOn()
		return
	}
	e.Entry.TypedShortcut(shortcut)
}

// FocusLost implements fyne.Focusable.
func (e *Entry) FocusLost() {
	e.last = studio.Keystroke{}
	e.Entry.FocusLost()
}
