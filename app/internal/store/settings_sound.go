package store

// SoundSettings are the device, the volumes and the offsets.
type SoundSettings struct{}

func defaultSoundSettings() SoundSettings { return SoundSettings{} }
