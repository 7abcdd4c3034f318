package store

// Backdrop is how the music is pictured behind the lanes.
type Backdrop string

// The backdrops. Any other counts as Waveform.
const (
	Waveform    Backdrop = "waveform"
	Spectrogram Backdrop = "spectrogram"
	NoBackdrop  Backdrop = "nothing"
)

// EditingSettings are how the editor behaves.
type EditingSettings struct {
	Backdrop    Backdrop `toml:"backdrop"`
	RecordHolds bool     `toml:"record_holds"`
}

func defaultEditingSettings() EditingSettings {
	return EditingSettings{Backdrop: Waveform, RecordHolds: true}
}
