package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"

	"woodshed/charts"
	"woodshed/editor/tempo"
	"woodshed/engine/audio"
)

type tempoCommand struct {
	Audio string `arg:"" help:"An ogg, mp3, wav or flac file."`
	JSON  bool   `help:"Print JSON."`
}

type listedTempos struct {
	Candidates []listedTempo `json:"candidates"`
}

type listedTempo struct {
	BPM        float64 `json:"bpm"`
	FirstBeat  float64 `json:"first_beat_ms"`
	Confidence float64 `json:"confidence"`
}

func (t *tempoCommand) Run(console *Console) error {
	track, err := decodeFile(console, t.Audio)
	if err != nil {
		return err
	}
	candidates, err := tempo.Detect(context.Background(), track, func(float64) {})
	if err != nil {
		return err
	}
	list := listedTempos{[]listedTempo{}}
	for _, c := range candidates {
		list.Candidates = append(list.Candidates, listedTempo{c.BPM, math.Round(c.FirstBeat.Millis()*1000) / 1000, c.Confidence})
	}
	if t.JSON {
		return printJSON(console.Out, list)
	}
	if len(candidates) == 0 {
		fmt.Fprintln(console.Out, "No steady beat was found.")
	}
	for _, c := range list.Candidates {
		fmt.Fprintf(console.Out, "%7g BPM, first beat at %5.1f ms, confidence %2.0f%%\n", c.BPM, c.FirstBeat, 100*c.Confidence)
	}
	return nil
}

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
		console.warn([]charts.Problem{{File: name, Message: warning}})
	}
	return err
}
