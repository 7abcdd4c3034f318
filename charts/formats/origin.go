package formats

import "woodshed/charts"

// AudioShift returns the song time at which the first sample of a chart's music
// sounds, once it is trimmed gaplessly. It is 0 unless the music is an MP3 that
// the chart's own game starts at another point. It may read the audio file.
func AudioShift(_ *File, _ *charts.Chart) charts.Time { return 0 }
