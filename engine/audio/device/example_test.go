package device_test

import (
	"woodshed/engine"
	"woodshed/engine/audio/device"
)

// The engine opens the device, and opens it again if it is lost.
func ExampleOpen() {
	e := engine.New(engine.Config{Open: device.Open})
	defer e.Close()

	if names, err := device.List(); err == nil && len(names) > 0 {
		mix := engine.DefaultMix()
		mix.Device = names[0]
		e.SetMix(mix)
	}
}
