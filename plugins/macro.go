package plugins

import (
	"context"
	"io"
	"slices"

	"woodshed/charts"
	"woodshed/charts/analysis"
	"woodshed/plugins/internal/wire"
)

// Selection is what a macro is asked to work on.
type Selection struct {
	Section charts.Section // empty for the whole chart
	Notes   []charts.Note  // in order; none stands for all those in Section
}

// Edit is what a macro has made of a chart. Its notes and scrolls are each valid,
// but new notes may stack on others.
type Edit struct {
	Notes    []charts.Note   // all of the chart's, in order
	Scrolls  []charts.Scroll // all of the chart's, in order
	Findings []analysis.Finding
}

// RunMacro runs a macro on a copy of the chart, and writes to out what it prints and says.
func RunMacro(ctx context.Context, p *Plugin, setting Setting, selection Selection, out io.Writer) (Edit, error) {
	if err := p.mustBe(Macro); err != nil {
		return Edit{}, err
	}
	world, err := setting.world()
	if err != nil {
		return Edit{}, err
	}
	c := setting.Chart
	if selection.Section.Empty() {
		selection.Section = c.Whole()
	}
	if world.Plan.Section = wire.ScriptSection(selection.Section); len(selection.Notes) == 0 {
		selection.Notes = c.In(selection.Section)
	}
	for i, n := range c.Notes {
		_, world.Notes[i].Selected = slices.BinarySearchFunc(selection.Notes, n, charts.CompareNotes)
	}
	proc, err := p.start(ctx, setting.Values)
	if err != nil {
		return Edit{}, err
	}
	defer proc.close()
	report, failure := proc.ask(ctx, wire.Order{Macro: world})
	for _, notice := range report.Notices {
		if notice.Verb == wire.Say {
			notice.Text += "\n"
		}
		if _, err := io.WriteString(out, notice.Text); err != nil {
			return Edit{}, err
		}
	}
	if failure != nil {
		return Edit{}, failure
	}
	return editOf(report.Edit, c, p.Name), nil
}

func editOf(done wire.Edit, c *charts.Chart, name string) Edit {
	edit := Edit{Notes: c.Notes, Scrolls: c.Timing.Scrolls}
	if done.SetsNotes {
		edit.Notes = make([]charts.Note, len(done.Notes))
		for i, n := range done.Notes {
			edit.Notes[i] = chartNote(n, c.Notes)
		}
		charts.SortNotes(edit.Notes)
	}
	if done.SetsScrolls {
		edit.Scrolls = nil
		for _, s := range done.Scrolls {
			edit.Scrolls = append(edit.Scrolls, charts.Scroll{Beat: wire.Beat(s.Beat), Factor: s.Value})
		}
	}
	for _, f := range done.Findings {
		edit.Findings = append(edit.Findings, analysis.Finding{Beat: wire.Beat(f.Beat), Lane: charts.Lane(f.Lane), Severity: analysis.Warning, Code: name, Message: f.Message})
	}
	slices.SortStableFunc(edit.Findings, func(a, b analysis.Finding) int { return a.Beat.Cmp(b.Beat) })
	return edit
}
