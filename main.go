// Woodshed is a chart editor and practice studio for lane rhythm games.
package main

import (
	_ "embed"
	"os"

	"woodshed/app"
)

//go:embed Icon.png
var icon []byte

func main() { os.Exit(app.Main(os.Args[1:], icon)) }
