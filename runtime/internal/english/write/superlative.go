package write

import (
	"cmp"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// ranking is a superlative taken apart.
type ranking struct {
	among *description
	// best is what the winner does. adjective, if set, says the same before a noun.
	best      *predicate
	adjective string
	// by is the measure's noun, if best has it after extreme: "the largest".
	extreme, by string
}

func (s *speaker) ranking(t *logic.Term) *ranking {
	most, key := s.part(t) == vm.PartMost, t.Args[1]
	if key.Shape != logic.ShapeLambda {
		return nil
	}
	if r := s.byDistance(testsOf(t.Args[0]), key.Args[0], most); r != nil {
		return r
	}
	r := &ranking{among: s.describe(testsOf(t.Args[0]))}
	if r.among == nil {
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
	extreme := s.usually("the largest", "the greatest", "the highest")
	if !most {
		extreme = s.usually("the smallest", "the lowest")
	}
	switch adjective := s.degree(word, most); {
	case adjective != "":
		r.adjective = s.Superlative(adjective)
		r.best = &predicate{frame: plainFrame("be", "the "+r.adjective)}
	case len(word.Unit) > 0 && (len(word.Noun) == 0 || s.sometimes(3)):
		amount := join(either(most, "the most", "the fewest"), s.Plural(s.usually(word.Unit...)))
		r.best = &predicate{frame: plainFrame("have", amount)}
	case len(word.Noun) > 0:
		r.extreme, r.by = extreme, s.usually(word.Noun...)
		r.best = &predicate{frame: plainFrame("have", join(extreme, r.by))}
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
	// A clause after "next to a state" would describe that state.
	if last := len(r.among.clauses) - 1; r.by != "" && last >= 0 && r.among.clauses[last].weight > endsInName {
		return &phrase{text: join(r.extreme, among.text, "by", r.by), weight: endsInNoun, definite: true}
	}
	best := cmp.Or(s.reduced(r.best, false), s.relative(r.best, false))
	text := join("the", when(r.among.whole != nil, "one"), among.text, best)
	return &phrase{text: text, weight: endsInClause, definite: true}
}

func (s *speaker) askBest(form *logic.Term) string {
	r := s.ranking(form)
	if r == nil {
		return ""
	}
	isShort := r.among.whole == nil && len(r.among.clauses) == 0
	if r.adjective != "" && r.among.whole == nil && !s.sometimes(3) || isShort && s.sometimes(3) {
		return s.askFor(s.superlative(form))
	}
	among := "of " + s.definite(r.among, true).text
	if isShort {
		among = s.nominal(r.among, false).text
	}
	return join(either(isShort, s.usually("which", "what"), "which"), among, s.finite(r.best, false))
}

func (s *speaker) tellTie(form *logic.Term, d value.Datum) string {
	best := s.superlative(form)
	if best == nil {
		return ""
	}
	return join(s.datum(d).text, "tie as", best.text)
}
