package editor

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func guarded(t *testing.T, dir, path string) *Guard {
	t.Helper()
	g, err := OpenGuard(dir, path)
	must(t, err)
	t.Cleanup(g.Close)
	return g
}

func save(g *Guard, overwrite bool, text string) error {
	path := g.Origin().Path
	return errors.Join(g.Save(overwrite, func() error { return os.WriteFile(path, []byte(text), 0o600) }))
}

// contents lists what the file holds, and then its versions.
func contents(t *testing.T, g *Guard) string {
	t.Helper()
	var all []string
	for _, v := range append([]Version{{Path: g.Origin().Path}}, g.Versions()...) {
		text, err := os.ReadFile(v.Path)
		must(t, err)
		all = append(all, string(text))
	}
	return strings.Join(all, " ")
}

func TestTheLastTenVersionsAreKept(t *testing.T) {
	g := guarded(t, t.TempDir(), filepath.Join(t.TempDir(), "song.SSC"))
	for i := range 14 {
		must(t, save(g, false, fmt.Sprint(i)))
	}
	if got := contents(t, g); got != "13 12 11 10 9 8 7 6 5 4 3" || filepath.Ext(g.Versions()[0].Path) != ".ssc" {
		t.Errorf("got %s in %v", got, g.Versions())
	}
}

func TestASecondWindowIsNoticedAndNotOverwrittenInSilence(t *testing.T) {
	dir, path := t.TempDir(), filepath.Join(t.TempDir(), "song.sm")
	first := guarded(t, dir, path)
	must(t, save(first, false, "old"))
	alone, second := !first.OpenElsewhere(), guarded(t, dir, path)
	if !alone || !first.OpenElsewhere() || !second.OpenElsewhere() {
		t.Error("the windows do not see each other rightly")
	}
	must(t, save(second, false, "theirs"))
	if changed, _ := first.Changed(); !changed || !errors.Is(save(first, false, "ours"), ErrChanged) {
		t.Error("the change went unnoticed")
	}
	must(t, save(first, true, "ours"))
	if got := contents(t, first); got != "ours theirs old" {
		t.Errorf("got %s", got)
	}
	if second.Close(); first.OpenElsewhere() {
		t.Error("a closed window is still seen")
	}
}

func TestAFailedSaveCanBeTriedAgain(t *testing.T) {
	g := guarded(t, t.TempDir(), filepath.Join(t.TempDir(), "song.sm"))
	must(t, save(g, false, "old"))
	for range 12 {
		if _, err := g.Save(false, func() error { return syscall.ENOSPC }); !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("got %v", err)
		}
	}
	must(t, save(g, false, "new"))
	if got := contents(t, g); got != "new old" {
		t.Errorf("got %s", got)
	}
}

func TestWithNowhereToKeepVersionsOnlyOurOwnWorkIsReplaced(t *testing.T) {
	dir, path := leave(t, []byte("old"))
	g := guarded(t, filepath.Join(path, "versions-below-a-file"), filepath.Join(dir, "song.sm"))
	must(t, save(g, false, "first"))
	if warning := save(g, false, "second"); warning == nil || contents(t, g) != "second" {
		t.Errorf("got %v and %s", warning, contents(t, g))
	}
	must(t, os.WriteFile(g.Origin().Path, []byte("theirs"), 0o600))
	if err := save(g, true, "third"); err == nil || contents(t, g) != "theirs" {
		t.Errorf("got %v and %s", err, contents(t, g))
	}
}
