// Package drill calls every method that a drill had in the first version.
package drill

import (
	"fmt"
	"time"

	"woodshed/plugins/api"
)

var (
	rate = api.Float{Name: "rate", Value: 0.5, Min: 0.25, Max: 3}
	bars = api.Int{Name: "bars", Value: 2}
	loud = api.Bool{Name: "loud", Value: true}
	side = api.Choice{Name: "side", Options: []string{"left", "right"}}
	word = api.Text{Name: "word", Value: "hello"}
)

func Drill(s *api.Studio) {
	defer s.Say("stopped")
	fmt.Println(loud.Value, side.Value, word.Value, s.Title(), s.Lanes(), s.Whole(), s.Sections())
	fmt.Println(s.Bars(s.Section()), s.BPM(s.Whole()), s.TimeAt(3), s.Notes(api.Section{To: 0.5}))
	fmt.Printf("%d %.6f\n", s.Intn(1000), s.Float())
	s.Remember("key", "value")
	s.Progress(s.Recall("key"), 0.5)
	s.Wait(time.Second)
	s.WaitBeats(2)
	s.WaitFrame()
	fmt.Println(s.Now(), s.Recall("key"))
	fmt.Println(s.Play(s.Section(), rate.Value), s.History())

	plan := s.Plan()
	plan.BPM, plan.Growing, plan.Rules, plan.Set = 60, true, "wife3", map[string]string{"judge": "7"}
	run := s.StartPlan(plan)
	for run.Next() {
		switch e := run.Event(); {
		case e.Kind == api.BarEvent && e.Bar <= bars.Value:
			run.Add(api.Note{Beat: e.Beat + 2, Lane: e.Bar})
		case e.Kind == api.BarEvent:
			run.Seal()
		case e.Kind == api.Judgement:
			fmt.Println(e.Name, e.Beat, e.Lane, e.Combo)
		}
	}
	fmt.Println(run.Wait().Finished)

	run = s.Start(s.Section(), 1)
	fmt.Println(s.WaitKey(), s.WaitKey())
	run.Stop()
	fmt.Println(run.Wait().Finished)
	s.Play(s.Section(), 1)
}
