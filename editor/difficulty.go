package editor

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"woodshed/charts"
)

func finite(f float64) bool { return !math.IsNaN(f) && !math.IsInf(f, 0) }

// SetMetadata changes what describes the song.
func (d *Document) SetMetadata(m charts.Metadata) {
	d.commit("Edit the song's details", patch{Metadata: changed(d.song.Metadata, m)}, d.selected)
}

// ChartInfo is what describes a difficulty.
type ChartInfo struct {
	Name, Author string
	Level        float64
	Audio        string
}

// ChartInfo returns what describes the current chart.
func (d *Document) ChartInfo() ChartInfo {
	c := d.Chart()
	return ChartInfo{c.Name, c.Author, c.Level, c.Audio}
}

// SetChartInfo renames or describes the current chart.
func (d *Document) SetChartInfo(info ChartInfo) error {
	if !finite(info.Level) || info.Level < 0 {
		return errors.New("the level must be 0 or more")
	}
	d.commit("Edit the details of "+info.Name, d.chartPatch(chartPatch{Info: changed(d.ChartInfo(), info)}), d.selected)
	return nil
}

func checkLayout(layout charts.Layout) error {
	if !layout.Valid() {
		return fmt.Errorf("there is no layout %q", layout)
	}
	return nil
}

// AddChart adds an empty difficulty with the timing, music and marks of the
// current one, and turns to it.
func (d *Document) AddChart(name string, layout charts.Layout) error {
	if err := checkLayout(layout); err != nil {
		return err
	}
	c := *d.Chart()
	c.Name, c.Layout, c.Level, c.Notes, c.Unread = name, layout, 0, nil, nil
	d.insertChart("Add "+name, &c)
	return nil
}

// CopyChart adds a copy of the current difficulty, and turns to it.
func (d *Document) CopyChart(name string) {
	c := *d.Chart()
	c.Name = name
	d.insertChart("Copy "+d.Chart().Name+" as "+name, &c)
}

func (d *Document) insertChart(name string, c *charts.Chart) {
	at := len(d.song.Charts)
	d.splice(name, patch{}, at, nil, []*charts.Chart{c}, at)
}

// DeleteChart removes the current difficulty, unless it is the only one.
func (d *Document) DeleteChart() error {
	if len(d.song.Charts) == 1 {
		return errors.New("a song needs at least one difficulty: add another first")
	}
	d.splice("Delete "+d.Chart().Name, patch{}, d.current, []*charts.Chart{d.Chart()}, nil, max(d.current-1, 0))
	return nil
}

// ReplaceSong makes the whole document a copy of another song, such as an earlier
// version of its file, as one edit.
func (d *Document) ReplaceSong(name string, song *charts.Song) error {
	if len(song.Charts) == 0 {
		return errors.New("it holds no chart")
	}
	p := patch{
		Metadata:    changed(d.song.Metadata, song.Metadata),
		timingPatch: diffTiming(d.song.Timing, song.Timing),
		Source:      &swap[source]{source{d.song.Format, d.song.Unread}, source{song.Format, song.Unread}},
	}
	d.splice(name, p, 0, d.song.Charts, song.Charts, min(d.current, len(song.Charts)-1))
	return nil
}

// splice commits p together with an exchange of charts, and turns to the chart at next.
func (d *Document) splice(name string, p patch, at int, out, in []*charts.Chart, next int) {
	p.Replace = &chartSplice{At: at}
	for _, c := range out {
		p.Replace.Old = append(p.Replace.Old, store(c))
	}
	for _, c := range in {
		p.Replace.New = append(p.Replace.New, store(c))
	}
	d.commitStep(step{Name: name, Chart: swap[int]{d.current, next}, Patch: p, selection: swap[[]spot]{Old: d.selected}})
}

// SetLayout changes the current chart's layout. Keys go to keys and scratches to
// scratches, from the left, and the remaining lanes to those that are still free.
// It returns how many notes found no lane, and are removed.
func (d *Document) SetLayout(layout charts.Layout) (dropped int, err error) {
	if err := checkLayout(layout); err != nil {
		return 0, err
	}
	c := d.Chart()
	target, notes := matchLanes(c.Layout, layout), make([]charts.Note, 0, len(c.Notes))
	for _, n := range c.Notes {
		var ok bool
		if n.Lane, ok = target[n.Lane]; ok {
			notes = append(notes, n)
		}
	}
	charts.SortNotes(notes)
	dropped = len(c.Notes) - len(notes)
	d.commit("Change the layout to "+layout.Title(), d.chartPatch(chartPatch{Layout: changed(c.Layout, layout), Notes: diffNotes(c.Notes, notes, 0)}), nil)
	return dropped, nil
}

// matchLanes gives lanes of one layout their lanes in another. Between layouts
// of one size, every lane stays where it is.
func matchLanes(from, to charts.Layout) map[charts.Lane]charts.Lane {
	target := map[charts.Lane]charts.Lane{}
	if from.Lanes() != to.Lanes() {
		room := lanesByRole(to)
		for role, lanes := range lanesByRole(from) {
			for i := range min(len(lanes), len(room[role])) {
				target[lanes[i]] = room[role][i]
			}
		}
	}
	taken, free := slices.Collect(maps.Values(target)), charts.Lane(0)
	for lane := range charts.Lane(from.Lanes()) {
		for slices.Contains(taken, free) {
			free++
		}
		if _, ok := target[lane]; !ok && int(free) < to.Lanes() {
			target[lane], free = free, free+1
		}
	}
	return target
}
