package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"woodshed/charts/formats"
)

// KeptVersions is how many earlier versions of a file a Guard keeps.
const KeptVersions = 10

// Version is an earlier state of a file.
type Version struct {
	Path  string    // a copy, with the file's extension
	Saved time.Time // when that state was written

	number int
}

// Versions returns the kept versions, newest first.
func (g *Guard) Versions() []Version {
	var versions []Version
	entries, _ := os.ReadDir(g.dir) // no folder, no versions
	for _, e := range entries {
		var v Version
		var saved int64
		if _, err := fmt.Sscanf(e.Name(), "v%d-%d", &v.number, &saved); err == nil {
			v.Path, v.Saved = filepath.Join(g.dir, e.Name()), time.Unix(saved, 0)
			versions = append(versions, v)
		}
	}
	slices.SortFunc(versions, func(a, b Version) int { return b.number - a.number })
	return versions
}

// keep copies the file, whose contents have the given sum, unless the newest
// version is the same.
func (g *Guard) keep(sum string) error {
	number := 1
	if versions := g.Versions(); len(versions) > 0 {
		if newest, err := sumOf(versions[0].Path); err == nil && newest == sum {
			return nil
		}
		number = versions[0].number + 1
	}
	info, err := os.Stat(g.origin.Path)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(g.origin.Path)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("v%d-%d%s", number, info.ModTime().Unix(), strings.ToLower(filepath.Ext(g.origin.Path)))
	return formats.WriteFile(filepath.Join(g.dir, name), data)
}
