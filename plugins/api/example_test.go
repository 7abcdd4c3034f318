package api_test

import (
	"fmt"
	"time"

	"woodshed/plugins/api"
)

// A drill that climbs from 70% speed.
func ExampleStudio() {
	_ = func(s *api.Studio) { // in a script: func Drill(s *api.Studio)
		for percent := 70; percent <= 100; s.Wait(time.Second) {
			if s.Play(s.Section(), float64(percent)/100).Accuracy >= 0.96 {
				percent += 5
			}
		}
	}
}

// A macro that turns the mines of the section into taps.
func ExampleEditor() {
	_ = func(e *api.Editor) { // in a script: func Macro(e *api.Editor)
		notes := e.Notes(e.Section())
		for i := range notes {
			if notes[i].Kind == api.Mine {
				notes[i].Kind = api.Tap
			}
		}
		e.Replace(e.Section(), notes)
	}
}

func ExampleWithin() {
	fmt.Printf("%+v\n", api.Within(22.5, 0))
	// Output: {Early:22.5ms Late:22.5ms Judgement:0}
}

func ExampleGradeOf() {
	fmt.Println(api.GradeOf(0.93, []api.Grade{{Name: "S", From: 0.95}, {Name: "A", From: 0.9}, {Name: "B"}}))
	// Output: A
}
