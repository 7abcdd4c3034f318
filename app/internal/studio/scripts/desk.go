package scripts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/scripts/code"
	"woodshed/charts"
	"woodshed/charts/formats"
	"woodshed/plugins"
)

// saveDelay is how long typing must stop before the script is saved and checked.
const saveDelay = 500 * time.Millisecond

// desk is the state of the Scripts screen.
type desk struct {
	shelf  []*Draft // every script: the user's, and then the shipped ones
	draft  *Draft
	fault  error // of the last run
	trial  *studio.Job
	sloppy bool
}

// Draft is a script in the editor. One of the user's is saved as it is typed, which
// is safe because a broken save leaves the last good version in use.
type Draft struct {
	*code.Buffer
	Name, Path string
	Kind       plugins.Kind // AnyKind if it has never compiled
	err        error

	onDisk   string
	seen     int           // the buffer's revision, when last looked at
	typed    time.Duration // when that changed
	unsaved  bool
	saving   chan struct{} // closed when the last save has ended
	inFlight int
}

// Shelf returns a row for each script, and the index of the open one.
func (x *Scripts) Shelf() (rows []studio.Row, open int) {
	for _, d := range x.shelf {
		row := studio.Row{Text: d.Name, Detail: string(d.Kind)}
		if d.err != nil {
			row.Detail = "has errors"
		} else if !d.ReadOnly {
			row.Detail = "your " + row.Detail
		}
		rows = append(rows, row)
	}
	return rows, slices.Index(x.shelf, x.draft)
}

// OpenRow opens the script in a row of the Shelf.
func (x *Scripts) OpenRow(i int) {
	if i < len(x.shelf) {
		x.saveDraft()
		x.draft = x.shelf[i]
	}
}

// Draft returns the open script, or nil.
func (x *Scripts) Draft() *Draft { return x.draft }

// Problems returns what is wrong with the open script: its errors, or else the fault of its last run.
func (x *Scripts) Problems() []charts.Problem {
	if x.draft == nil {
		return nil
	}
	if all, found := errors.AsType[plugins.Problems](x.draft.err); found {
		return all
	}
	if one, found := errors.AsType[charts.Problem](cmp.Or(x.draft.err, x.fault)); found && one.File == x.draft.Path {
		return []charts.Problem{one}
	}
	return nil
}

// failed notes how a run has ended.
func (x *Scripts) failed(failure error) {
	if x.fault = failure; failure != nil {
		fmt.Fprintln(&x.Console, failure)
	}
}

// showInstalled brings the shelf up to date, and keeps each draft's text and undo history.
func (x *Scripts) showInstalled() {
	var shelf []*Draft
	shelve := func(path, source string) *Draft {
		d := &Draft{Buffer: code.New(source), Name: nameOf(path), Path: path, onDisk: source}
		if i := slices.IndexFunc(x.shelf, func(d *Draft) bool { return d.Path == path }); i >= 0 {
			d = x.shelf[i]
		}
		shelf = append(shelf, d)
		return d
	}
	for _, file := range x.installed.files {
		d := shelve(file.Path, file.Source)
		if file.Plugin != nil {
			d.Kind = file.Plugin.Kind
		}
		if file.Source != d.onDisk && d.inFlight == 0 {
			x.reload(d)
		} else if file.Source == d.onDisk {
			d.err = file.Err
		}
	}
	for _, kind := range []plugins.Kind{plugins.Drill, plugins.Macro, plugins.Rules} {
		for _, p := range x.installed.plugins {
			if p.Shipped && p.Kind == kind {
				d := shelve(p.Path, p.Source)
				d.Kind, d.ReadOnly = kind, true
			}
		}
	}
	if x.shelf = shelf; !slices.Contains(shelf, x.draft) {
		x.saveDraft()
		x.draft = shelf[0]
	}
}

// reload takes in what another program has saved, as a step that can be undone. It
// reads the file itself, since the catalog may not yet have seen the draft's own last save.
func (x *Scripts) reload(d *Draft) {
	known, catalog := d.onDisk, x.studio.Catalog
	studio.Go(x.studio, "", func(*studio.Job) (plugins.File, error) { return catalog.File(d.Path), nil }, func(file plugins.File) {
		if d.onDisk != known || d.inFlight > 0 {
			return
		}
		if d.err = file.Err; file.Source != known && d.Text() == known {
			d.SetText(file.Source)
			d.onDisk, d.seen = file.Source, d.Revision()
		}
	})
}

