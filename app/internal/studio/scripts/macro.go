package scripts

import (
	"fmt"
	"strings"

	"woodshed/app/internal/studio"
	"woodshed/charts"
	"woodshed/charts/analysis"
	"woodshed/plugins"
)

// Describe writes a macro's finding as a line. It counts lanes from 1, as the editor does.
func Describe(f analysis.Finding) string {
	if f.Lane == analysis.NoLane {
		return fmt.Sprintf("beat %v: %s", f.Beat, f.Message)
	}
	return fmt.Sprintf("beat %v, lane %d: %s", f.Beat, f.Lane+1, f.Message)
}

func (x *Scripts) setting(j job) plugins.Setting {
	song := x.studio.Song()
	return plugins.Setting{Title: song.Song().Title, Chart: song.Frozen(), Values: j.values, Seed: j.seed, Catalog: x.studio.Catalog}
}

// selection returns the selected notes, or else the section.
func (x *Scripts) selection() plugins.Selection {
	song := x.studio.Song()
	first, last, selected := song.SelectionHeads()
	if !selected {
		return plugins.Selection{Section: x.studio.Section()}
	}
	return plugins.Selection{Section: charts.Section{From: first, To: last.Add(charts.NewBeat(1, 192))}, Notes: song.Selection()}
}

// runMacro applies a macro to the chart as one undo step.
func (x *Scripts) runMacro(j job) {
	s, song, setting, selection := x.studio, x.studio.Song(), x.setting(j), x.selection()
	revision := song.Revision()
	x.Console.begin("%s, seed %d", j.plugin.Name, j.seed)
	var printed strings.Builder
	studio.Try(s, "Running "+j.plugin.Name, func(work *studio.Job) (plugins.Edit, error) {
		return plugins.RunMacro(work.Context(), j.plugin, setting, selection, &printed)
	}, func(edit plugins.Edit, failure error) {
		fmt.Fprint(&x.Console, printed.String())
		if failure == nil && (s.Song() != song || song.Revision() != revision) {
			failure = fmt.Errorf("the chart changed while %s ran, so nothing was applied: run it again", j.plugin.Name)
		} else if failure == nil {
			failure = song.Rewrite(j.plugin.Name, edit.Notes, edit.Scrolls)
		}
		if failure != nil {
			x.failed(failure)
			s.Fail(failure)
			return
		}
		x.editing.AddFindings(edit.Findings)
		said := strings.TrimSpace(printed.String())
		if said = said[strings.LastIndexByte(said, '\n')+1:]; said == "" {
			said = "Ran " + j.plugin.Name
		}
		s.Tell(said)
	})
}
