// Package editing is the part of the studio that changes the chart: by keys, by
// the mouse and by playing along. It also draws what a charter works against.
package editing

import (
	"slices"

	"woodshed/app/internal/notefield"
	"woodshed/app/internal/paint"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/practice"
	"woodshed/charts"
	"woodshed/editor"
	"woodshed/engine"
)

// Editing is the state of the Edit screen. Only the main thread uses it.
type Editing struct {
	// Kind is what the digits and the mouse place.
	Kind charts.Kind
	// Keep is what notes keep when the timing changes.
	Keep editor.Keep

	studio    *studio.Studio
	practice  *practice.Practice
	view      notefield.View              // as last drawn
	typing    map[charts.Lane]charts.Note // the notes whose digits are down
	reference reference
	ranging   ranging
	mouse     mouse
	flags     []flag // as last drawn
	backdrop  backdrop
	recorder  recorder
	detector  detector
	review    review
	trial     trial
	tapped    func(engine.Tap) // set while a form listens to taps
}

// New adds editing to a studio.
func New(s *studio.Studio, p *practice.Practice) *Editing {
	e := &Editing{studio: s, practice: p, typing: map[charts.Lane]charts.Note{}}
	e.review.forget()
	s.Add(studio.Part{
		Actions: slices.Concat(
			e.newSongActions(), e.historyActions(), e.clipboardActions(), e.selectionActions(), e.detailActions(), e.markActions(),
			e.entryActions(), e.recordActions(), e.transformActions(), e.soundActions(), e.reviewActions(), e.trialActions(),
			e.syncActions(), e.timingActions(), e.viewActions(), e.goToActions(),
		),
		Frame: e.frame, Key: e.takesKey, Tap: e.tap, Opens: e.opens, Extensions: audioExtensions(), Pointer: e.point,
		Behind: e.drawBehind, Over: e.drawOver, Beside: e.referenceWidth, Strip: e.drawStrip,
		Leaving: e.letGo, Interrupted: e.letGo, Shown: e.letGo, Opened: e.opened, Closed: e.backdrop.close,
	})
	return e
}

func (e *Editing) song() *studio.Song { return e.studio.Song() }

func (e *Editing) shows() bool { return e.studio.Screen() == studio.EditScreen }

func (e *Editing) frame() {
	e.followRecording()
	e.followDrag()
	e.followTrack()
	if e.shows() {
		e.followEdits()
	}
}

// letGo ends all that keys and buttons are in the middle of.
func (e *Editing) letGo() {
	e.stopRecording()
	clear(e.typing)
	e.mouse = mouse{}
}

func (e *Editing) opened() {
	if e.ranging, e.trial = (ranging{}), (trial{}); !slices.Contains(e.song().Song().Charts, e.reference.chart) {
		e.reference = reference{}
	}
	e.review.forget()
}

func (e *Editing) takesKey(k *studio.Keystroke) bool {
	return e.trialTakes(k) || e.shows() && (e.recorderTakes(k) || e.entryTakes(k))
}

func (e *Editing) tap(tap engine.Tap) {
	if e.tapped != nil {
		e.tapped(tap)
	} else if e.shows() && e.studio.Playing() && e.studio.Form() == nil {
		e.record(tap)
	}
}

func (e *Editing) drawBehind(scene *paint.Scene, v *notefield.View) {
	if e.shows() {
		e.view = *v
		e.drawBackdrop(scene, v)
		e.drawRange(scene, v)
	}
}

func (e *Editing) drawOver(scene *paint.Scene, v *notefield.View) {
	if !e.shows() {
		return
	}
	e.drawReference(scene, v)
	e.drawSounds(scene, v)
	e.drawFindings(scene, v)
	e.drawErrors(scene, v)
	e.drawFlags(scene, v)
	e.drawTyping(scene, v)
	e.drawMouse(scene, v)
	e.drawRecording(scene, v)
}

// inEdit puts actions in a group of a menu, on the Edit screen alone.
func inEdit(menu studio.Menu, group string, actions ...studio.Action) []studio.Action {
	return studio.InMenu(menu, group, studio.EditScreen, actions...)
}

// edit returns an action's function that makes an edit, and says why if it is refused.
func (e *Editing) edit(change func(*editor.Document) error) func() {
	return func() { e.studio.Refuse(change(e.song().Document)) }
}

// ask opens a form with one button.
func (e *Editing) ask(title, button string, run func() error, fields ...*studio.Field) *studio.Form {
	form := &studio.Form{Title: title, Fields: fields, Buttons: []studio.Button{{Label: button, Run: run}}}
	e.studio.Ask(form)
	return form
}
