//go:build !nogui

// Package ui is the window. It and the packages below it, one for each screen,
// are the only importers of the toolkit, and only show what studio holds.
package ui

import (
	"errors"
	"os"
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/container"

	"woodshed/app/internal/shed"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/ui/dialog"
	"woodshed/app/internal/ui/history"
	"woodshed/app/internal/ui/kit"
	"woodshed/app/internal/ui/library"
	"woodshed/app/internal/ui/scripts"
	"woodshed/app/internal/ui/stage"
	"woodshed/engine/input"
)

// updateInterval is how often widgets follow the studio while nothing is pressed.
// The toolkit keeps a texture for every string that it has drawn.
const updateInterval = 100 * time.Millisecond

// screens makes the pane of each screen, when it is first shown.
var screens = map[studio.Screen]func(*shed.Shed) kit.Pane{
	studio.LibraryScreen: library.New,
	studio.SongScreens:   stage.New,
	studio.HistoryScreen: history.New,
	studio.ScriptsScreen: scripts.New,
}

type window struct {
	fyne.Window
	shed     *shed.Shed
	studio   *studio.Studio
	keyboard *kit.Keyboard
	bar      *topBar
	status   *statusBar
	toast    *toast
	dialogs  *dialog.Layer
	body     *fyne.Container
	panes    map[studio.Screen]kit.Pane
	pane     kit.Pane
	keys     keySource
	updated  time.Time
	stale    bool // a key has been pressed since the last update
	closed   bool
}

// Run shows the studio in a window, on the calling thread, until it quits.
func Run(s *shed.Shed, icon []byte) error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return errors.New("woodshed: there is no display to open a window on: set DISPLAY (Wayland needs XWayland), or see --help for the commands that need none")
	}
	app.SetMetadata(fyne.AppMetadata{ID: "org.woodshed.studio", Name: "Woodshed", Migrations: map[string]bool{"fyneDo": true}})
	toolkit := app.New()
	toolkit.Settings().SetTheme(kit.Theme())
	toolkit.SetIcon(fyne.NewStaticResource("icon.png", icon))
	w := newWindow(toolkit.NewWindow(s.Title()), s)
	s.Clipboard = toolkit.Clipboard()

	frames := fyne.NewAnimation(time.Hour, func(float32) { w.frame() })
	frames.RepeatCount = fyne.AnimationRepeatForever
	toolkit.Lifecycle().SetOnStarted(frames.Start)
	toolkit.Lifecycle().SetOnEnteredForeground(func() { w.keys.focus(true) })
	toolkit.Lifecycle().SetOnExitedForeground(func() {
		w.keys.focus(false)
		w.keyboard.FocusLost()
	})
	// The toolkit's last act is to save preferences, of which we have none. It queues that
	// for the main loop as the loop ends, and when it loses the race it waits for ever.
	if lifecycle, ok := toolkit.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		lifecycle.SetOnStoppedHookExecuted(nil)
	}
	w.ShowAndRun()
	return nil
}

func newWindow(native fyne.Window, parts *shed.Shed) *window {
	s := parts.Studio
	w := &window{
		Window: native, shed: parts, studio: s, keyboard: kit.NewKeyboard(s), bar: newTopBar(s, native.Canvas()),
		status: newStatusBar(s), toast: newToast(s), body: container.NewStack(), panes: map[studio.Screen]kit.Pane{},
	}
	w.dialogs = dialog.New(s, native.Canvas())
	w.dialogs.Pressed = w.followForms
	w.keyboard.Raw = func(key input.Key, down bool) {
		if !down { // any sooner, and the key that opens a form is typed into it
			defer w.followForms()
		}
		w.keys.relayKey(key, down)
		w.stale = true
	}
	w.SetPadded(false)
	w.SetMaster()
	w.SetContent(container.NewStack(
		container.NewWithoutLayout(w.keyboard),
		container.NewBorder(w.bar.Object(), w.status.Object(), nil, nil, container.NewStack(w.body, w.toast.Object())),
		w.dialogs.Object(),
	))
	w.Resize(fyne.NewSize(s.Settings().Window.Width, s.Settings().Window.Height))
	w.SetCloseIntercept(func() { s.Do("file.quit") })
	w.SetOnDropped(func(_ fyne.Position, items []fyne.URI) {
		if len(items) > 0 {
			s.Drop(items[0].Path())
		}
	})
	w.Canvas().Focus(w.keyboard)
	return w
}

// frame is the main thread's turn: it steps the studio, and draws.
func (w *window) frame() {
	if w.closed {
		return
	}
	s, start := w.studio, time.Now()
	s.Frame()
	if s.Quitting() {
		w.closed = true
		w.Close()
		return
	}
	w.keys.follow(s, w.Window)
	if w.showScreen() || w.stale || start.Sub(w.updated) >= updateInterval {
		w.update()
		w.updated, w.stale = start, false
	}
	if animated, ok := w.pane.(kit.Animated); ok {
		animated.Frame()
	}
	w.followForms()
	s.FrameTook(time.Since(start))
}

// showScreen swaps in the pane of the studio's screen, and reports whether it is new.
func (w *window) showScreen() bool {
	for screen, build := range screens {
		if screen&w.studio.Screen() == 0 {
			continue
		}
		if w.panes[screen] == nil {
			w.panes[screen] = build(w.shed)
		}
		if w.pane != w.panes[screen] {
			w.pane = w.panes[screen]
			w.Canvas().Focus(w.keyboard)
			w.body.Objects = []fyne.CanvasObject{w.pane.Object()}
			w.body.Refresh()
			return true
		}
	}
	return false
}

func (w *window) update() {
	s := w.studio
	if title := s.Title(); title != w.Title() {
		w.SetTitle(title)
	}
	if full := s.Settings().Window.FullScreen; full != w.FullScreen() {
		w.SetFullScreen(full)
	} else if size := w.Canvas().Size(); !full {
		s.Resized(size.Width, size.Height)
	}
	for _, pane := range []kit.Pane{w.bar, w.pane, w.status, w.toast} {
		pane.Update()
	}
}

// followForms shows the studio's form. Keys call it as well as frames, so that what
// is typed ahead during a slow frame reaches the right field.
func (w *window) followForms() {
	w.dialogs.Frame()
	w.keepFocus()
}

// keepFocus gives the keyboard back to the studio after every click and dialog,
// unless a text field or a form's control has it.
func (w *window) keepFocus() {
	canvas := w.Canvas()
	focused := canvas.Focused()
	if focused == fyne.Focusable(w.keyboard) || canvas.Overlays().Top() != nil || w.dialogs.Holds(focused) {
		return
	}
	if _, typing := focused.(kit.Typist); typing && w.studio.Form() == nil && !w.shed.Practice.Playing() {
		return
	}
	canvas.Focus(w.keyboard)
}
