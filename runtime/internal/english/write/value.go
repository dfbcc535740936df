package write

import (
	"cmp"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// set words a collection.
func (s *speaker) set(t *logic.Term) *phrase {
	if t.Shape != logic.ShapeLambda && !calls(t, logic.Entities) && s.word(t, vm.ShapeRelation) == nil {
		return s.value(t)
	}
	if d := s.describe(testsOf(t)); d != nil {
		return s.definite(d, true)
	}
	return nil
}

var operators = map[*logic.Const]string{
	logic.Plus: "plus", logic.Minus: "minus", logic.Times: "times", logic.Divide: "divided by",
}

// value words a term that is no claim and no lambda as a noun phrase.
func (s *speaker) value(t *logic.Term) *phrase {
	switch {
	case isNumber(t):
		return &phrase{text: s.figures(t.Number), definite: true}
	case isText(t):
		return &phrase{text: `"` + t.Text + `"`, definite: true}
	case t.Shape != logic.ShapeCall:
		return nil
	case s.isName(t):
		mayInflect, known := s.namers[t.Const.Name]
		s.improvised = s.improvised || !known
		return s.variedName(t.Args[0].Text, mayInflect)
	case t.Const == group:
		return s.set(t.Args[0])
	case t.Const == logic.Count:
		return s.numberOf(t.Args[0])
	case operators[t.Const] != "":
		return s.arithmetic(t)
	case t.Const.Builtin:
		return nil
	}
	switch part := s.part(t); part {
	case vm.PartThe:
		return s.theOne(t.Args[0])
	case vm.PartMost, vm.PartLeast:
		return s.superlative(t)
	case partValues, partSum, partMean:
		return s.aggregate(t, part)
	}
	return s.applied(t)
}

func (s *speaker) numberOf(set *logic.Term) *phrase {
	members := s.set(set)
	if members == nil {
		return nil
	}
	counted, isDescribed := strings.CutPrefix(members.text, "the ")
	if !isDescribed || members.items != nil {
		counted = members.text
	}
	different := when(s.part(set) == partValues, "different")
	return &phrase{text: join("the number of", different, counted), weight: members.weight}
}

func (s *speaker) arithmetic(t *logic.Term) *phrase {
	left, right := s.value(t.Args[0]), s.value(t.Args[1])
	if left == nil || right == nil || operators[t.Args[0].Const] != "" || operators[t.Args[1].Const] != "" {
		return nil
	}
	s.improvised = true
	return &phrase{text: join(left.text, operators[t.Const], right.text), weight: right.weight}
}

// theOne words the only member of a set.
func (s *speaker) theOne(set *logic.Term) *phrase {
	tests := testsOf(set)
	for i, test := range tests {
		if name := otherSide(test, it); name != nil && s.isName(name) && len(tests) > 1 {
			if kind := s.describe(without(tests, i)); kind != nil && len(kind.clauses) == 0 && kind.whole == nil {
				return &phrase{text: join("the", s.head(kind, false), s.name(name.Args[0].Text).text), definite: true}
			}
		}
	}
	if d := s.describe(tests); d != nil {
		return s.definite(d, false)
	}
	return nil
}

// applied words one of the theory's functions by its noun: "the area of a", "the path between a and b".
func (s *speaker) applied(t *logic.Term) *phrase {
	word := s.lexeme(t.Const, t.Text)
	if word.Shape == vm.ShapeValue {
		return &phrase{text: cmp.Or(s.usually(word.Adjective...), s.usually(word.Noun...), spaced(t.Const.Name))}
	}
	noun := s.usually(word.Noun...)
	if noun == "" || word.Shape == vm.ShapeTest || len(t.Args) > 2 {
		return nil
	}
	args := make([]*phrase, len(t.Args))
	for i, arg := range t.Args {
		if args[i] = s.value(arg); args[i] == nil {
			return nil
		}
	}
	d := &description{noun: noun}
	if len(args) == 1 {
		d.owner = args[0]
	}
	plural := inflect.IsPlural(noun) || s.isSeveral(t)
	p := s.definite(d, plural)
	if len(args) == 2 {
		p.text, p.weight = join(p.text, "between", args[0].text, "and", args[1].text), args[1].weight
	}
	return p
}

// isSeveral reports whether a call is to be spoken of in the plural. Until its value is known, only a set that
// belongs to nothing is.
func (s *speaker) isSeveral(call *logic.Term) bool {
	if several, known := s.several[call]; known {
		return several
	}
	return len(call.Args) == 0 && resultOf(call).Is(logic.KindSet)
}

// keyWord returns the measure, attribute or function that a key is.
func (s *speaker) keyWord(key *logic.Term) *vm.Lexeme {
	if key.Shape != logic.ShapeLambda {
		return nil
	}
	return s.property(key.Args[0], it)
}

// aggregate words the values, total or mean of a key over a set.
func (s *speaker) aggregate(t *logic.Term, part vm.Part) *phrase {
	set, word := s.set(t.Args[0]), s.keyWord(t.Args[1])
	if set == nil || word == nil || len(word.Noun) == 0 {
		return nil
	}
	noun := s.usually(word.Noun...)
	switch {
	case part == partSum:
		noun = join(s.usually("total", "combined"), noun)
	case part == partMean:
		noun = join(s.usually("average", "mean"), noun)
	case set.plural:
		noun = s.Plural(noun)
	}
	plural := part == partValues && set.plural
	return &phrase{text: join("the", noun, "of", set.text), plural: plural, weight: set.weight}
}
