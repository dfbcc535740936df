package write

import (
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// withoutReal drops the tests that a listed thing is no false alarm, since that goes without saying.
func withoutReal(t *logic.Term) *logic.Term {
	if len(t.Args) == 0 {
		return t
	}
	if t.Shape == logic.ShapeCall && t.Const.Name == vm.IsReal && t.Args[0].IsVar(0) {
		return logic.True
	}
	args := make([]*logic.Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = withoutReal(arg)
	}
	return t.With(args)
}
