package audio

// SampleRate is the frames a second at which every device is driven.
const SampleRate = 48000

// Request says how to open a device.
type Request struct {
	Name   string // "" is the system's default, which also stands in for a device that is absent
	Buffer int    // frames, of all the device's periods together
	// Fill is called on the device's own thread for each period.
	Fill func(out []Frame)
	// Stopped may be called from any thread when the device stops, by itself or on Close.
	Stopped func()
}

// Output is an open device that is running.
type Output interface {
	// Name returns the name of the device that was opened.
	Name() string
	// Close stops the device. Fill is not called after it returns.
	Close()
}

// Opener opens a device. It may take a while.
type Opener func(Request) (Output, error)
