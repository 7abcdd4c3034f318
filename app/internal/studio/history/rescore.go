package history

import (
	"errors"
	"slices"

	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/words"
	"woodshed/plugins"
)

// rescoring is the form that lists one lap's score under every rule set.
type rescoring struct {
	*History
	lap     *Review
	form    *studio.Form
	list    *studio.Field
	plugins []*plugins.Plugin
	scores  []rescored
	jobs    []*studio.Job
}

// rescored is a lap under one rule set. It is empty while it is being worked out.
type rescored struct {
	review *Review
	err    error
}

func (h *History) askRules() {
	r := &rescoring{History: h, lap: h.review, list: studio.List(nil)}
	r.form = &studio.Form{
		Title: "This lap under other rules", Fields: []*studio.Field{r.list}, Text: " ", Wide: true,
		Buttons: []studio.Button{{Label: "Show", Run: r.showChosen}, {Label: "Parameters…", Run: r.askValues, Stays: true}},
		Closed: func() {
			for _, job := range r.jobs {
				job.Cancel()
			}
		},
	}
	r.list.Changed = r.describe
	h.studio.Ask(r.form)
	catalog := h.studio.Catalog
	r.jobs = append(r.jobs, studio.Go(h.studio, "", func(*studio.Job) ([]*plugins.Plugin, error) { return catalog.List(plugins.Rules), nil }, r.listed))
}

func (r *rescoring) listed(all []*plugins.Plugin) {
	r.plugins, r.scores = all, make([]rescored, len(all))
	rows := make([]studio.Row, len(all))
	for i, plugin := range all {
		rows[i] = studio.Row{Text: plugin.Name, Detail: "…"}
	}
	r.list.SetRows(rows)
	r.describe()
	r.scoreFrom(0)
}

func (r *rescoring) describe() {
	if i := r.list.Index(); i >= 0 {
		r.form.Text = r.plugins[i].Doc
	}
}

// scoreFrom takes the rule sets one at a time, so that a long list starts no crowd of processes.
func (r *rescoring) scoreFrom(i int) {
	if i == len(r.plugins) {
		return
	}
	values := r.studio.PluginValues(r.plugins[i].Name)
	if r.plugins[i].Name == r.lap.Rules.Name {
		values = r.lap.Rules.Values
	}
	r.score(i, values, func() { r.scoreFrom(i + 1) })
}

func (r *rescoring) score(i int, values map[string]string, then func()) {
	played, chart, catalog := r.lap.Played, r.lap.chart, r.studio.Catalog
	played.Rules, r.scores[i] = store.Rules{Name: r.plugins[i].Name, Values: values}, rescored{}
	r.jobs = append(r.jobs, studio.Try(r.studio, "", func(job *studio.Job) (*Review, error) {
		return judgeAgain(job.Context(), catalog, played, chart)
	}, func(review *Review, err error) {
		row := studio.Row{Text: played.Rules.Name, Detail: "failed"}
		if r.scores[i] = (rescored{review, err}); err == nil {
			row = studio.Row{Text: review.Rules.String(), Detail: review.Score.Grade + "   " + words.Percent(review.Score.Accuracy)}
		}
		r.list.Rows = slices.Clone(r.list.Rows)
		r.list.Rows[i] = row
		then()
	}))
}

func (r *rescoring) chosen() (int, error) {
	i := r.list.Index()
	if i < 0 || r.scores[i] == (rescored{}) {
		return i, errors.New("that score is still being worked out")
	}
	return i, r.scores[i].err
}

func (r *rescoring) showChosen() error {
	i, err := r.chosen()
	if err == nil {
		review := r.scores[i].review
		review.id, review.generated, review.remark = r.lap.id, r.lap.generated, "re-scored"
		r.show(review)
	}
	return err
}

func (r *rescoring) askValues() error {
	i, err := r.chosen()
	if err != nil {
		return err
	} else if len(r.plugins[i].Params) == 0 {
		return errors.New(r.plugins[i].Name + " has no parameters")
	}
	fields, read := studio.ParamFields(r.plugins[i], r.scores[i].review.Rules.Values)
	r.studio.Ask(&studio.Form{Title: r.plugins[i].Name, Text: r.plugins[i].Doc, Fields: fields, Buttons: []studio.Button{{Label: "Score", Run: func() error {
		values, err := read()
		if err == nil {
			r.score(i, values, func() {})
		}
		return err
	}}}})
	return nil
}
