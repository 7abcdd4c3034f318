// Woodshed is a chart editor and practice studio for lane rhythm games.
package main

import (
	"os"

	"woodshed/app"
)

func main() { os.Exit(app.Main(os.Args[1:])) }
