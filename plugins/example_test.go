package plugins_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"woodshed/charts"
	"woodshed/plugins"
)

// A program that does this must call [plugins.RunChildIfAsked] first in main.
func ExampleSimulation_Run() {
	const source = `package twice

import "woodshed/plugins/api"

func Drill(s *api.Studio) {
	s.Say(s.Play(s.Section(), 0.5).Grade)
	s.Say(s.Play(s.Section(), 1).Grade)
}`
	drill, err := plugins.Check(context.Background(), "twice.go", source)
	if err != nil {
		log.Fatal(err)
	}
	chart := &charts.Chart{Layout: charts.KeysLayout(4), Timing: charts.SteadyTiming(120, 0), Notes: []charts.Note{{Lane: 2}}}
	perfect := plugins.Simulation{Laps: 2, Out: os.Stdout}
	if err := perfect.Run(context.Background(), drill, plugins.Setting{Chart: chart}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// AAAAA
	// AAAAA
}

func ExampleCatalog_Find() {
	catalog := plugins.OpenCatalog("my-plugins", nil)
	defer catalog.Close()
	rules, err := catalog.Find("wife3", plugins.Rules)
	if err != nil {
		log.Fatal(err)
	}
	for _, param := range rules.Params {
		fmt.Printf("%s takes %s\n", param.Name, param.Takes())
	}
	// Output: judge takes a whole number from 1 to 9
}
