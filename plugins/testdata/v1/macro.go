// Package macro moves the selected notes to the right, and round to the left edge.
package macro

import "woodshed/plugins/api"

// Each parameter becomes a row of the form, and a --set on the command line.
var by = api.Int{Name: "by", Label: "Lanes to move", Value: 1, Min: 1, Max: 17}

// Macro edits the chart, as one undo step.
func Macro(e *api.Editor) {
	notes := e.Notes(e.Section())
	for i, n := range notes {
		if n.Selected {
			notes[i].Lane = (n.Lane + by.Value) % len(e.Lanes())
		}
	}
	e.Replace(e.Section(), notes)
}
