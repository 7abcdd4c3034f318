package plugins

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// apiCopy is the folder, beside go.mod, that holds the API for gopls. Go's patterns skip it.
const apiCopy = ".woodshed"

// Starter returns the source of a small script of the given kind, to build on.
func Starter(kind Kind) (string, error) {
	source, err := embedded.ReadFile("internal/starters/" + string(kind) + "/" + string(kind) + ".go")
	if err != nil {
		return "", fmt.Errorf("%q is not a kind of script: use drill, rules or macro", kind)
	}
	return string(source), nil
}

// Create writes a new script, and returns its path. If nameOrFile does not end in .go,
// the script gets a folder of its own in the catalog's, as Go wants of a package.
// Outside any Go module, Create makes one with a copy of the API, so that gopls works.
func (c *Catalog) Create(nameOrFile, source string) (string, error) {
	path, root := nameOrFile, filepath.Dir(nameOrFile)
	if !isScript(nameOrFile) {
		if !filepath.IsLocal(nameOrFile) || strings.ContainsAny(nameOrFile, `/\:*?"<>|`) || strings.ContainsAny(nameOrFile[:1], "._ ") || strings.HasSuffix(nameOrFile, "_test") {
			return "", fmt.Errorf("%q cannot be the name of a script: use letters, digits and hyphens", nameOrFile)
		}
		path, root = filepath.Join(c.dir, nameOrFile, nameOrFile+".go"), c.dir
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	err := writeNew(path, source)
	if errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s: there is already a script here: choose another name", path)
	} else if err != nil {
		return "", err
	}
	return path, makeModule(root)
}

func writeNew(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// makeModule makes root a module that holds the API. One that it made before gets
// this version's API, and anyone else's is left alone.
func makeModule(root string) error {
	root, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	switch found := moduleOf(root); {
	case found == "":
		err = writeNew(filepath.Join(root, "go.mod"), "module scripts\n\ngo 1.26\n\nrequire woodshed v0.0.0\n\nreplace woodshed => ./"+apiCopy+"\n")
	case exists(filepath.Join(found, apiCopy, "go.mod")):
		root = found
	default:
		return nil
	}
	dir := filepath.Join(root, apiCopy, "plugins", "api")
	err = errors.Join(err, os.RemoveAll(dir), os.CopyFS(dir, apiSource()))
	return errors.Join(err, os.WriteFile(filepath.Join(root, apiCopy, "go.mod"), []byte("module woodshed\n\ngo 1.26\n"), 0o644))
}

// moduleOf returns the folder of the Go module that dir is in, or "".
func moduleOf(dir string) string {
	for ; !exists(filepath.Join(dir, "go.mod")); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return dir
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
