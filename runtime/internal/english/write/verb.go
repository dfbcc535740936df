package write

import (
	"cmp"
	"slices"
	"strings"
)

// frame is a verb with the words that follow it, after a singular subject and after a plural one.
type frame struct{ verb, one, many string }

func plainFrame(verb, rest string) frame { return frame{verb, rest, rest} }

func (f frame) then(words string) frame {
	return frame{f.verb, join(f.one, words), join(f.many, words)}
}

func (f frame) rest(plural bool) string { return either(plural, f.many, f.one) }

// predicate is what a form says of one entity.
type predicate struct {
	frame
	negated bool
	weight  weight
	// noun is set if the predicate can head a noun phrase, and owner if that goes on with "of".
	noun  string
	owner *phrase
	// adjective is set if it can go before a noun, and reduces if it can follow one with no "that is".
	adjective string
	reduces   bool
	// link and object are the two halves of a relation.
	link   *link
	object *phrase
	// gap says the same with the object as its subject, if that is the better way.
	gap *clause
	// parts are joined by conjunction. If there are any, there is no frame.
	parts       []*predicate
	conjunction string
}

// finite words p after a subject.
func (s *speaker) finite(p *predicate, plural bool) string {
	switch {
	case p.parts != nil:
		isOpen := func(part *predicate) bool { return part.weight == endsInClause }
		return s.coordinated(p, plural, slices.ContainsFunc(p.parts[:len(p.parts)-1], isOpen))
	case p.negated && s.sometimes(3):
		return join(auxiliary(p, plural)+"n't", mainVerb(p, plural), p.rest(plural))
	case p.negated || p.verb == "be":
		return join(auxiliary(p, plural), afterAuxiliary(p, plural))
	}
	return join(either(plural, mainVerb(p, true), s.Third(p.verb)), p.rest(plural))
}

func auxiliary(p *predicate, plural bool) string {
	if p.verb == "be" {
		return either(plural, "are", "is")
	}
	return either(plural, "do", "does")
}

// mainVerb makes a verb such as "make its own food" agree with its subject.
func mainVerb(p *predicate, plural bool) string {
	if plural {
		return strings.ReplaceAll(when(p.verb != "be", p.verb), " its ", " their ")
	}
	return when(p.verb != "be", p.verb)
}

func afterAuxiliary(p *predicate, plural bool) string {
	return join(when(p.negated, "not"), mainVerb(p, plural), p.rest(plural))
}

// coordinated words p's parts. If it is marked, "both" or "either" shows where it starts.
func (s *speaker) coordinated(p *predicate, plural, marked bool) string {
	words := make([]string, len(p.parts))
	for i, part := range p.parts {
		words[i] = s.embedded(part, plural)
	}
	if marked {
		return s.correlated(words, p.conjunction)
	}
	conjunction := p.conjunction
	if conjunction == "and" && !p.parts[0].negated && p.parts[len(words)-1].negated {
		conjunction = s.pick("but", "and")
	}
	return strings.Join(words, " "+conjunction+" ")
}

// embedded is finite within a larger phrase, which could claim the last part of a coordination.
func (s *speaker) embedded(p *predicate, plural bool) string {
	if p.parts != nil {
		return s.coordinated(p, plural, true)
	}
	return s.finite(p, plural)
}

// correlated writes "both a and b" and its like.
func (s *speaker) correlated(words []string, conjunction string) string {
	opening := ""
	switch {
	case conjunction == "nor":
		opening = "neither"
	case s.sometimes(2):
	case conjunction == "or":
		opening = "either"
	case len(words) == 2:
		opening = "both"
	}
	return join(opening, strings.Join(words, " "+conjunction+" "))
}

// coordinate joins predicates, with the lightest first. Those that follow "is" share it.
func (s *speaker) coordinate(parts []*predicate, conjunction string) *predicate {
	if len(parts) == 1 {
		return parts[0]
	}
	s.lightFirst(parts)
	joined := &predicate{weight: parts[len(parts)-1].weight}
	// A noun phrase after "on the table and" would seem to be a second object.
	hasObject := slices.ContainsFunc(parts[:len(parts)-1], func(p *predicate) bool { return p.object != nil })
	if hasObject || slices.ContainsFunc(parts, func(p *predicate) bool { return p.verb != "be" || p.negated }) {
		joined.parts, joined.conjunction = parts, conjunction
		return joined
	}
	var one, many []string
	for _, part := range parts {
		one, many = append(one, part.one), append(many, part.many)
	}
	joined.frame = frame{"be", s.correlated(one, conjunction), s.correlated(many, conjunction)}
	return joined
}

// lightFirst puts negations late too, so that none seems to cover what follows it.
func (s *speaker) lightFirst(parts []*predicate) {
	if s.random != nil {
		s.random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	}
	rank := func(p *predicate) int {
		switch {
		case p.weight == endsInClause || p.parts != nil:
			return 4
		case p.negated:
			return 3
		case p.object == nil && p.verb == "be":
			return 0
		case p.reduces && p.gap == nil || p.noun != "":
			return 1
		}
		return 2
	}
	slices.SortStableFunc(parts, func(a, b *predicate) int { return cmp.Compare(rank(a), rank(b)) })
}

// relative words p as a clause after a noun.
func (s *speaker) relative(p *predicate, plural bool) string {
	that := s.usually("that", "which")
	if p.gap == nil {
		return join(that, s.embedded(p, plural))
	}
	return join(when(!p.gap.subject.definite || !s.sometimes(3), that), s.statement(p.gap))
}

// reduced words p after a noun with no finite verb, if that is to be done.
func (s *speaker) reduced(p *predicate, plural bool) string {
	switch {
	case p.negated || p.parts != nil || p.gap != nil:
		return ""
	case p.reduces && !s.sometimes(4):
		return p.rest(plural)
	case p.verb == "be" || p.one == "" || !s.sometimes(3):
		return ""
	}
	return join(either(p.verb == "have", "with", s.Gerund(mainVerb(p, plural))), p.rest(plural))
}
