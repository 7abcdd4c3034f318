package charts

// SoundID names one of a chart's key sounds: Sounds[id-1]. Zero is no sound.
type SoundID int32

// Sound is a key sound: a file in the song's folder, or a slice of one.
type Sound struct {
	File   string  // empty if the chart uses the sound but never names its file
	Volume float64 // 1 is full
	Start  Time    // where in the file it starts
	Length Time    // how much of the file plays; 0 is the rest
}

// Cue is a key sound that plays by itself, on a track with no lane.
type Cue struct {
	Beat  Beat
	Nudge Time
	Sound SoundID
}

// SoundOf returns the key sound that id names, if there is one.
func (c *Chart) SoundOf(id SoundID) (Sound, bool) {
	if id < 1 || int(id) > len(c.Sounds) {
		return Sound{}, false
	}
	return c.Sounds[id-1], true
}
