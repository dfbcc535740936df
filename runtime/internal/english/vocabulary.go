package english

import (
	"cmp"

	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// vocabulary is a theory's words, with what the grammar looks up among them.
type vocabulary struct {
	blanks blanks
	*vm.Language
	inflect.Table
	signature *logic.Signature
	// parts has the name of the theory's function for each part that it plays.
	parts map[vm.Part]string
}

func newVocabulary(theory *vm.Theory) *vocabulary {
	v := &vocabulary{
		Language:  &theory.Language,
		Table:     inflect.New(theory.Language.Irregular),
		signature: theory.Signature,
		parts:     map[vm.Part]string{},
	}
	for _, word := range v.Words {
		if word.StandsFor != "" {
			v.parts[word.StandsFor] = word.Name
		}
	}
	if v.parts[vm.PartCause] == "" {
		v.parts[vm.PartCause] = v.parts[vm.PartDirectCause]
	}
	return v
}

func (v *vocabulary) part(p vm.Part, standard string) string { return cmp.Or(v.parts[p], standard) }

// most and least name the superlatives. The theory's own are used only as a pair, since they return another type.
func (v *vocabulary) most() string {
	if v.parts[vm.PartLeast] == "" {
		return "with_most"
	}
	return v.part(vm.PartMost, "with_most")
}

func (v *vocabulary) least() string {
	if v.parts[vm.PartMost] == "" {
		return "with_least"
	}
	return v.part(vm.PartLeast, "with_least")
}

// result is the type that a word's function returns, less any optional.
func (v *vocabulary) result(word *vm.Lexeme) *logic.Type {
	c := v.signature.Lookup(word.Name)
	_, result := c.Type.Split(c.Arity)
	if result.Is(logic.KindOptional) {
		return result.Elem
	}
	return result
}

// symbol spells a word's constant as a form does.
func symbol(word *vm.Lexeme) string {
	if word.Member != "" {
		return word.Name + "[" + logic.Quote(word.Member) + "]"
	}
	return word.Name
}
