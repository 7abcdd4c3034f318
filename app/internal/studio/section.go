package studio

import (
	"woodshed/charts"
)

// Section returns the marked section, or else the whole chart.
func (s *Studio) Section() charts.Section {
	if s.Marked() {
		return s.section
	}
	return s.song.Chart().Whole()
}

// Marked reports whether a section is marked.
func (s *Studio) Marked() bool { return !s.section.Empty() }

// SetSection marks a section. An empty one marks none.
func (s *Studio) SetSection(section charts.Section) { s.section = section }

// markAt moves one end of the section to the playhead. If that would pass the
// other end, the section runs to that end of the chart.
func (s *Studio) markAt(start bool) {
	timeline, section, at := s.song.Timeline(), s.Section(), s.cursor
	if !s.AtRest() {
		at = timeline.Snap(timeline.BeatAt(s.Playhead()), charts.Beats(1))
	}
	whole := s.song.Chart().Whole()
	if start {
		if section.From = at; section.Empty() {
			section.To = whole.To.Max(timeline.BarAt(at).To)
		}
	} else if section.To = at; section.Empty() {
		section.From = whole.From
	}
	s.section = section
}

// shiftSection moves the section by its own length.
func (s *Studio) shiftSection(direction int) {
	by, whole := s.section.To.Sub(s.section.From).Times(direction), s.song.Chart().Whole()
	if moved := (charts.Section{From: s.section.From.Add(by), To: s.section.To.Add(by)}); whole.From.Less(moved.To) && moved.From.Less(whole.To) {
		s.section = moved
		s.Seek(moved.From)
	}
}

func (s *Studio) sectionActions() []Action {
	actions := []Action{
		{ID: "section.start", Title: "Start it here", Keys: "[", Run: func() { s.markAt(true) }},
		{ID: "section.end", Title: "End it here", Keys: "]", Run: func() { s.markAt(false) }},
		{ID: "section.clear", Title: "Whole chart", Keys: `\`, Enabled: s.Marked, Run: func() { s.section = charts.Section{} }},
		{ID: "section.earlier", Title: "The bars before", Keys: "shift+[", Enabled: s.Marked, Run: func() { s.shiftSection(-1) }},
		{ID: "section.later", Title: "The bars after", Keys: "shift+]", Enabled: s.Marked, Run: func() { s.shiftSection(1) }},
	}
	return InMenu(PractiseMenu, "Section>", SongScreens, actions...)
}
