//go:build peer

// Command beepspeaker is a baseline: it clicks through beep's speaker for each byte
// that it reads. Its argument is the buffer, in frames.
package main

import (
	"log"
	"os"
	"strconv"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/generators"
	"github.com/gopxl/beep/v2/speaker"
)

func main() {
	const sampleRate = 48000
	buffer, err := strconv.Atoi(os.Args[1])
	if err == nil {
		err = speaker.Init(sampleRate, buffer)
	}
	if err != nil {
		log.Fatal(err)
	}
	for trigger := make([]byte, 1); ; {
		if _, err := os.Stdin.Read(trigger); err != nil {
			return
		}
		tone, _ := generators.SquareTone(sampleRate, 1000) // it refuses only a tone that is too high
		speaker.Play(beep.Take(sampleRate/100, tone))
	}
}
