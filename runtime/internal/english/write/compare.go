package write

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// tally is a count of what an entity is linked to: it "eats" so many "plants".
type tally struct {
	frame
	counted *description
}

// then also turns the "it" of "has more cups on it" to "them" after a plural subject.
func (n *tally) then(words string) frame {
	f := n.frame.then(words)
	f.many = strings.TrimSpace(strings.Replace(f.many+" ", " it ", " them ", 1))
	return f
}

// tally words a count as a measure of x.
func (s *speaker) tally(t, x *logic.Term) *tally {
	if !calls(t, logic.Count) {
		return nil
	}
	l, restriction := s.linkAmong(&quantifier{scope: testsOf(t.Args[0]), intersects: true}, x.Shift(1))
	if l == nil {
		return nil
	}
	if l.noun != "" && s.random != nil {
		// "Is a predator of the most plants" is no way to count.
		return s.plainly().tally(t, x)
	}
	counted := s.describe(restriction)
	switch {
	case counted == nil:
		return nil
	case l.owned != "" && counted.noun == "" && (l.verb == "" || !s.sometimes(3)):
		counted.noun = l.owned
		return &tally{frame{verb: "have"}, counted}
	case l.verb == "":
		s.improvised = true
		it := &predicate{frame: l.turned.then("it"), reduces: l.turned.verb == "be"}
		counted.clauses = append(counted.clauses, it)
		return &tally{frame{verb: "have"}, counted}
	}
	return &tally{l.frame, counted}
}

// degree picks one of a measure's adjectives. A reading takes none that another measure has too, if it has a noun.
func (s *speaker) degree(measure *vm.Lexeme, more bool) string {
	adjectives := measure.Less
	if more {
		adjectives = measure.More
	}
	adjective := s.usually(adjectives...)
	if len(measure.Noun) == 0 {
		return adjective
	}
	isClumsy := strings.Contains(s.Comparative(adjective), " ")
	return when(s.degrees[adjective] == 1 && isClumsy == s.sometimes(3), adjective)
}

// countWords go before and after the noun, when counts are compared.
var countWords = map[*logic.Const][2]string{
	logic.More: {"more", "than"}, logic.Less: {"fewer", "than"}, logic.Equal: {"as many", "as"},
	logic.MoreEqual: {"at least as many", "as"}, logic.LessEqual: {"at most as many", "as"},
}

// comparisonLink words a comparison of x and y by one measure or attribute.
func (s *speaker) comparisonLink(t, x, y *logic.Term) *link {
	ofX, op, ofY := comparison(t, about(x))
	if op == nil || x.Equal(y) || !replace(ofY, y, x).Equal(ofX) {
		return nil
	}
	if n := s.tally(ofX, x); n != nil && op != logic.NotEqual {
		return &link{frame: n.then(join(countWords[op][0], s.nominal(n.counted, true).text, countWords[op][1]))}
	}
	word := s.property(ofX, x)
	if word == nil {
		return nil
	}
	noun := s.usually(word.Noun...)
	if op == logic.More || op == logic.Less {
		if adjective := s.degree(word, op == logic.More); adjective != "" {
			return &link{frame: plainFrame("be", s.Comparative(adjective)+" than")}
		}
	}
	words := ""
	switch op {
	case logic.More:
		words = join(s.usually("a larger", "a greater", "a higher"), noun, "than")
	case logic.Less:
		words = join(s.usually("a smaller", "a lower"), noun, "than")
	case logic.Equal:
		words = join("the same", noun, "as")
	case logic.NotEqual:
		words = join("a different", noun, "from")
	}
	if noun == "" || words == "" {
		return nil
	}
	return &link{frame: plainFrame("have", words)}
}

// property returns the measure, attribute or function that t takes of x.
func (s *speaker) property(t, x *logic.Term) *vm.Lexeme {
	if len(t.Args) != 1 || !t.Args[0].Equal(x) {
		return nil
	}
	for _, shape := range []vm.Shape{vm.ShapeMeasure, vm.ShapeAttribute, vm.ShapeFunction, vm.ShapeTopic} {
		if word := s.word(t, shape); word != nil {
			return word
		}
	}
	return nil
}

// likenessLink words a claim that x and y, which are not the same, have something in common.
func (s *speaker) likenessLink(t, x, y *logic.Term) *link {
	if t.Shape != logic.ShapeAnd || otherSide(negation(t.Args[0]), x) == nil || !mentions(t.Args[0], y) || x.Equal(y) {
		return nil
	}
	if t = likeness(t.Args[0], t.Args[1:]); t == nil {
		return nil
	}
	if calls(t, logic.Equal) {
		return s.comparisonLink(t, x, y)
	}
	x, y = x.Shift(1), y.Shift(1)
	ofY, rest := partition(testsOf(t.Args[0]), about(y))
	if len(ofY) != 1 || !slices.ContainsFunc(rest, replace(ofY[0], y, x).Equal) {
		return nil
	}
	n := s.tally(logic.Call(logic.Count, "", logic.Lambda(logic.And(rest...))), x.Shift(-1))
	switch {
	case n == nil:
		return nil
	case n.verb == "have":
		return &link{frame: plainFrame("share", join(indefinite(s.nominal(n.counted, false).text), "with"))}
	}
	return &link{frame: n.then(join("some of the same", s.nominal(n.counted, true).text, "as"))}
}

// likeness returns the one claim in others, if distinct says that two entities in it are not the same.
func likeness(distinct *logic.Term, others []*logic.Term) *logic.Term {
	if len(others) != 1 || !calls(distinct, logic.NotEqual) {
		return nil
	}
	a, b, claim := distinct.Args[0], distinct.Args[1], others[0]
	isSymmetric := calls(claim, logic.Exists) && len(testsOf(claim.Args[0])) > 1 || calls(claim, logic.Equal)
	if isSymmetric && mentions(claim, a) && mentions(claim, b) {
		return claim
	}
	return nil
}
