package practice

import (
	"cmp"
	"context"
	"maps"

	"woodshed/app/internal/studio"
	"woodshed/charts"
	"woodshed/plugins"
)

// rulesChoice is a rule set with its parameters.
type rulesChoice struct {
	name   string // or a file
	values map[string]string
}

// RulesName returns the name or file of the rules that laps are judged by.
func (p *Practice) RulesName() string {
	return cmp.Or(p.Overrides.Rules, p.studio.Settings().Practice.Rules)
}

func (p *Practice) wantedRules(o Order) rulesChoice {
	switch {
	case o.Rules != "":
		return rulesChoice{o.Rules, o.Values}
	case p.Overrides.Rules != "":
		return rulesChoice{p.Overrides.Rules, p.Overrides.Values}
	}
	return rulesChoice{p.RulesName(), p.studio.Settings().Plugins[p.RulesName()]}
}

// judging is a rules script that is started for a chart, or starting.
type judging struct {
	rulesChoice
	chart    charts.Chart // only what the rules are told of it
	started  bool
	outdated bool
	scorer   *plugins.Scorer
	err      error
	last     <-chan struct{} // closed when the scorer has done with its last lap
}

func (j *judging) suits(choice rulesChoice, c *charts.Chart) bool {
	return !j.outdated && j.name == choice.name && maps.Equal(j.values, choice.values) &&
		j.chart.Layout == c.Layout && maps.Equal(j.chart.Judge, c.Judge) && j.chart.Timing.Equal(c.Timing)
}

// referee keeps one rules script running from lap to lap, so that a retry is instant.
type referee struct {
	studio  *studio.Studio
	current *judging
}

// ready returns the script for a choice of rules, or nil while it is starting.
func (r *referee) ready(choice rulesChoice, c *charts.Chart) *judging {
	if j := r.current; j != nil && !j.started {
		return nil
	} else if j != nil && j.suits(choice, c) {
		return j
	} else if j != nil {
		r.studio.Background("", j.close, nil)
	}
	j := &judging{rulesChoice: rulesChoice{choice.name, maps.Clone(choice.values)}, chart: charts.Chart{Layout: c.Layout, Judge: c.Judge, Timing: c.Timing}}
	r.current = j
	catalog := r.studio.Catalog
	r.studio.Background("", func() error {
		var plugin *plugins.Plugin
		if plugin, j.err = catalog.Find(j.name, plugins.Rules); j.err == nil {
			// The script outlives the studio's context, to score a lap that ends as it closes.
			j.scorer, j.err = plugins.StartRules(context.Background(), plugin, plugin.Accepted(j.values), &j.chart)
		}
		return nil
	}, func() { j.started = true })
	return nil
}

// outdate has the script started afresh before the next lap.
func (r *referee) outdate() {
	if r.current != nil {
		r.current.outdated = true
	}
}

func (r *referee) close() {
	if r.current != nil {
		_ = r.current.close()
	}
}

// close ends the script once it has scored its last lap. It never fails.
func (j *judging) close() error {
	if j.last != nil {
		<-j.last
	}
	if j.scorer != nil {
		j.scorer.Close()
	}
	return nil
}
