package sound

import (
	"fmt"
	"math"
	"slices"
	"time"

	"woodshed/app/internal/laps"
	"woodshed/app/internal/notefield"
	"woodshed/app/internal/paint"
	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/practice"
	"woodshed/charts"
)

const (
	fewestPresses = 20
	leastBias     = 5.0 // ms
	// offerTime is how long an offer stays in view once another lap is being played.
	offerTime = 5 * time.Second
)

// offer is a correction that waits for one key.
type offer struct {
	bias  float64 // ms, late positive
	rate  charts.Rate
	chart bool // it is for the chart's offset, not the device's
	made  time.Duration
}

// centre returns the median of errors, and their deviation about it. Neither is moved
// by a few wild ones.
func centre(errors []float64) (median, deviation float64) {
	const madToDeviation = 1.4826
	middle := func(values []float64) float64 {
		slices.Sort(values)
		return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
	}
	errors = slices.Clone(errors)
	median = middle(errors)
	for i, e := range errors {
		errors[i] = math.Abs(e - median)
	}
	return median, madToDeviation * middle(errors)
}

// steadyBias returns the whole milliseconds by which errors, in the order played, lean
// one way from start to end by more than chance explains. It is otherwise 0.
func steadyBias(errors []float64) float64 {
	if len(errors) < fewestPresses {
		return 0
	}
	bias, deviation := centre(errors)
	first, _ := centre(errors[:len(errors)/2])
	second, _ := centre(errors[len(errors)/2:])
	if math.Abs(bias) < max(leastBias, 4*deviation/math.Sqrt(float64(len(errors)))) || min(first/bias, second/bias) < 0.5 {
		return 0
	}
	return math.Round(bias)
}

// weigh makes an offer after a lap with a steady bias. On a device that has been
// calibrated, the bias is taken for the music's.
func (d *Sound) weigh(lap *practice.Lap) {
	song := d.studio.Song()
	if !lap.ByHand() || !lap.Result.Finished || lap.Source != song.Source || lap.Began.Before(d.corrected) {
		return
	}
	var errors []float64
	for _, mark := range lap.Stats.Marks {
		if mark.Timed {
			errors = append(errors, laps.Millis(mark.Error))
		}
	}
	d.offer = nil
	if bias := steadyBias(errors); bias != 0 && !lap.Result.Disturbed {
		_, calibrated := d.studio.Settings().Sound.Offsets[d.device]
		d.offer = &offer{bias, lap.Rate, calibrated && lap.Chart == nil && song.Music.Track != nil, d.studio.Elapsed()}
	}
}

func (d *Sound) correct() {
	if o := d.offer; o.chart {
		d.setChartOffset(d.chartOffset() + math.Round(o.bias*float64(o.rate)))
		d.studio.Tell("This chart's offset is " + signed(d.chartOffset()) + " from the next lap on.")
	} else {
		// A lap cannot tell ear from eye, so sound and picture stay as they are and keys move.
		now := d.offsets()
		d.setOffsets(store.Offsets{Audio: now.Audio + o.bias, Visual: now.Visual + o.bias})
		d.tellOffsets()
	}
	d.apply()
}

func (d *Sound) tellOffsets() {
	d.studio.Tell(fmt.Sprintf("This device's offsets are now: audio %s, visual %s.", signed(d.offsets().Audio), signed(d.offsets().Visual)))
}

func (d *Sound) drawOffer(scene *paint.Scene, v *notefield.View) {
	s, o := d.studio, d.offer
	if o == nil || s.Screen() != studio.PractiseScreen || d.practice.Lap() != nil && s.Elapsed()-o.made > offerTime {
		return
	}
	way, ink, whose := "late", paint.Late, "your"
	if o.bias < 0 {
		way, ink = "early", paint.Early
	}
	if o.chart {
		whose = "this chart's"
	}
	text := fmt.Sprintf("Steadily %.0f ms %s: %s corrects %s offset", math.Abs(o.bias), way, s.HowTo("sound.correct"), whose)
	style := paint.Type{Size: 14, Color: ink, Bold: true, Align: paint.Centre}.Within(text, scene.Width-40)
	x, y := v.Lanes().Middle(), v.Ahead(-37) // behind the receptors, where it hides no note
	scene.Add(paint.Rounded, paint.Around(x, y, style.Width(text)+24, 30), paint.Raised)
	scene.Text(x, y, text, style)
}
