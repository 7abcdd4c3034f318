package compile

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"strings"

	"woodshed/plugins/internal/vm"
)

const apiPath = "woodshed/plugins/api"

// importer makes packages from declarations that the program carries, so no Go
// toolchain is needed.
type importer struct {
	fset   *token.FileSet
	api    fs.FS
	loaded map[string]*types.Package
}

// Import implements types.Importer.
func (im *importer) Import(path string) (*types.Package, error) {
	if pkg := im.loaded[path]; pkg != nil {
		return pkg, nil
	}
	sources, err := im.sources(path)
	if err != nil {
		return nil, err
	}
	files := make([]*ast.File, len(sources))
	for i, src := range sources {
		if files[i], err = parser.ParseFile(im.fset, "", src, parser.SkipObjectResolution); err != nil {
			return nil, err
		}
	}
	config := types.Config{Importer: im, IgnoreFuncBodies: true}
	im.loaded[path], err = config.Check(path, im.fset, files, nil)
	return im.loaded[path], err
}

func (im *importer) sources(path string) ([]string, error) {
	if src, allowed := vm.Declarations(path); allowed {
		return []string{src}, nil
	}
	if path != apiPath {
		return nil, fmt.Errorf("scripts have no package %s", path)
	}
	names, err := fs.Glob(im.api, "*.go")
	if err != nil {
		return nil, err
	}
	var sources []string
	for _, name := range names {
		if !strings.HasSuffix(name, "_test.go") {
			src, err := fs.ReadFile(im.api, name)
			if err != nil {
				return nil, err
			}
			sources = append(sources, string(src))
		}
	}
	return sources, nil
}
