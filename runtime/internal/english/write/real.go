package write

import (
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// withoutReal drops the tests that a listed thing is no false alarm, since that goes without saying.
func withoutReal(t *logic.Term) *logic.Term {
	if t.Shape == logic.ShapeCall && t.Const.Name == vm.IsReal && t.Args[0].IsVar(0) {
		return logic.True
	}
	return t.Map(withoutReal)
}
