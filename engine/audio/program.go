package audio

import "woodshed/charts"

// Volumes holds the gain of each kind of sound: 1 is full and 0 is off.
type Volumes struct {
	Music     float64 // the track, the key sounds that have no lane, and the synthesised beat
	Keys      float64 // the key sounds of notes
	Hits      float64 // the sound of a note that has no key sound
	Ticks     float64
	Metronome float64
}

// Program is everything that sounds without the player, in song time. Any part may
// be absent. Its lists are in time order, and are never changed once it is handed on.
type Program struct {
	Rate       charts.Rate
	ShiftPitch bool // resample, as a tape does, in place of keeping the pitch
	Volumes    Volumes

	Track *Track
	Shift charts.Time // the song time at which the track's first frame sounds

	Timeline *charts.Timeline // needed by Cues, the metronome, the count-in and Beat
	Bank     *Bank
	Cues     []charts.Cue

	Sounded []charts.TimedNote // notes whose key sounds play by themselves
	Struck  []charts.TimedNote // notes that get a hit sound, if they have no key sound
	Ticked  []charts.TimedNote // notes that tick, once a row
	Played  []charts.TimedNote // notes whose key sounds the player will set off

	// The count-in clicks on the beats in [CountFrom, CountTo), even with the metronome off.
	CountFrom, CountTo charts.Time
	Beat               bool // drums on the timeline's beats, for notes that have no music
}

// sampleRate returns the rate of the program's own sound: its track's, or else its
// key sounds', or else 44.1 kHz.
func (p *Program) sampleRate() int {
	if p.Track != nil {
		return p.Track.SampleRate()
	}
	if rate := p.Bank.clips().SampleRate(); rate > 0 {
		return rate
	}
	return 44100
}

// End returns when the track and the last key sound have ended.
func (p *Program) End() (end charts.Time) {
	if p.Track != nil {
		end = p.Shift + p.Track.Duration()
	}
	for _, s := range p.placeKeySounds() {
		end = max(end, charts.Seconds(s.end))
	}
	return end
}

// Continues reports whether p can take over from former without a restart: they play
// the same music in the same way.
func (p *Program) Continues(former *Program) bool {
	return p.Rate == former.Rate && p.ShiftPitch == former.ShiftPitch &&
		p.Track == former.Track && p.Shift == former.Shift && p.Bank == former.Bank
}

// sounds reports whether a note makes a sound when it is played well.
func sounds(n charts.TimedNote) bool { return n.Kind != charts.Mine && n.Kind != charts.Fake }
