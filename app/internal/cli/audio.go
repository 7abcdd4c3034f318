package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"woodshed/charts"
	"woodshed/engine/audio"
)

// decodeFile decodes the whole of an audio file, and warns if it is cut off.
func decodeFile(console *Console, path string) (*audio.Track, error) {
	data, err := os.ReadFile(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, charts.Problem{File: path, Message: "cannot be read: " + cause.Err.Error()}
	}
	track, err := audio.Decode(data)
	if err != nil {
		return nil, charts.Problem{File: path, Message: err.Error()}
	}
	return track, awaitTrack(console, path, track)
}

// awaitTrack waits until a track is decoded, and warns if its file is cut off.
func awaitTrack(console *Console, name string, track *audio.Track) error {
	err := track.Wait(context.Background())
	if warning := track.Warning(); warning != "" {
		console.warn(charts.Problem{File: name, Message: warning})
	}
	return err
}
