// Package audio makes the sound that Woodshed plays. It decodes music (Track), and
// renders it with key sounds (Bank), ticks and a metronome at a rate (Program). Only
// its device package needs cgo.
package audio
