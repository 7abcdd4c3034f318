package scripts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"woodshed/app/internal/studio"
	"woodshed/plugins"
)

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
