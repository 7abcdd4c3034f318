// Package charts is the model of a song and its charts: exact beats, the timing
// that turns them into song time, notes and lane layouts.
//
// Values here have no locks. A Song or Chart that is handed to another goroutine
// is a snapshot, and no one changes it afterwards.
package charts
