package clock_test

import (
	"fmt"
	"time"

	"woodshed/charts"
	"woodshed/engine/clock"
	"woodshed/engine/input"
)

// The camera eases over a seek of one second.
func ExampleCamera() {
	var camera clock.Camera
	now, target := input.Now(), clock.Target{View: clock.View{Zoom: 1}}
	camera.Step(now, target)

	target.Time = charts.Second
	for range 3 {
		now = now.Add(time.Second / 60)
		fmt.Println(camera.Step(now, target).Time)
	}
	// Output:
	// 0:00.341
	// 0:00.565
	// 0:00.713
}
