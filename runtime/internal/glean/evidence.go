package glean

import "math"

// Evidence is a log likelihood ratio: of a sentence's answers if a meaning is right, against their coming by luck. A
// right answer that luck would seldom give counts for much, a right yes or no for little, and a wrong answer against.
// Doubt is the evidence that a meaning needs before it is believed. It allows for how many meanings are tried.

const (
	// slipDoubt is for a known word that is spelled nearly alike.
	slipDoubt = 3.0
	// fillerDoubt is a little less than wordDoubt, so that a word which adds nothing is not taken for one that happens
	// to add nothing in the sentences at hand.
	fillerDoubt = 5.5
	// thingDoubt is for a noun that anything passes. That can be left out too, and beats filler if it has a plural.
	thingDoubt = 5.55
	// wordDoubt is for one of the theory's words, grammarDoubt for one of the grammar's, and oppositeDoubt for the
	// negation of a test.
	wordDoubt     = 6.0
	grammarDoubt  = 7.0
	oppositeDoubt = 9.0

	// inflectedBonus is taken off if a phrase has an ending that suits its role. It only breaks ties.
	inflectedBonus = 0.1

	// These are added for a phrase of several words, for one whose words are all known, and for one with a negation or
	// a quantifier. There are many such phrases, and they are picked because their sentences go wrong.
	phraseDoubt    = 1.0
	misfitDoubt    = 4.0
	protectedDoubt = 8.0
)

// doubt is added to that of each of a suspect's meanings.
func (s *suspect) doubt() (doubt float64) {
	if s.length > 1 {
		doubt += phraseDoubt
	}
	if s.isKnown {
		doubt += misfitDoubt
	}
	if s.isProtected() {
		doubt += protectedDoubt
	}
	return doubt
}

const (
	// noise is the share of answers that are as good as random even if the meaning is right.
	noise = 0.1
	// These bound a sentence's evidence, since one mistake in its reading spoils all of its answers.
	mostForSentence     = 9.0
	mostAgainstSentence = -3.0
	// unparsed is for a sentence that still has no parse. It is slight, as the fault may be elsewhere in the sentence.
	unparsed = -0.2
	// rightShare is how much of a parse's weight must be on forms that fit every environment.
	rightShare = 0.4
)

// answer is how a form did in one environment.
type answer struct {
	hasValue bool
	// probability is that of the right denotations, and isRight says that the likeliest is one of them.
	probability float64
	isRight     bool
}

func (a answer) evidence(chance float64) float64 {
	return math.Log((1-noise)*a.probability/chance + noise)
}

// mostEvidence is what a sentence would give if it were answered right everywhere.
func (s *sentence) mostEvidence() (most float64) {
	for _, a := range s.askings {
		most += answer{probability: 1}.evidence(a.chance)
	}
	return min(most, mostForSentence)
}

// record is how one form did in all of a sentence's environments.
type record struct {
	evidence       float64
	values, misses int
}

func (r *record) add(chance float64, a answer) {
	r.evidence += a.evidence(chance)
	if a.hasValue {
		r.values++
	}
	if !a.isRight {
		r.misses++
	}
}

// outcome is how a parse of a sentence did.
type outcome struct {
	isParsed, isRight bool
	evidence          float64
	// form is the hash of the best reading.
	form uint64
}

// outcomeOf averages over readings only once each has been through every environment, so that one must fit them all.
func outcomeOf(parse readings, records map[uint64]*record) outcome {
	if len(parse) == 0 {
		return outcome{}
	}
	var total, right, likelihood float64
	for _, read := range parse {
		r := records[read.form.Hash]
		if r.values == 0 {
			continue // answering would pass over it too
		}
		total += read.weight
		likelihood += read.weight * math.Exp(r.evidence)
		if r.misses == 0 {
			right += read.weight
		}
	}
	o := outcome{isParsed: true, evidence: math.Log(noise), form: parse[0].form.Hash}
	if total > 0 {
		o.isRight = right/total >= rightShare
		o.evidence = min(max(math.Log(likelihood/total), mostAgainstSentence), mostForSentence)
	}
	return o
}

// gain is what an outcome shows beyond what the lexicon does already.
func (s *sentence) gain(o outcome) float64 {
	switch {
	case !o.isParsed:
		return unparsed
	case s.now == nil || !s.now.isParsed:
		return o.evidence
	case o == *s.now:
		return 0
	}
	return o.evidence - max(s.now.evidence, 0)
}
