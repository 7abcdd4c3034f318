package input_test

import (
	"fmt"

	"woodshed/engine/input"
)

func ExampleParseKey() {
	key, _ := input.ParseKey("Numpad7")
	fmt.Println(key, key.Label())
	// Output: kp7 Num7
}

// Like every source, a relay drops repeats and releases its keys when focus is lost.
func ExampleRelay() {
	relay := input.NewRelay()
	relay.Key("d", true)
	relay.Key("d", true)
	relay.Focus(false)
	relay.Close()
	for e := range relay.Edges() {
		switch e.Change {
		case input.Down:
			fmt.Println(e.Key, "down")
		case input.Up:
			fmt.Println(e.Key, "up")
		case input.FocusLost:
			fmt.Println("focus lost")
		}
	}
	// Output:
	// d down
	// d up
	// focus lost
}
