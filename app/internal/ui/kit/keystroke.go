//go:build !nogui

package kit

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"woodshed/app/internal/studio"
	"woodshed/engine/input"
)

// Modifiers returns the modifier keys that are down, as a chord with no key.
func Modifiers() studio.Chord {
	var held fyne.KeyModifier
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		held = driver.CurrentKeyModifiers()
	}
	return studio.Chord{
		Ctrl:  held&fyne.KeyModifierShortcutDefault != 0,
		Alt:   held&fyne.KeyModifierAlt != 0,
		Shift: held&fyne.KeyModifierShift != 0,
	}
}

// Keystroke translates a key event. Letters go by their labels, so that Ctrl+Z is
// where the user's layout has it, and all else by place, so that the digits of a
// French keyboard need no Shift.
func Keystroke(e *fyne.KeyEvent) studio.Keystroke {
	k := studio.Keystroke{Chord: Modifiers(), Physical: input.KeyOfScanCode(e.Physical.ScanCode)}
	k.Key = k.Physical
	if name := string(e.Name); k.Key == "" || len(name) == 1 && name >= "A" && name <= "Z" {
		k.Key, _ = input.ParseKey(strings.ToLower(name)) // an unknown key has no name, and no action
	}
	return k
}

// Keyboard is the invisible widget that has the focus whenever no text field does.
// It hands every key to the studio.
type Keyboard struct {
	widget.BaseWidget
	// Raw, if set, is told of each key that goes down or up.
	Raw func(key input.Key, down bool)

	studio *studio.Studio
	last   studio.Keystroke
}

// NewKeyboard returns a keyboard for s.
func NewKeyboard(s *studio.Studio) *Keyboard {
	k := &Keyboard{studio: s}
	k.ExtendBaseWidget(k)
	return k
}

// CreateRenderer implements fyne.Widget.
func (k *Keyboard) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(&fyne.Container{})
}

// KeyDown implements desktop.Keyable. The toolkit calls it for a press but not for
// a repeat, and then calls TypedKey or TypedShortcut for both.
func (k *Keyboard) KeyDown(e *fyne.KeyEvent) {
	k.last = Keystroke(e)
	if k.Raw != nil {
		k.Raw(k.last.Physical, true)
	}
	k.studio.Press(k.last)
}

// KeyUp implements desktop.Keyable.
func (k *Keyboard) KeyUp(e *fyne.KeyEvent) {
	stroke := Keystroke(e)
	if k.Raw != nil {
		k.Raw(stroke.Physical, false)
	}
	if stroke.Physical == k.last.Physical {
		k.last = studio.Keystroke{}
	}
	k.studio.Release(stroke)
}

func (k *Keyboard) typed() {
	if k.last.Repeat {
		k.studio.Press(k.last)
	}
	k.last.Repeat = k.last.Key != ""
}

// TypedKey implements fyne.Focusable.
func (k *Keyboard) TypedKey(*fyne.KeyEvent) { k.typed() }

// TypedShortcut implements fyne.Shortcutable.
func (k *Keyboard) TypedShortcut(fyne.Shortcut) { k.typed() }

// TypedRune implements fyne.Focusable.
func (k *Keyboard) TypedRune(rune) {}

// FocusGained implements fyne.Focusable.
func (k *Keyboard) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (k *Keyboard) FocusLost() {
	k.last = studio.Keystroke{}
	k.studio.ReleaseAll()
}

// AcceptsTab implements fyne.Tabbable. On a form, Tab moves between the fields.
func (k *Keyboard) AcceptsTab() bool {
	form := k.studio.Form()
	return form == nil || form.Key != nil
}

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
