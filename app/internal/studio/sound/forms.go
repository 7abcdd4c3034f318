package sound

import (
	"cmp"
	"fmt"
	"slices"

	"woodshed/app/internal/laps"
	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/words"
	"woodshed/engine"
	"woodshed/engine/input"
)

func (d *Sound) askVolumes() {
	s := d.studio
	volume := func(label string, setting func(*store.Volumes) *int) *studio.Field {
		slider := studio.Slider(label, 0, 0, store.MaxVolume, 5, "%")
		return studio.Bind(s, slider, func(c *store.Settings) *int { return setting(&c.Sound.Volumes) })
	}
	hits := volume("Hit sounds", func(v *store.Volumes) *int { return &v.Hits })
	hits.Hint = "For notes that have no key sound."
	bound := hits.Changed
	hits.Changed = func() {
		bound()
		d.apply()
		s.Engine.Audition(nil, 0)
	}
	pitch := s.BoundSwitch("Shift the pitch", func(c *store.Settings) *bool { return &c.Sound.ShiftPitch })
	pitch.Hint = "With the rate, as a tape does."
	s.Ask(&studio.Form{Title: "Volumes and pitch", Fields: []*studio.Field{
		volume("Music", func(v *store.Volumes) *int { return &v.Music }),
		volume("Key sounds", func(v *store.Volumes) *int { return &v.Keys }),
		hits,
		volume("Note ticks", func(v *store.Volumes) *int { return &v.Ticks }),
		volume("Metronome", func(v *store.Volumes) *int { return &v.Metronome }),
		pitch,
	}})
}

func (d *Sound) askDevices() {
	ear := offsetField("Audio offset", "For this device. Raise it if you hit late by ear.")
	eye := offsetField("Visual offset", "For this device. Raise it if you hit late by eye.")
	chart := offsetField("This chart", "Plays its music earlier in a lap. Raise it if you hit late only here.")
	ear.Changed = onNumber(ear, func(ms float64) { d.setOffsets(store.Offsets{Audio: ms, Visual: d.offsets().Visual}) })
	eye.Changed = onNumber(eye, func(ms float64) { d.setOffsets(store.Offsets{Audio: d.offsets().Audio, Visual: ms}) })
	chart.Changed, chart.Value = onNumber(chart, d.setChartOffset), words.Number(d.chartOffset())

	form := &studio.Form{Title: "Devices and offsets", Wide: true, Fields: []*studio.Field{d.deviceField(), d.bufferField(), d.methodField(), ear, eye, chart}}
	shown := ""
	form.Frame = func() {
		if shown != d.device {
			shown, ear.Value, eye.Value = d.device, words.Number(d.offsets().Audio), words.Number(d.offsets().Visual)
		}
		form.Text = describe(d.seen)
		form.Error = cmp.Or(offsetError(ear), offsetError(eye), offsetError(chart))
	}
	form.Frame()
	d.studio.Ask(form)
}

func describe(sound engine.Sound) string {
	if sound.Device == "" {
		return "No sound: " + cmp.Or(sound.Problem, "no device is open") + "."
	}
	return fmt.Sprintf("Playing on %s, which holds %.0f ms of sound. Underruns so far: %d.", sound.Device, laps.Millis(sound.Delay), sound.Underruns)
}

func offsetField(label, hint string) *studio.Field {
	f := studio.Text(label+" (ms)", "0")
	f.Hint = hint
	return f
}

func offsetError(f *studio.Field) string {
	if ms, err := f.Number(); err != nil || ms != store.Offset(ms) {
		return fmt.Sprintf("%s: type a number from -%[2]d to %[2]d.", f.Label, store.MaxOffset)
	}
	return ""
}

// onNumber returns a function that passes on the field's value, if it is an offset.
func onNumber(f *studio.Field, use func(ms float64)) func() {
	return func() {
		if offsetError(f) == "" {
			use(f.Level())
		}
	}
}

// choose returns a drop-down that changes a setting to one of values. It keeps a value
// that is not among them.
func choose[V comparable](s *studio.Studio, label string, values []V, name func(V) string, setting func(*store.Settings) *V) *studio.Field {
	now := *setting(s.Settings())
	if !slices.Contains(values, now) {
		values = append(values, now)
	}
	f := studio.Choice(label, name(now))
	for _, v := range values {
		f.Options = append(f.Options, name(v))
	}
	f.Changed = func() {
		if i := f.Index(); i >= 0 {
			s.Change(func(settings *store.Settings) { *setting(settings) = values[i] })
		}
	}
	return f
}

// deviceField offers the system's default at once, and the others when they have been listed.
func (d *Sound) deviceField() *studio.Field {
	field := func(names []string) *studio.Field {
		return choose(d.studio, "Sound device", append([]string{""}, names...),
			func(name string) string { return cmp.Or(name, "System default") },
			func(c *store.Settings) *string { return &c.Sound.Device })
	}
	f := field(nil)
	if d.devices != nil {
		studio.Go(d.studio, "", func(*studio.Job) ([]string, error) {
			names, _ := d.devices() // the form already says why there is no sound
			return names, nil
		}, func(names []string) {
			full := field(names)
			f.Options, f.Changed = full.Options, func() { full.Set(f.Value) }
		})
	}
	return f
}

func (d *Sound) bufferField() *studio.Field {
	sizes := []int{0}
	for frames := engine.MinBuffer; frames <= engine.MaxBuffer; frames *= 2 {
		sizes = append(sizes, frames)
	}
	return choose(d.studio, "Buffer", sizes, func(frames int) string {
		if frames <= 0 {
			return "Automatic: small, and larger if the sound breaks up"
		}
		return fmt.Sprint(frames, " frames")
	}, func(c *store.Settings) *int { return &c.Sound.Buffer })
}

func (d *Sound) methodField() *studio.Field {
	names := map[input.Method]string{
		input.Events:  "The system's key events",
		input.Evdev:   "Keyboard devices (evdev), with the kernel's stamps",
		input.Polling: "Polling at up to 8 kHz",
	}
	methods := input.Methods()
	names[""], methods[0] = names[methods[0]]+" (default)", ""
	return choose(d.studio, "Keys come from", methods, func(m input.Method) string { return cmp.Or(names[m], string(m)) },
		func(c *store.Settings) *input.Method { return &c.Keys.Method })
}
