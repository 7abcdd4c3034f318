package plugins

import (
	"os"
	"strings"
	"testing"

	"woodshed/charts"
	"woodshed/plugins/internal/child"
)

func TestMain(m *testing.M) {
	if os.Getenv(compiledVariable) != "" && os.Getenv(childVariable) != "" {
		child.Main(apiSource(), loadCompiled)
	}
	RunChildIfAsked()
	os.Exit(m.Run())
}

// steadyChart returns 4K sixteenths at 120 BPM, with a hold at the start of each bar.
func steadyChart(bars int) *charts.Chart {
	c := &charts.Chart{Layout: charts.KeysLayout(4), Timing: charts.SteadyTiming(120, 0)}
	for i := range 16 * bars {
		note := charts.Note{Beat: charts.NewBeat(int64(i), 4), Lane: charts.Lane([]int{0, 2, 1, 3}[i%4])}
		if i%16 == 0 {
			note.Kind, note.Length = charts.Hold, charts.NewBeat(1, 2)
		}
		c.Notes = append(c.Notes, note)
	}
	return c
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func find(name string) *Plugin { return must(OpenCatalog("", nil).Find(name, AnyKind)) }

// script returns a file whose line 2 is the first of body.
func script(head, body string) string {
	return `package p; import ("fmt"; "time"; "woodshed/plugins/api"); var _, _ = fmt.Sprint, time.Second; ` + head + " {\n" + body + "\n}\n"
}

func drillOf(t testing.TB, body string) *Plugin {
	t.Helper()
	return must(Check(t.Context(), "test.go", script("func Drill(s *api.Studio)", body)))
}

// simulate runs a drill under wife3, by default on eight steady bars, and returns what it prints.
func simulate(t testing.TB, p *Plugin, sim Simulation, setting Setting) (string, error) {
	t.Helper()
	var out strings.Builder
	if sim.Out, sim.Rules = &out, find("wife3"); sim.Laps == 0 {
		sim.Laps = 100
	}
	if setting.Catalog = OpenCatalog("", nil); setting.Chart == nil {
		setting.Chart = steadyChart(8)
	}
	err := sim.Run(t.Context(), p, setting)
	return out.String(), err
}
