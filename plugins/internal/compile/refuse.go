package compile

import (
	"go/ast"
	"go/types"
	"strings"
)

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