func (x *Scripts) followDraft() {
	switch d := x.draft; {
	case d == nil:
	case d.Revision() != d.seen:
		d.seen, d.typed, d.unsaved, x.fault = d.Revision(), x.studio.Elapsed(), true, nil
	case d.unsaved && x.studio.Elapsed()-d.typed > saveDelay:
		x.saveDraft()
	}
}

func (x *Scripts) saveDraft() {
	if d := x.draft; d != nil && !d.ReadOnly && d.Text() != d.onDisk {
		x.save(d, nil)
	} else if d != nil {
		d.unsaved = false
	}
}

// save writes a draft, checks it, and then calls then, unless it is nil.
func (x *Scripts) save(d *Draft, then func(plugins.File)) {
	s, text, former, before, done := x.studio, d.Text(), d.onDisk, d.saving, make(chan struct{})
	d.onDisk, d.unsaved, d.saving = text, false, done
	d.inFlight++
	var failure error
	studio.Go(s, "", func(*studio.Job) (plugins.File, error) {
		if before != nil {
			<-before
		}
		if text != former {
			failure = write(s, d.Path, text, former)
		}
		close(done)
		return s.Catalog.File(d.Path), nil
	}, func(file plugins.File) {
		if d.inFlight--; failure != nil {
			d.onDisk = former
			s.Fail(failure)
			return
		}
		if d.inFlight == 0 {
			d.err = file.Err
		}
		if then != nil {
			then(file)
		}
	}).Firm = true
}

// write saves text, and first sets aside a version that another program has saved since former.
func write(s *studio.Studio, path, text, former string) error {
	if other, err := plugins.ReadSource(path); err == nil && other != former && other != text {
		aside := path + ".other"
		if err := formats.WriteFile(aside, []byte(other)); err != nil {
			return err
		}
		s.Post(func() {
			s.Warn(charts.Problem{File: path, Message: "another program changed this as you typed: its version is kept as " + aside})
		})
	}
	return formats.WriteFile(path, []byte(text))
}

// withDraft calls use with the open script, if it compiles.
func (x *Scripts) withDraft(use func(*plugins.Plugin)) {
	d := x.draft
	if d.ReadOnly {
		use(x.installed.plugins[slices.IndexFunc(x.installed.plugins, func(p *plugins.Plugin) bool { return p.Path == d.Path })])
		return
	}
	x.save(d, func(file plugins.File) {
		if x.studio.Refuse(file.Err); file.Err == nil {
			use(file.Plugin)
		}
	})
}

func (x *Scripts) askNew() {
	name, kind := studio.Text("Name", "my-script"), studio.Choice("Kind", "drill", "drill", "rules", "macro")
	kind.Hint = "A drill decides what is played, rules judge and score it, and a macro edits the chart."
	x.studio.Ask(&studio.Form{Title: "New script", Fields: []*studio.Field{name, kind}, Buttons: []studio.Button{{Label: "Create", Run: func() error {
		source, err := plugins.Starter(plugins.Kind(kind.Value))
		return cmp.Or(err, x.create(name.Value, source))
	}}}})
}

func (x *Scripts) askName(suggested, source string) {
	name := studio.Text("Name", suggested)
	x.studio.Ask(&studio.Form{Title: "Add to your scripts", Fields: []*studio.Field{name}, Buttons: []studio.Button{
		{Label: "Add", Run: func() error { return x.create(name.Value, source) }},
	}})
}

func (x *Scripts) create(name, source string) error {
	s, name := x.studio, strings.TrimSuffix(strings.TrimSpace(name), ".go")
	if slices.ContainsFunc(x.shelf, func(d *Draft) bool { return strings.EqualFold(d.Name, name) }) {
		return fmt.Errorf("there is already a script named %s: choose another name", name)
	}
	studio.Go(s, "", func(*studio.Job) (string, error) {
		path, err := s.Catalog.Create(name, source)
		if err == nil {
			s.Catalog.File(path)
		}
		return path, err
	}, func(path string) {
		s.Show(studio.ScriptsScreen)
		x.reread(func() { x.OpenRow(max(slices.IndexFunc(x.shelf, func(d *Draft) bool { return d.Path == path }), 0)) })
	})
	return nil
}

// install offers to copy a .go file that is opened or dropped on the window.
func (x *Scripts) install(path string) bool {
	if !strings.HasSuffix(path, ".go") {
		return false
	}
	studio.Go(x.studio, "", func(*studio.Job) (string, error) { return plugins.ReadSource(path) }, func(source string) { x.askName(nameOf(path), source) })
	return true
}
