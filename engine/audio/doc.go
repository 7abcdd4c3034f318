// Package audio makes the sound that Woodshed plays. It decodes music (Track) and
// key sounds (Bank), renders them at a rate with ticks and a metronome (Program),
// and mixes the result for a device (Mixer). Only its device package needs cgo.
package audio
