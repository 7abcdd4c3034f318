package app_test

import (
	"flag"
	"fmt"
	"go/types"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

var promise = flag.Bool("promise", false, "add the new exported names to "+promised)

// promised lists every exported name outside internal/, with its type. Lines are only ever added.
const promised = "testdata/exports.list"

func TestExportedNamesAreKeptAsPromised(t *testing.T) {
	text, err := os.ReadFile(promised)
	if err != nil {
		t.Fatal(err)
	}
	now, listed := exports(t), map[string]bool{}
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		listed[line] = true
		if !now[line] {
			t.Errorf("programs may rely on this, and it is gone or changed: %s", line)
		}
	}
	if *promise {
		maps.Copy(listed, now)
		if err := os.WriteFile(promised, []byte(strings.Join(slices.Sorted(maps.Keys(listed)), "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range slices.Sorted(maps.Keys(now)) {
		if !listed[line] {
			t.Errorf("unexport this, or run go test ./app -run Promised -promise: %s", line)
		}
	}
}

// exports describes the public packages, in a line for each name, field and method.
func exports(t *testing.T) map[string]bool {
	t.Helper()
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, BuildFlags: []string{"-tags=nogui"}}
	loaded, err := packages.Load(config, "woodshed/...")
	if err != nil {
		t.Fatal(err)
	}
	lines := map[string]bool{}
	for _, p := range loaded {
		if slices.Contains(strings.Split(p.PkgPath, "/"), "internal") {
			continue
		}
		if len(p.Errors) > 0 {
			t.Fatal(p.Errors)
		}
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				for _, line := range describe(object) {
					lines[strings.TrimPrefix(p.PkgPath, "woodshed/")+": "+line] = true
				}
			}
		}
	}
	return lines
}

func describe(object types.Object) []string {
	switch object.(type) {
	case *types.TypeName:
		return describeType(object.Name(), types.Unalias(object.Type()))
	case *types.Const:
		return []string{"const " + object.Name() + " " + spell(object.Type())}
	case *types.Var:
		return []string{"var " + object.Name() + " " + spell(object.Type())}
	}
	return []string{"func " + object.Name() + strings.TrimPrefix(spell(object.Type()), "func")}
}

// describeType lets a struct gain fields and any type gain methods, but for an interface, which
// programs may implement: that is one line.
func describeType(name string, t types.Type) (lines []string) {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		lines = append(lines, "type "+name+" struct")
		for f := range fields.Fields() {
			if f.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", name, f.Name(), spell(f.Type())))
			}
		}
	} else {
		lines = append(lines, "type "+name+" "+spell(t.Underlying()))
	}
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if !m.Obj().Exported() {
			continue
		}
		receiver := name
		if types.NewMethodSet(t).Lookup(nil, m.Obj().Name()) == nil {
			receiver = "*" + name
		}
		lines = append(lines, fmt.Sprintf("method (%s) %s%s", receiver, m.Obj().Name(), strings.TrimPrefix(spell(m.Type()), "func")))
	}
	return lines
}

// spell writes a type. A function's parameters go unnamed, since callers do not depend on their names.
func spell(t types.Type) string {
	if f, ok := t.(*types.Signature); ok && f.TypeParams().Len() == 0 {
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}

func unnamed(list *types.Tuple) *types.Tuple {
	var bare []*types.Var
	for v := range list.Variables() {
		bare = append(bare, types.NewParam(v.Pos(), v.Pkg(), "", v.Type()))
	}
	return types.NewTuple(bare...)
}
