package codec

import (
	"slices"

	"woodshed/charts"
)

// Values returns the values of the fields that have the given key.
func Values(fields []charts.Field, key string) []string {
	var values []string
	for _, f := range fields {
		if f.Key == key {
			values = append(values, f.Value)
		}
	}
	return values
}

// Value returns the value of the last field that has the given key, or "".
func Value(fields []charts.Field, key string) string {
	for _, f := range slices.Backward(fields) {
		if f.Key == key {
			return f.Value
		}
	}
	return ""
}

// TextKey ties a key of a file to the text in the model that it states.
type TextKey struct {
	Name  string
	Value *string
}

// Names returns the name of each key.
func Names(keys []TextKey) []string { return Map(keys, func(k TextKey) string { return k.Name }) }

// SoundTable numbers distinct key sounds in the order that they are met.
type SoundTable struct {
	Sounds []charts.Sound
	ids    map[charts.Sound]charts.SoundID
}

// ID returns the number of s, adding it if it is new.
func (t *SoundTable) ID(s charts.Sound) charts.SoundID {
	if t.ids == nil {
		t.ids = map[charts.Sound]charts.SoundID{}
	}
	if t.ids[s] == 0 {
		t.Sounds = append(t.Sounds, s)
		t.ids[s] = charts.SoundID(len(t.Sounds))
	}
	return t.ids[s]
}

// SongOf returns the song of a format that holds one chart a file.
func SongOf(format string, about charts.Metadata, c *charts.Chart) *charts.Song {
	return &charts.Song{Metadata: about, Timing: c.Timing, Charts: []*charts.Chart{c}, Format: format}
}
