package formats

import (
	"path"
	"strings"

	"woodshed/charts"
	"woodshed/charts/formats/internal/assets"
	"woodshed/charts/formats/internal/mp3"
)

// stepmaniaOrigin: the game trims nothing, and plays any tag's frame but Xing's as silence.
func stepmaniaOrigin(s mp3.Start) int {
	if s.Tag == "Info" || s.Tag == "VBRI" {
		return s.Trimmed + s.FrameSamples
	}
	return s.Trimmed
}

// quaverOrigin: BASS drops the decoder's delay even where no tag asks. osu! turns that off.
func quaverOrigin(s mp3.Start) int {
	if s.Trimmed == 0 {
		return -mp3.DecoderDelay
	}
	return 0
}

// originOf returns the song time at which a game sounds the first sample of the named music.
func (g *game) originOf(files Assets, name string) (charts.Time, error) {
	if g.origin == nil || name == "" {
		return 0, nil
	}
	stream, _, err := assets.Open(files, name)
	if err != nil {
		return 0, err
	}
	defer func() { _ = stream.Close() }()
	start, ok := mp3.ReadStart(stream)
	if !ok {
		return 0, nil
	}
	return charts.Seconds(float64(g.origin(start)) / float64(start.SampleRate)), nil
}

// AudioShift returns the song time at which the first sample of a chart's music
// sounds, once it is trimmed gaplessly. It is 0 unless the music is an MP3 that
// the chart's own game starts at another point. It may read the audio file.
func AudioShift(f *File, c *charts.Chart) charts.Time {
	shift, _ := gameOf(f.Song).originOf(f.Assets, f.Song.AudioOf(c)) // missing music is reported where it is loaded
	return shift
}

// realign moves a song by as much as the target's game starts its music later than its own game does.
func (c *conversion) realign(song *charts.Song) {
	from, to := gameOf(song), c.target.game
	shifts := map[string]charts.Time{}
	shiftOf := func(audio string) charts.Time {
		if shift, known := shifts[audio]; known {
			return shift
		}
		old, errOld := from.originOf(c.src.Assets, audio)
		moved, errNew := to.originOf(c.src.Assets, audio)
		switch shifts[audio] = moved - old; {
		case errOld != nil || errNew != nil:
			if strings.EqualFold(path.Ext(audio), ".mp3") && (from == stepmaniaGame || to == stepmaniaGame) {
				c.report.Add("no MP3 shift is applied, as %s cannot be read: in %s the notes may be up to 51 ms out of sync", audio, to.title)
			}
		case moved != old:
			c.report.Add("every time is shifted by %+.1f ms: %s and %s start the MP3 %s at different points", (moved - old).Millis(), from.title, to.title, audio)
		}
		return shifts[audio]
	}
	for _, one := range song.Charts {
		one.Timing.Offset += shiftOf(song.AudioOf(one))
	}
	if song.Timing.Offset += shifts[song.Audio]; song.Preview > 0 {
		song.Preview += shifts[song.Audio]
	}
}
