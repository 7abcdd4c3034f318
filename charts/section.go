package charts

// Section is the beats in [From, To). It holds the notes whose heads lie in it.
type Section struct {
	From, To Beat
}

// Contains reports whether b lies in the section.
func (s Section) Contains(b Beat) bool { return !b.Less(s.From) && b.Less(s.To) }

// Empty reports whether the section holds no beat.
func (s Section) Empty() bool { return !s.From.Less(s.To) }

// NamedSection is a section that the user has saved.
type NamedSection struct {
	Name string
	Section
}

// Bookmark is a named beat.
type Bookmark struct {
	Name string
	Beat Beat
}
