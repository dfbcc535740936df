package write

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// bound words a comparison with a number, up to that number.
func (s *speaker) bound(op *logic.Const, counts bool) string {
	switch op {
	case logic.More:
		return s.usually("more than", "over")
	case logic.Less:
		return s.usually(either(counts, "fewer than", "less than"), "less than", "under")
	case logic.MoreEqual:
		return s.usually("at least", either(counts, "no fewer than", "no less than"))
	case logic.LessEqual:
		return s.usually("at most", "no more than")
	case logic.NotEqual:
		return "other than"
	}
	return when(!s.sometimes(2), "exactly")
}

// measured words a comparison of one of x's properties with a value.
func (s *speaker) measured(t, x *logic.Term) *predicate {
	ofX, op, limit := comparison(t, about(x))
	if op == nil {
		return nil
	}
	word := s.property(ofX, x)
	if word == nil {
		return s.tallied(ofX, op, limit, x)
	}
	if word.Shape == vm.ShapeAttribute && op == logic.Equal {
		if isText(limit) && s.classNouns[ofX.Const.Name] {
			return s.test(&vm.Lexeme{Noun: []string{spaced(limit.Text)}})
		}
		if isText(limit) {
			return adjectival(limit.Text)
		}
		if p := s.test(valueOf(word, s.word(limit, vm.ShapeValue))); p != nil {
			return p
		}
	}
	value := s.value(limit)
	if value == nil || op == logic.NotEqual {
		return nil
	}
	noun, unit := s.usually(word.Noun...), s.usually(word.Unit...)
	amount := join(s.bound(op, false), value.text)
	switch {
	case word.Shape != vm.ShapeMeasure:
		amount = join(value.text, "as its", noun)
	case unit != "" && isNumber(limit) && (noun == "" || s.sometimes(2)):
		amount = join(amount, s.Plural(unit))
	case noun == "":
		return nil
	default:
		amount = join(indefinite(noun), "of", amount)
	}
	return &predicate{frame: plainFrame("have", amount), weight: value.weight}
}

var kindNouns = text.WordSet("kind type sort category class species role shape")

// valueOf settles whether a value whose name does as either is a noun or an adjective: "a crate", but "red".
func valueOf(attribute, value *vm.Lexeme) *vm.Lexeme {
	if value == nil || len(value.Noun) == 0 || !slices.Equal(value.Noun, value.Adjective) {
		return value
	}
	if len(attribute.Noun) > 0 && kindNouns[attribute.Noun[0]] {
		return &vm.Lexeme{Noun: value.Noun}
	}
	return &vm.Lexeme{Adjective: value.Adjective}
}

// tallied words a comparison of two of x's counts, or of one with any other number.
func (s *speaker) tallied(ofX *logic.Term, op *logic.Const, limit, x *logic.Term) *predicate {
	n := s.tally(ofX, x)
	if n == nil || op == logic.NotEqual {
		return nil
	}
	counted := s.nominal(n.counted, true).text
	if rival := s.tally(limit, x); rival != nil {
		other := s.nominal(rival.counted, true)
		than := countWords[op][1]
		if rival.frame != n.frame {
			than = join(than, "it", s.finite(&predicate{frame: rival.frame}, false))
		}
		more := n.then(join(countWords[op][0], counted)).then(join(than, other.text))
		return &predicate{frame: more, weight: other.weight}
	}
	if !isNumber(limit) {
		return nil
	}
	amount := s.counting(op, limit.Number, n.counted)
	return &predicate{frame: n.then(amount.text), weight: amount.weight}
}
