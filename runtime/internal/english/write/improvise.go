package write

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

var (
	prepositions = text.WordSet(`about above across after against along among around at before behind below beneath
		beside between by for from in inside into near of on onto outside over through to toward under with within`)
	sides = text.WordSet("left right north south east west")
)

// improvise words a constant by its name and type. The lexeme has no shape if English has none for that type.
func improvise(c *logic.Const, member string) *vm.Lexeme {
	args, result := c.Type.Split(c.Arity)
	if result.Is(logic.KindOptional) {
		result = result.Known().Elem
	}
	name := spaced(either(c.Family, member, c.Name))
	noun := []string{strings.TrimSuffix(name, " of")}
	switch {
	case isEnumValue(c):
		return &vm.Lexeme{Shape: vm.ShapeValue, Adjective: []string{spaced(c.Type.Values[c.Ordinal])}}
	case len(args) == 2 && args[0].Is(logic.KindEntity) && result.Is(logic.KindBool):
		return improviseRelation(name)
	case len(args) > 2, slices.ContainsFunc(args, func(t *logic.Type) bool { return !t.Is(logic.KindEntity) }):
		return &vm.Lexeme{}
	case len(args) != 1:
		return &vm.Lexeme{Shape: vm.ShapeTopic, Noun: []string{either(name == "between", "relation", name)}}
	case result.Is(logic.KindBool):
		return improviseTest(name, c.Family)
	case result.Is(logic.KindEntity):
		return &vm.Lexeme{Shape: vm.ShapeFunction, Noun: noun}
	case result.IsNumber() && inflect.IsPlural(name):
		return &vm.Lexeme{Shape: vm.ShapeMeasure, Noun: []string{"number of " + name}}
	case result.IsNumber():
		return &vm.Lexeme{Shape: vm.ShapeMeasure, Noun: noun}
	case result.Is(logic.KindEnum, logic.KindString):
		return &vm.Lexeme{Shape: vm.ShapeAttribute, Noun: noun}
	case isEventType(result) && strings.HasSuffix(name, "ed"):
		return &vm.Lexeme{Shape: vm.ShapeChange, Adjective: []string{name}}
	case isEventType(result):
		return &vm.Lexeme{Shape: vm.ShapeChange, Change: []string{name}}
	}
	return &vm.Lexeme{Shape: vm.ShapeTopic, Noun: noun}
}

// improviseTest quotes a family's word, which may be any part of speech.
func improviseTest(name string, isMember bool) *vm.Lexeme {
	word := &vm.Lexeme{Shape: vm.ShapeTest}
	switch {
	case isMember:
		word.Adjective = []string{`"` + name + `"`}
	case strings.HasPrefix(name, "has "):
		word.Verb = []string{plainVerb(name)}
	case strings.HasPrefix(name, "is "), strings.HasSuffix(name, "ed"):
		word.Adjective = []string{strings.TrimPrefix(name, "is ")}
	default:
		word.Noun = []string{name}
	}
	return word
}

func improviseRelation(name string) *vm.Lexeme {
	word := &vm.Lexeme{Shape: vm.ShapeRelation}
	name = strings.TrimPrefix(name, "is ")
	last := name[strings.LastIndexByte(name, ' ')+1:]
	switch verb := plainVerb(name); {
	case prepositions[name], strings.HasSuffix(name, "ed"):
		word.Preposition = []string{name}
	case strings.HasPrefix(name, "has "):
		word.ObjectNoun = []string{strings.TrimPrefix(name, "has ")}
	case verb != name:
		word.Verb = []string{verb}
	case prepositions[last]:
		word.Preposition = []string{name}
	case sides[name]:
		word.Preposition = []string{name + " of"}
	default:
		word.Preposition = []string{`in the relation "` + name + `" to`}
	}
	return word
}

// plainVerb takes the ending off a phrase that starts with a verb in the third person.
func plainVerb(phrase string) string {
	verb, rest, _ := strings.Cut(phrase, " ")
	switch {
	case verb == "has":
		verb = "have"
	case strings.HasSuffix(verb, "ies") && len(verb) > 4:
		verb = strings.TrimSuffix(verb, "ies") + "y"
	case strings.HasSuffix(verb, "ches"), strings.HasSuffix(verb, "shes"), strings.HasSuffix(verb, "sses"):
		verb = strings.TrimSuffix(verb, "es")
	case !strings.HasSuffix(verb, "ss"):
		verb = strings.TrimSuffix(verb, "s")
	}
	return join(verb, rest)
}

// isEventType reports whether t is a record of an enum value and an entity.
func isEventType(t *logic.Type) bool {
	fields := t.Known().Fields
	has := func(kind logic.Kind) bool {
		return slices.ContainsFunc(fields, func(f logic.Field) bool { return f.Type.Is(kind) })
	}
	return len(fields) == 2 && has(logic.KindEnum) && has(logic.KindEntity)
}

// isCausal reports whether c is a test of two events.
func isCausal(c *logic.Const) bool {
	if c.Arity != 2 || !isEventType(c.Type.Arg) {
		return false
	}
	args, result := c.Type.Split(2)
	return isEventType(args[1]) && result.Is(logic.KindBool)
}
