package api

import "time"

// Common is what both a drill and a macro can do. None of it yields.
type Common interface {
	// Title returns the song's title.
	Title() string
	// Lanes describes each lane of the chart.
	Lanes() []Lane
	// Section returns the part of the chart that the user has marked, or else Whole.
	Section() Section
	// Whole returns the section that holds every note.
	Whole() Section
	// Sections returns the sections that the user has saved, by name.
	Sections() map[string]Section
	// Notes returns a copy of the notes whose heads lie in a section, by beat and then lane.
	Notes(in Section) []Note
	// Bars returns the bars that overlap a section, in order.
	Bars(in Section) []Bar
	// BPM returns the tempo that lasts longest in a section, at a rate of 1.
	BPM(in Section) float64
	// TimeAt returns the song time of a beat.
	TimeAt(beat float64) time.Duration

	// Say shows the user a line of text.
	Say(text string)
	// Intn returns a random number from 0 to n-1. The same seed gives the same numbers.
	Intn(n int) int
	// Float returns a random number from 0 up to 1.
	Float() float64
}

// Section is the beats from From up to To. It holds the notes whose heads lie in it.
type Section struct {
	From, To float64
}

// Bar is one measure. The bar that starts at beat 0 has number 1.
type Bar struct {
	Number  int
	Section Section
}

// Lane describes a lane.
type Lane struct {
	Key  bool // an ordinary key: not a scratch, a side track or a trigger
	Hand Hand
}

// Hand is the hand that plays a lane.
type Hand int

// The hands. EitherHand is for a centre lane.
const (
	EitherHand Hand = iota
	LeftHand
	RightHand
)

// Kind is what a note asks of the player.
type Kind int

// The kinds of note.
const (
	Tap Kind = iota
	Hold
	Roll
	Mine
	Lift
	Fake
)

// Note is one object in a lane. A beat within a millionth of a fraction such as
// 1/3 is taken as that fraction.
type Note struct {
	Beat   float64
	Lane   int
	Kind   Kind
	Length float64 // of a hold or a roll, in beats

	// Pattern is the figure that a note of the chart is part of: single, chord, stream,
	// jumpstream, handstream, roll, trill, jack, chordjack, hold, or none.
	Pattern  string
	Selected bool // for a macro: the user has selected it, or has selected nothing
	// ID says which of the chart's notes this is, so that a macro's change to it keeps
	// its key sound. It is 0 in a new note.
	ID int
}
