package editing

import (
	"slices"

	"woodshed/app/internal/notefield"
	"woodshed/app/internal/paint"
	"woodshed/app/internal/studio"
	"woodshed/charts"
)

const (
	referenceLane = 34 // the width of a lane
	// referenceReach is how many beats back the reference is searched for holds.
	referenceReach = 64
)

// reference is another chart of the song, shown beside the open one.
type reference struct {
	chart    *charts.Chart // live
	timeline *charts.Timeline
	revision int // of which the timeline is
}

// Reference returns the index of the chart that is shown beside the open one, or -1.
func (e *Editing) Reference() int {
	if e.reference.chart == e.song().Chart() {
		return -1
	}
	return slices.Index(e.song().Song().Charts, e.reference.chart)
}

func (e *Editing) referenceWidth() float32 {
	if e.Reference() < 0 {
		return 0
	}
	return notefield.WidthFor(e.reference.chart.Layout, notefield.Style{LaneWidth: referenceLane}) - 2*notefield.Gutter + 12
}

func (e *Editing) drawReference(scene *paint.Scene, main *notefield.View) {
	r, width := &e.reference, min(e.referenceWidth(), scene.Width/2)
	if width == 0 {
		return
	}
	if revision := e.song().Revision(); r.timeline == nil || r.revision != revision {
		r.timeline, r.revision = r.chart.Timing.Compile(), revision
	}
	v := *main
	if v.Layout, v.Timeline, v.LaneWidth = r.chart.Layout, r.timeline, referenceLane; r.chart.OwnTiming || e.song().Chart().OwnTiming {
		v.Beat = r.timeline.BeatAt(v.Now)
	}
	v = v.Arrange(scene.Width-width-notefield.Gutter, width+2*notefield.Gutter-8)
	from, to := v.Visible()
	notefield.Ground(scene, &v)
	notefield.Grid(scene, &v, charts.Beats(1))
	scene.Fill(paint.Rect{X: v.Lanes().X, Y: v.Receptor() - 1, W: v.Lanes().W, H: 2}, paint.Muted)
	notefield.Notes(scene, &v, func(yield func(charts.Note) bool) {
		for _, n := range r.chart.In(charts.Section{From: from.Sub(charts.Beats(referenceReach)), To: to}) {
			if !n.End().Less(from) && !yield(n) {
				return
			}
		}
	}, 0.7, nil)
}

func (e *Editing) askReference() {
	open := e.song().ChartIndex()
	others := slices.Delete(slices.Clone(e.song().Song().Charts), open, open+1)
	rows := slices.Delete(e.ChartRows(), open, open+1)
	if e.Reference() >= 0 {
		others, rows = slices.Insert(others, 0, nil), slices.Insert(rows, 0, studio.Row{Text: "None"})
	}
	list := studio.List(rows)
	list.Instant = true
	e.ask("Show beside this difficulty", "Show", func() error {
		e.reference = reference{chart: others[list.Index()]}
		return nil
	}, list)
}
