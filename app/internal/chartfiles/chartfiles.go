// Package chartfiles finds the chart files below a folder.
package chartfiles

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"woodshed/charts/formats"
)

// Found is a chart file, or a folder that cannot be read.
type Found struct {
	Path string
	Info fs.FileInfo // nil if there is an Err
	Err  error
	// Shadowed is set for a .sm beside a .ssc of the same name, which StepMania takes instead.
	Shadowed bool
}

// Below returns what lies in a folder and below it, in name order. It follows links,
// as song folders are often made of them, and visits each folder once.
func Below(ctx context.Context, folder string) ([]Found, error) {
	w := walker{ctx: ctx, visited: map[string]bool{}}
	w.enter(folder)
	return w.found, ctx.Err()
}

type walker struct {
	ctx     context.Context
	visited map[string]bool // by their paths without links
	found   []Found
}

func (w *walker) enter(link string) {
	if direct, err := filepath.EvalSymlinks(link); err != nil {
		w.found = append(w.found, Found{Path: link, Err: err})
	} else {
		w.walk(link, direct)
	}
}

func (w *walker) walk(folder, direct string) {
	if w.visited[direct] || w.ctx.Err() != nil {
		return
	}
	w.visited[direct] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		w.found = append(w.found, Found{Path: folder, Err: err})
	}
	shadows := map[string]bool{}
	for _, entry := range entries {
		if stem, ok := strings.CutSuffix(strings.ToLower(entry.Name()), ".ssc"); ok {
			shadows[stem+".sm"] = true
		}
	}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			w.walk(filepath.Join(folder, name), filepath.Join(direct, name))
		} else if isChart := formats.IsChart(name); isChart || entry.Type()&fs.ModeSymlink != 0 {
			path := filepath.Join(folder, name)
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				w.enter(path)
			} else if isChart {
				w.found = append(w.found, Found{path, info, err, shadows[strings.ToLower(name)]})
			}
		}
	}
}
