package studio

// Gesture is what the mouse did.
type Gesture uint8

// The gestures. Every Pressed is followed by a Released.
const (
	Hovered Gesture = iota // at (-1, -1) when it leaves
	Pressed
	Dragged
	Released
	Wheeled
)

// Pointer is the mouse over a picture, in the picture's units.
type Pointer struct {
	Gesture          Gesture
	X, Y             float32
	Wheel            float32 // notches, away from the user
	Secondary        bool    // the right button
	Ctrl, Alt, Shift bool
}
