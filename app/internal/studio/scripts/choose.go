package scripts

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/words"
	"woodshed/plugins"
)

// job is a plugin with all that the user has said of how to run it.
type job struct {
	plugin *plugins.Plugin
	values map[string]string
	seed   uint64
}

// choose lists the plugins of a kind, and goes on to the form of the one that is picked.
func (x *Scripts) choose(kind plugins.Kind) {
	x.reread(func() {
		offered := slices.DeleteFunc(slices.Clone(x.installed.plugins), func(p *plugins.Plugin) bool { return p.Kind != kind })
		if kind == plugins.Drill {
			offered = slices.Insert(offered, 0, &plugins.Plugin{Name: "plain loop", Doc: "Loops the section, with no drill.", Shipped: true})
		}
		var rows []studio.Row
		for _, p := range offered {
			rows = append(rows, studio.Row{Text: p.Name, Detail: words.Shorten(words.FirstSentence(cmp.Or(p.Doc, "Your own script")), 100)})
		}
		list := studio.List(rows)
		current := map[plugins.Kind]string{plugins.Drill: x.DrillName(), plugins.Rules: nameOf(x.practice.RulesName())}[kind]
		list.Value, list.Instant = strconv.Itoa(max(slices.IndexFunc(offered, func(p *plugins.Plugin) bool { return p.Name == current }), 0)), true
		about := studio.Report()
		list.Changed = func() { about.Value = offered[list.Index()].Doc }
		list.Changed()
		x.studio.Ask(&studio.Form{
			Title: map[plugins.Kind]string{plugins.Drill: "Drill", plugins.Rules: "Rules", plugins.Macro: "Macro"}[kind], Wide: true,
			Fields: []*studio.Field{list, about},
			Buttons: []studio.Button{{Label: "Choose", Run: func() error {
				if p := offered[list.Index()]; p.Kind == plugins.AnyKind {
					x.chooseDrill("", nil)
					x.practice.Stop()
				} else {
					x.askUse(p)
				}
				return nil
			}}},
		})
	})
}

// askUse shows a plugin's form, and then puts it to its real use.
func (x *Scripts) askUse(p *plugins.Plugin) {
	switch p.Kind {
	case plugins.Drill:
		x.ask(p, "Start", nil, func(j job) {
			x.chooseDrill(p.Name, &j.seed)
			x.practice.Begin()
		})
	case plugins.Rules:
		x.ask(p, "Use", nil, func(job) {
			x.practice.Overrides.Rules = ""
			x.studio.Change(func(s *store.Settings) { s.Practice.Rules = p.Name })
			if x.studio.Screen() == studio.ScriptsScreen {
				x.practice.Begin()
			}
		})
	default:
		x.ask(p, "Run", nil, func(j job) {
			x.studio.Show(studio.EditScreen)
			x.runMacro(j)
		})
	}
}

// ask shows a plugin's parameters, and any more fields, and remembers the answers.
func (x *Scripts) ask(p *plugins.Plugin, verb string, more []*studio.Field, run func(job)) {
	s := x.studio
	start := p.Defaults(s.Song().Chart())
	shown := x.savedValues(p)
	for name, value := range start {
		shown[name] = cmp.Or(shown[name], value)
	}
	fields, read := studio.ParamFields(p, shown)
	seed := studio.Text("Seed", "")
	if seed.Hint = "The same number gives the same notes. Leave it empty for new ones."; p.Random {
		fields = append(fields, seed)
	}
	s.Ask(&studio.Form{Title: p.Name, Text: p.Doc, Fields: append(fields, more...), Buttons: []studio.Button{{Label: verb, Run: func() error {
		values, err := read()
		if err != nil {
			return err
		}
		j := job{p, values, freshSeed()}
		if text := strings.TrimSpace(seed.Value); text != "" {
			if j.seed, err = strconv.ParseUint(text, 10, 64); err != nil {
				return errors.New("the seed must be a whole number, or empty")
			}
		}
		// Only what differs is kept, so that the rest follows each chart and each version of the script.
		for name, value := range start {
			if values[name] == value {
				delete(values, name)
			}
		}
		s.SetPluginValues(p.Name, values)
		run(j)
		return nil
	}}}})
}

// freshSeed returns a seed that is short enough to tell a friend.
func freshSeed() uint64 { return rand.Uint64N(1_000_000) }

func (x *Scripts) savedValues(p *plugins.Plugin) map[string]string {
	return p.Accepted(x.studio.PluginValues(p.Name))
}
