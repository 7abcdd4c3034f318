package engine

import (
	"maps"
	"slices"

	"woodshed/charts"
	"woodshed/engine/input"
	"woodshed/engine/judge"
)

// Plan describes a lap.
type Plan struct {
	Music   Music
	Chart   *charts.Chart  // a snapshot; it must be set
	Section charts.Section // empty if only generated notes are played
	// Generated holds notes that are not the chart's. The mods do not apply to them.
	Generated []charts.TimedNote
	Growing   bool // more notes will be added, so the lap does not end until it is sealed
	Rate      charts.Rate
	Mods      judge.Mods
	Rules     judge.Rules // judge.DefaultRules stands in for any that fail their Check
	Keys      map[input.Key]charts.Lane
	Autoplay  bool
	// Watch, if it is not nil, holds the edges of a replay, which play in place of keys.
	// They are judged at WatchRate, the rate at which they were played; 0 is Rate.
	Watch     []judge.Edge
	WatchRate charts.Rate
	CountIn   int // bars of clicks before the start; 0 is a lead-in of 3 s

	Ticks, Metronome bool
	Beat             bool // synthesised drums, for notes that have no music
}

// settled returns a plan that can be played, and that shares no list or map of its own
// with the caller.
func (p Plan) settled() *Plan {
	p.Keys, p.Generated, p.Watch = maps.Clone(p.Keys), slices.Clone(p.Generated), slices.Clone(p.Watch)
	p.Rate = playable(p.Rate)
	if p.Rules.Check() != nil {
		p.Rules = judge.DefaultRules()
	}
	return &p
}

// judgedRate returns the rate at which the lap's windows are measured.
func (p *Plan) judgedRate() charts.Rate {
	if p.Watch != nil && p.WatchRate > 0 {
		return playable(p.WatchRate)
	}
	return p.Rate
}

// handsOff reports whether the lap takes no keys.
func (p *Plan) handsOff() bool { return p.Autoplay || p.Watch != nil }

// scripts reports whether a lane plays itself.
func (p *Plan) scripts(lane charts.Lane) bool {
	return p.handsOff() || p.Mods.Autoplays(p.Chart.Layout, lane)
}
