package api

// Int is a whole-number parameter. A script declares a parameter as a package
// variable, with constants in its fields:
//
//	var laps = api.Int{Name: "laps", Label: "Clean laps to go up", Value: 2, Min: 1, Max: 10}
//
// It becomes a row of the plugin's form, and --set laps=3 on the command line.
// Value is written as the default, and holds the user's choice from the moment
// that the variable is initialised.
type Int struct {
	Name, Label     string
	Value, Min, Max int
}

// Float is a parameter that is any number from Min to Max. See [Int].
type Float struct {
	Name, Label     string
	Value, Min, Max float64
}

// Bool is a parameter that is on or off. See [Int].
type Bool struct {
	Name, Label string
	Value       bool
}

// Choice is a parameter that is one of Options; by default the first. See [Int].
type Choice struct {
	Name, Label string
	Value       string
	Options     []string
}

// Text is a parameter that is any line of text. See [Int].
type Text struct {
	Name, Label string
	Value       string
}
