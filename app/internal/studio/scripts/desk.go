package scripts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/scripts/code"
	"woodshed/charts"
	"woodshed/plugins"
)

// desk is the state of the Scripts screen.
type desk struct {
	shelf  []*Draft // every script: the user's, and then the shipped ones
	draft  *Draft
	fault  error // of the last run
	trial  *studio.Job
	sloppy bool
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
