package app_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"woodshed/app"
	"woodshed/plugins"
)

func TestMain(m *testing.M) {
	plugins.RunChildIfAsked()
	testscript.Main(m, map[string]func(){"woodshed": func() { os.Exit(app.Main(os.Args[1:], nil)) }})
}

// TestCommands runs each script in testdata with no display and no sound. One that
// reads $CORPUS starts with "[!corpus] skip".
func TestCommands(t *testing.T) {
	corpus := os.Getenv("WOODSHED_CORPUS")
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("WOODSHED_HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("PULSE_SERVER", "unix:"+filepath.Join(env.WorkDir, "none"))
			env.Setenv("LANG", "en_US.UTF-8")
			env.Setenv("CORPUS", corpus)
			return nil
		},
		Condition: func(name string) (bool, error) { return name == "corpus" && corpus != "", nil },
	})
}
