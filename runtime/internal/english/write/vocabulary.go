package write

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// vocabulary finds a theory's words by the names that forms use.
type vocabulary struct {
	signature *logic.Signature
	words     map[wordKey]*vm.Lexeme
	// namers are the functions that mentions apply to a name. They are true if a plural does as well.
	namers map[string]bool
	// anything is the noun for an entity of no particular kind.
	anything *vm.Lexeme
	// degrees counts the measures that have each adjective.
	degrees map[string]int
	// classNouns marks the pick-one predicates whose classes are nouns.
	classNouns map[string]bool
}

type wordKey struct{ name, member string }

func newVocabulary(theory *vm.Theory) vocabulary {
	v := vocabulary{
		signature: theory.Signature,
		words:     map[wordKey]*vm.Lexeme{},
		namers:    map[string]bool{logic.Named.Name: false},
		anything:  &vm.Lexeme{Noun: []string{"thing"}},
		degrees:   map[string]int{},
	}
	for i := range theory.Language.Words {
		word := &theory.Language.Words[i]
		key := wordKey{word.Name, word.Member}
		if v.words[key] == nil {
			v.words[key] = word
		}
		if word.Everything && len(word.Noun) > 0 {
			v.anything = word
		}
		for _, adjective := range slices.Concat(word.More, word.Less) {
			v.degrees[adjective]++
		}
	}
	v.classNouns = map[string]bool{}
	for _, predicate := range theory.Schema.Predicates {
		v.classNouns[predicate.Name] = predicate.OneOf != nil && !predicate.OneOf.Adjectives
	}
	for _, mention := range theory.Language.Mentions {
		v.namers[mention.Form] = mention.Fuzzy && theory.Language.FoldPlurals
	}
	return v
}

// word returns the lexeme of the constant that t calls, if it has this shape.
func (s *speaker) word(t *logic.Term, shape vm.Shape) *vm.Lexeme {
	if t.Shape != logic.ShapeCall || t.Const.Builtin {
		return nil
	}
	if word := s.lexeme(t.Const, t.Text); word.Shape == shape {
		return word
	}
	return nil
}

// lexeme makes one up for a constant that has none.
func (s *speaker) lexeme(c *logic.Const, member string) *vm.Lexeme {
	name := c.Name
	if isEnumValue(c) {
		name = c.Type.Name + "." + c.Type.Values[c.Ordinal]
	}
	if word := s.words[wordKey{name, member}]; word != nil {
		return word
	}
	word := improvise(c, member)
	s.improvised = s.improvised || word.Shape != ""
	return word
}

func isEnumValue(c *logic.Const) bool { return c.Entry == 0 && c.Type.Is(logic.KindEnum) }

// The parts that the standard library plays in the grammar.
const (
	partAny     vm.Part = "any_of"
	partAll     vm.Part = "all_of"
	partValues  vm.Part = "values_of"
	partSum     vm.Part = "sum_of"
	partMean    vm.Part = "mean_of"
	partWhich   vm.Part = "which_of"
	partDefined vm.Part = "defined"
	partWhy     vm.Part = "why"
)

// standard has the part of each function of the standard library, and its number of parameters.
var standard = map[string]struct {
	part  vm.Part
	arity int
}{
	"the_one": {vm.PartThe, 1}, "the": {vm.PartThe, 1},
	"with_most": {vm.PartMost, 2}, "argmax": {vm.PartMost, 2},
	"with_least": {vm.PartLeast, 2}, "argmin": {vm.PartLeast, 2},
	"any_of": {partAny, 2}, "all_of": {partAll, 2},
	"values_of": {partValues, 2}, "sum_of": {partSum, 2}, "mean_of": {partMean, 2},
	"which_of": {partWhich, 2}, "defined": {partDefined, 1}, "why": {partWhy, 2},
}

// part says what job in the grammar the constant that t calls has, if any.
func (v *vocabulary) part(t *logic.Term) vm.Part {
	if t.Shape != logic.ShapeCall || t.Const.Builtin || len(t.Args) != t.Const.Arity || v.isName(t) {
		return ""
	}
	if word := v.words[wordKey{name: t.Const.Name}]; word != nil {
		return word.StandsFor
	}
	if known := standard[t.Const.Name]; known.arity == len(t.Args) {
		return known.part
	}
	if isCausal(t.Const) {
		return vm.PartCause
	}
	return ""
}

// isName reports whether t finds an entity by its name.
func (v *vocabulary) isName(t *logic.Term) bool {
	return t.Shape == logic.ShapeCall && len(t.Args) == 1 && isText(t.Args[0]) && resultOf(t).Is(logic.KindEntity)
}

// spaced turns a name from the theory into words.
func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }
