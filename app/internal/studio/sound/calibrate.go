package sound

import (
	"fmt"
	"math"
	"time"

	"woodshed/app/internal/laps"
	"woodshed/app/internal/paint"
	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/charts"
	"woodshed/engine"
	"woodshed/engine/input"
)

const (
	// A tap belongs to the beat that it is at most earliest before. The rest of the
	// beat is for being late, which wireless headphones are by a third of a second.
	beat, earliest = 600 * time.Millisecond, 180 * time.Millisecond
	// Of each round's taps, the first few are for finding the beat.
	warmUp, counted = 2, 12
	// loosest is the deviation, in ms, past which taps do not follow the beat.
	loosest = 45
	// pause is how long a round ignores taps, which may be left over from the last.
	pause = 3 * beat / 2
)

// round is a step of calibration.
type round uint8

const (
	byEar round = iota
	byEye
	measured
)

// calibration measures how late the player taps to a sound, and then to a picture.
type calibration struct {
	*Sound
	form    *studio.Form
	round   round
	began   input.Stamp // the round
	lastTap input.Stamp
	errors  []float64 // ms, of this round's taps
	result  store.Offsets
}

func (d *Sound) calibrate() {
	s := d.studio
	d.practice.Stop()
	s.StopPlayback()
	c := &calibration{Sound: d, result: d.offsets()}
	c.form = &studio.Form{
		Picture: c.paint, PictureHeight: 250,
		Key: func(k studio.Keystroke) bool { return k.Key != "escape" && k.Key != "enter" && k.Key != "kpenter" },
		Buttons: []studio.Button{
			{Label: "Next", Stays: true, Run: func() error { c.next(); return nil }},
			{Label: "Start again", Stays: true, Run: func() error { c.restart(); return nil }},
		},
		Closed: func() {
			d.calibration = nil
			s.Engine.Stop()
		},
	}
	d.calibration = c
	d.apply()
	s.Ask(c.form)
	c.restart()
}

func (c *calibration) restart() {
	if c.result = c.offsets(); c.seen.Device == "" {
		c.begin(byEye)
	} else {
		c.begin(byEar)
	}
}

// next leaves this round's offset as it stands and goes on, or else saves.
func (c *calibration) next() {
	if c.round < measured {
		c.begin(c.round + 1)
		return
	}
	c.setOffsets(c.result)
	c.studio.Dismiss(c.form)
	c.tellOffsets()
}

func (c *calibration) begin(r round) {
	c.round, c.began, c.errors, c.form.Error = r, c.studio.Stamp(), nil, ""
	c.lastTap = c.began
	c.form.Buttons[0].Label = "Skip"
	c.studio.Engine.Stop()
	switch r {
	case byEar:
		c.form.Title, c.form.Text = "Calibrate: by ear", "Tap any key in time with the clicks. Go by ear alone."
		chart := &charts.Chart{Timing: charts.SteadyTiming(float64(time.Minute/beat), 0)}
		c.studio.Engine.Play(engine.Playback{Chart: chart, Metronome: true})
	case byEye:
		c.form.Title, c.form.Text = "Calibrate: by eye", "Tap any key as each note reaches the line. This round has no sound."
	case measured:
		c.form.Title, c.form.Text = "Calibrate: the result", "These offsets are kept for this sound device. Enter saves them."
		c.form.Buttons[0].Label = "Save"
	}
}

func (d *Sound) tapped(tap engine.Tap) {
	c := d.calibration
	if c == nil || c.round == measured || !tap.Down || tap.At.Sub(c.began) < pause || tap.At.Sub(c.lastTap) < beat/3 {
		return
	}
	at := tap.At.Sub(c.began)
	if c.round == byEar {
		at = charts.Rate(1).Real(tap.Time)
	}
	c.lastTap, c.errors = tap.At, append(c.errors, laps.Millis((at+earliest)%beat-earliest))
	if len(c.errors) < warmUp+counted {
		return
	}
	median, deviation := centre(c.errors[warmUp:])
	switch {
	case deviation > loosest:
		c.errors, c.form.Error = nil, "Those taps were too uneven to measure. Keep going, with one tap on each beat."
		return
	case c.round == byEar:
		c.result.Audio = math.Round(median)
	default:
		c.result.Visual = math.Round(median)
	}
	c.next()
}

func (c *calibration) paint(scene *paint.Scene) {
	scene.Fill(scene.Bounds(), paint.Night)
	middle := scene.Width / 2
	caption := paint.Type{Size: 14, Color: paint.Muted, Align: paint.Centre}
	figure := paint.Type{Size: 34, Color: paint.Accent, Bold: true, Align: paint.Centre}
	switch c.round {
	case byEar:
		scene.Text(middle, 105, fmt.Sprint(warmUp+counted-len(c.errors)), figure)
		scene.Text(middle, 142, "taps to go", caption)
	case byEye:
		c.paintLane(scene)
	case measured:
		was := c.offsets()
		for i, column := range []struct {
			name     string
			now, was float64
		}{{"audio offset", c.result.Audio, was.Audio}, {"visual offset", c.result.Visual, was.Visual}} {
			x := middle * (0.5 + float32(i))
			scene.Text(x, 85, column.name, caption)
			scene.Text(x, 125, signed(column.now), figure)
			scene.Text(x, 165, "was "+signed(column.was), caption)
		}
		return
	}
	// The taps' errors are not shown, or the player would correct for them.
	for i := range warmUp + counted {
		ink := paint.Rule
		if i < len(c.errors) {
			ink = paint.Good
		}
		scene.Add(paint.Disc, paint.Around(middle+18*(float32(i)-(warmUp+counted-1)/2.0), scene.Height-18, 10, 10), ink)
	}
}

// paintLane draws notes that reach a line on each beat of the round, with no offset.
func (c *calibration) paintLane(scene *paint.Scene) {
	const width, perBeat = 90, 270
	middle, line := scene.Width/2, scene.Height-60
	scene.Fill(paint.Between(middle-width/2, width, 0, line+20), paint.Panel)
	scene.Fill(paint.Around(middle, line, width+40, 3), paint.Bright)
	passed := c.studio.Stamp().Sub(c.began)
	if ahead := beat - passed%beat; passed+ahead > pause {
		scene.Add(paint.Rounded, paint.Around(middle, line-perBeat*float32(ahead)/float32(beat), width-8, 18), paint.Accent)
	}
}
