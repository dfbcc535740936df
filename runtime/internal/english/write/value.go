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
	return &phrase{text: join("the number of", when(s.part(set) == partValues, "different"), counted), weight: members.weight}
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
	p := s.definite(d, false)
	if len(args) == 2 {
		p.text, p.weight = join(p.text, "between", args[0].text, "and", args[1].text), args[1].weight
	}
	p.plural = inflect.IsPlural(noun)
	return p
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
	return &phrase{text: join("the", noun, "of", set.text), plural: part == partValues && set.plural, weight: set.weight}
}

// ranking is a superlative taken apart.
type ranking struct {
	among *description
	// best is what the winner does. adjective, if set, says the same before a noun.
	best      *predicate
	adjective string
}

func (s *speaker) ranking(t *logic.Term) *ranking {
	most, key := s.part(t) == vm.PartMost, t.Args[1]
	r := &ranking{among: s.describe(testsOf(t.Args[0]))}
	if r.among == nil || key.Shape != logic.ShapeLambda {
		return nil
	}
	if n := s.tally(key.Args[0], it); n != nil {
		extreme := s.usually("the most", "the largest number of", "the greatest number of")
		if !most {
			extreme = s.usually("the fewest", "the smallest number of", "the least")
		}
		counted := s.nominal(n.counted, true)
		r.best = &predicate{frame: n.then(join(extreme, counted.text)), weight: counted.weight}
		return r
	}
	word := s.keyWord(key)
	if word == nil {
		return nil
	}
	extreme := either(most, s.usually("the largest", "the greatest", "the highest"), s.usually("the smallest", "the lowest"))
	switch adjective := s.degree(word, most); {
	case adjective != "":
		r.adjective = s.Superlative(adjective)
		r.best = &predicate{frame: plainFrame("be", "the "+r.adjective)}
	case len(word.Unit) > 0 && (len(word.Noun) == 0 || s.sometimes(3)):
		amount := join(either(most, "the most", "the fewest"), s.Plural(s.usually(word.Unit...)))
		r.best = &predicate{frame: plainFrame("have", amount)}
	case len(word.Noun) > 0:
		r.best = &predicate{frame: plainFrame("have", join(extreme, s.usually(word.Noun...)))}
	default:
		return nil
	}
	return r
}

// superlative words the best of a set, in the singular even if there may be a tie.
func (s *speaker) superlative(t *logic.Term) *phrase {
	r := s.ranking(t)
	if r == nil {
		return nil
	}
	among := s.nominal(r.among, false)
	if r.adjective != "" {
		return &phrase{text: join("the", r.adjective, among.text), weight: among.weight, definite: true}
	}
	best := cmp.Or(s.reduced(r.best, false), s.relative(r.best, false))
	return &phrase{text: join("the", when(r.among.whole != nil, "one"), among.text, best), weight: endsInClause, definite: true}
}
