package studio

import (
	"woodshed/app/internal/notefield"
	"woodshed/app/internal/paint"
	"woodshed/engine"
)

// Part is how a piece of the studio joins in: its actions, and hooks that the main
// thread calls in the order that the parts were added. Any may be nil.
type Part struct {
	Actions []Action

	Frame          func()
	Leaving        func() // the song or the chart is about to be replaced, or the studio to close
	Opened         func() // another song or chart is open
	Shown          func() // another screen shows
	Interrupted    func() // a form has taken the keyboard
	PluginsChanged func() // the plugins folder has changed
	Closing        func() // the studio closes: stop what is playing
	Closed         func() // every job has ended: let go of files and processes

	// Key sees each keystroke before the keymap does, and reports whether it took it.
	Key func(*Keystroke) bool
	// Tap is given each key outside a lap, with the engine's exact stamp.
	Tap func(engine.Tap)
	// Opens is offered a file or folder that is no chart, and reports whether it took it.
	Opens func(path string) bool
	// Extensions are those of the files that Opens takes, for the Open form to list.
	Extensions []string

	// Behind and Over draw on the notefield of either screen, before and after the notes.
	Behind, Over func(*paint.Scene, *notefield.View)
	// Beside returns the width to keep free at the right of the notefield in Edit.
	Beside func() float32
	// Pointer is offered the mouse on the notefield, and reports whether it took it.
	Pointer func(Pointer, *notefield.View) bool
	// Strip draws on the whole-song strip, over its density.
	Strip func(*paint.Scene, Scale)
}

// Add joins a part to the studio.
func (s *Studio) Add(p Part) {
	s.parts, s.actions = append(s.parts, p), append(s.actions, p.Actions...)
	s.keymap = newKeymap(s.actions, s.settings.Keys)
}

// each calls one hook of every part that has it.
func (s *Studio) each(hook func(*Part) func()) {
	for i := range s.parts {
		if call := hook(&s.parts[i]); call != nil {
			call()
		}
	}
}
