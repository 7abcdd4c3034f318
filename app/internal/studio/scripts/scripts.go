// Package scripts is a part of the studio.
package scripts

import (
	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/practice"
)

// Scripts is the part's state.
type Scripts struct{}

// New adds the part to a studio.
func New(s *studio.Studio, _ *practice.Practice) *Scripts {
	s.Add(studio.Part{Actions: []studio.Action{{ID: "plugins.drill", Title: "Choose a drill…", Menu: studio.PluginsMenu, Run: func() {}}, {ID: "plugins.rules", Title: "Choose the rules…", Menu: studio.PluginsMenu, Run: func() {}}}})
	return &Scripts{}
}

// DrillName returns the name of the chosen drill, or "" for the plain loop.
func (*Scripts) DrillName() string { return "" }

// UseDrill chooses a drill, by name or file, for this run of the program alone.
func (*Scripts) UseDrill(string, map[string]string) {}

// Err returns why the last drill failed, or nil.
func (*Scripts) Err() error { return nil }
