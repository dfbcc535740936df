package english

import (
	"fmt"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// AddClasses gives a grammar the questions that ask for a class itself. The classes come from each environment, by
// the theory's mentions, of which those in a category VAL_NAME offer a class of the predicate NAME as a choice.
func AddClasses(g *ccg.Grammar, theory *vm.Theory) {
	hasKinds := false
	for _, mention := range theory.Language.Mentions {
		f := mention.Classes
		switch {
		case f == "":
		case mention.Category == "N" && !hasKinds:
			hasKinds = true
			g.Lines = append(g.Lines, "how many (different | distinct |) (kinds | types | sorts) of := (S/REST)/N : "+
				fmt.Sprintf("lambda n_, p_: count(values_of(lambda x_: n_(x_) and p_(x_), %s)) @ 8", f))
		case mention.Category == "VAL_"+f:
			g.Lines = append(g.Lines,
				fmt.Sprintf(`a | an := VAL_%s/VAL_%[1]s : lambda v: v`, f),
				fmt.Sprintf(`or := (EITHER\VAL_%s)/VAL_%[1]s : lambda a_, b_: %[1]s`, f),
				fmt.Sprintf(`or := ((EITHER\VAL_%s)\VAL_%[1]s)/VAL_%[1]s : lambda a_, b_, c_: %[1]s`, f),
			)
		}
	}
}
