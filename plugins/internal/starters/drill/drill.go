// Package drill plays the section faster after each good lap.
package drill

import (
	"fmt"

	"woodshed/plugins/api"
)

// Each parameter becomes a row of the form, and a --set on the command line.
var goal = api.Float{Name: "goal", Label: "Accuracy to go up (%)", Value: 96, Min: 0, Max: 100}

// Drill decides what is played next.
func Drill(s *api.Studio) {
	for percent := 80; percent <= 100; {
		lap := s.Play(s.Section(), float64(percent)/100)
		s.Say(fmt.Sprintf("%d%% speed: %.2f%%", percent, 100*lap.Accuracy))
		if 100*lap.Accuracy >= goal.Value {
			percent += 10
		}
	}
}
