package api

// Editor is what a macro is given. The macro works on a copy of the chart, and its
// changes become one undo step when it returns.
type Editor struct{ MacroControls }

// MacroControls is the methods of an [Editor].
type MacroControls interface {
	Common
	// Replace takes out the notes whose heads lie in a section, and puts in notes,
	// which may lie anywhere. Notes never stack: of two that would, the new one stays.
	Replace(in Section, notes []Note)
	// Tempos returns the chart's BPM changes, in order.
	Tempos() []Change
	// Scrolls returns the chart's changes of scroll speed, in order. The speed is 1 before the first.
	Scrolls() []Change
	// SetScrolls replaces every change of scroll speed. Of two on one beat, the later stays.
	SetScrolls(scrolls []Change)
	// Report adds a finding to the lint list. A lane of -1 stands for the whole row.
	Report(beat float64, lane int, message string)
}

// Change is a value that holds from a beat on.
type Change struct {
	Beat, Value float64
}
