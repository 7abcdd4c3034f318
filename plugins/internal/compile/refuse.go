package compile

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"woodshed/plugins/internal/vm"
)

func importAdvice(path string) string {
	switch path {
	case "math/rand", "math/rand/v2":
		return "use Intn and Float of the Studio or the Editor, which repeat from a seed"
	case "slices", "maps", "cmp":
		return "use package sort, or write the loop (your own generic functions work)"
	}
	return "it may import " + strings.Join(vm.Packages(), ", ") + " and " + apiPath
}

// undefinedAdvice explains a name that Go has and scripts do not.
func undefinedAdvice(message string) string {
	name, isUndefined := strings.CutPrefix(message, "undefined: ")
	pkg, _, isQualified := strings.Cut(name, ".")
	switch {
	case !isUndefined || !isQualified || !slices.Contains(vm.Packages(), pkg):
		return ""
	case pkg == "time":
		return "; scripts have only time.Duration, so use the Studio's Wait and Now"
	case strings.HasPrefix(name, "fmt.Fprint"):
		return "; scripts have no writers, so use fmt.Sprintf or fmt.Printf"
	}
	return "; scripts have only a part of " + pkg + ", so check the spelling or write it yourself"
}

// refuseUnsupported reports the parts of Go that scripts go without.
func (s *script) refuseUnsupported() {
	for node := range ast.Preorder(s.file) {
		if reason := s.refusal(node); reason != "" {
			s.report(s.line(node.Pos()), "%s", reason)
		}
	}
}

func (s *script) refusal(node ast.Node) string {
	switch node := node.(type) {
	case *ast.GoStmt:
		return "scripts have no goroutines: call the function, or use Start and Next to act while a lap plays"
	case *ast.ChanType, *ast.SelectStmt:
		return "scripts have no channels: use a slice as a queue"
	case *ast.RangeStmt:
		if m, isMap := s.info.TypeOf(node.X).Underlying().(*types.Map); isMap && holds(m.Key(), isPointer) {
			return "a map with pointers for keys has no order that would repeat: range over a slice of the keys"
		}
	case *ast.Ident:
		if b, isBuiltin := s.info.Uses[node].(*types.Builtin); isBuiltin && strings.HasPrefix(b.Name(), "print") {
			return "scripts have no built-in " + b.Name() + ": use fmt.Println"
		}
	}
	if e, isExpr := node.(ast.Expr); isExpr && s.info.TypeOf(e) != nil && is(s.info.TypeOf(e), types.IsComplex) {
		return "scripts have no complex numbers: use a struct of two floats"
	}
	return ""
}
