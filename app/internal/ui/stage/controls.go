//go:build !nogui

package stage

import (
	"cmp"
	"math"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"woodshed/app/internal/shed"
	"woodshed/app/internal/ui/kit"
	"woodshed/app/internal/ui/results"
	"woodshed/app/internal/ui/scripts"
	"woodshed/app/internal/words"
	"woodshed/charts"
)

// controls is the pane at the right of Practise: what to play and how, over the results.
type controls struct {
	shed               *shed.Shed
	root               *fyne.Container
	setUp              *fyne.Container // buttons whose place a drill's progress bar takes
	results, progress  kit.Pane
	slider             *widget.Slider
	play, rate, bpm    *widget.Button
	drill, rules, mods *widget.Button
}

func newControls(s *shed.Shed) kit.Pane {
	button := func(label, id string) *widget.Button { return kit.Button(s.Studio, label, id) }
	c := &controls{
		shed: s, results: results.New(s), progress: scripts.NewProgress(s), slider: widget.NewSlider(float64(charts.MinRate), 2),
		play: button("", "practice.play"), rate: button("", "rate.type"), bpm: button("", "rate.bpm"),
		drill: button("", "plugins.drill"), rules: button("", "plugins.rules"), mods: button("", "practice.mods"),
	}
	c.play.Importance, c.slider.Step = widget.HighImportance, 0.05
	c.slider.OnChanged = func(rate float64) { s.Refuse(s.SetRate(charts.Rate(math.Round(rate*100) / 100))) }
	choices := container.New(layout.NewFormLayout())
	for i, b := range []*widget.Button{c.drill, c.rules, c.mods} {
		b.Alignment = widget.ButtonAlignLeading
		choices.Add(kit.Heading([]string{"Drill", "Rules", "Mods"}[i]))
		choices.Add(b)
	}
	c.setUp = container.NewGridWithColumns(3, button("Keys…", "practice.keys"), button("Calibrate…", "sound.calibrate"), button("Loop…", "practice.loop"))
	top := container.NewVBox(container.NewGridWithColumns(3, c.play, c.rate, c.bpm), c.slider, choices, container.NewStack(c.setUp, c.progress.Object()))
	c.root = container.NewBorder(top, nil, nil, nil, c.results.Object())
	return c
}

func (c *controls) Object() fyne.CanvasObject { return c.root }

func (c *controls) Update() {
	s := c.shed
	label, icon := "Play", theme.MediaPlayIcon()
	if s.Practice.Playing() {
		label, icon = "Pause", theme.MediaPauseIcon()
	} else if s.Practice.Paused() {
		label = "Resume"
	}
	c.play.Icon = icon
	kit.SetLabel(c.play, label)
	kit.SetLabel(c.rate, words.Rate(s.Practice.ChosenRate())+"×")
	kit.SetLabel(c.bpm, words.HeardTempo(s.Practice.ChosenBPM())+" BPM")
	kit.SetLabel(c.drill, cmp.Or(s.Scripts.DrillName(), "plain loop"))
	kit.SetLabel(c.rules, filepath.Base(s.Practice.RulesName()))
	kit.SetLabel(c.mods, cmp.Or(s.Practice.Mods.String(), "none"))
	if rate := min(float64(s.Rate()), c.slider.Max); rate != c.slider.Value {
		c.slider.Value = rate
		c.slider.Refresh()
	}
	c.progress.Update()
	kit.Show(c.setUp, !c.progress.Object().Visible())
	c.results.Update()
}
