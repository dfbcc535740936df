package answer

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// Claim is an option, taken as a statement.
type Claim struct {
	// Understood says that it could be judged. Chance is then the probability that it is as the question wants it:
	// true, or else false.
	Understood bool
	Chance     float64
	// Agreement, from 0 to 1, is how far it holds of the same things as the claim that it is to explain.
	Agreement float64
}

const (
	// besideThePoint is the weight of a true statement that is not the reason.
	besideThePoint = 0.2
	// A reason has at least leastAgreement, and is within agreementMargin of the best.
	leastAgreement, agreementMargin = 0.25, 0.1
)

// IsReference reports whether option i speaks of other options, and so is no statement to judge.
func (o *Options) IsReference(i int) bool { return o.options[i].reference != nil }

// VotesOnClaims shares one vote among the options by their chances. What the understood ones leave goes to the others.
// If the question asks for a reason, definition may say what its claim means.
func (o *Options) VotesOnClaims(claims []Claim, asksWhy bool, definition string) []float64 {
	votes := make([]float64, len(claims))
	var unknown []int
	for i, claim := range claims {
		switch {
		case o.IsReference(i) || o.isRepeat(i):
		case claim.Understood:
			votes[i] = claim.Chance
		default:
			unknown = append(unknown, i)
		}
	}
	o.voteOnReferences(claims, votes)
	cast := min(floats.Sum(votes), 1)
	if asksWhy {
		floats.Mul(votes, o.relevance(claims, definition))
	}
	total := floats.Sum(votes)
	if len(unknown) > 0 {
		cast = min(total, 1)
	}
	if total > 0 {
		floats.Scale(cast/total, votes)
	}
	for _, i := range unknown {
		votes[i] = (1 - cast) / float64(len(unknown))
	}
	return votes
}

func (o *Options) isRepeat(i int) bool {
	return slices.ContainsFunc(o.options[:i], func(earlier option) bool { return earlier.key == o.options[i].key })
}

// voteOnReferences lets "all of the above" take the votes of those that it rests on, and "none" what all leave.
// Where one of those was not understood, it may go either way.
func (o *Options) voteOnReferences(claims []Claim, votes []float64) {
	chance := func(i int) float64 {
		if claims[i].Understood {
			return claims[i].Chance
		}
		return 0.5
	}
	for i, own := range o.options {
		if own.reference == nil {
			continue
		}
		holds := 1.0
		for j := range o.options {
			switch {
			case slices.Contains(own.reference.others, j):
				holds *= chance(j)
			case !o.IsReference(j):
				holds *= 1 - chance(j)
			}
		}
		for _, j := range own.reference.others {
			votes[j] *= 1 - holds
		}
		votes[i] = holds
	}
}

// relevance is 1 for the statements that may be the reason, and less for the others. Of those that agree with the
// claim best, the one with most of its words from the definition is the reason.
func (o *Options) relevance(claims []Claim, definition string) []float64 {
	best := 0.0
	for _, claim := range claims {
		best = max(best, claim.Agreement)
	}
	// The question's own words are in the definition too, but to repeat them explains nothing.
	asked := contentWords(o.question.Tokens)
	defining := slices.DeleteFunc(contentWords(text.Tokens(definition)), func(word string) bool {
		return slices.Contains(asked, word)
	})
	merits := make([]float64, len(claims))
	for i, claim := range claims {
		if claim.Agreement == best {
			merits[i] = 1 + shareAmong(contentWords(o.options[i].Tokens), defining)
		}
	}
	most := slices.Max(merits)
	weights := make([]float64, len(claims))
	for i, merit := range merits {
		agreement := claims[i].Agreement
		isClose := agreement < best && agreement >= best-agreementMargin
		isReason := agreement >= leastAgreement && (isClose || merit >= most-tolerance)
		weights[i] = besideThePoint
		if isReason || o.IsReference(i) {
			weights[i] = 1
		}
	}
	return weights
}

// shareAmong is the share of some words that are among others.
func shareAmong(words, others []string) (share float64) {
	for _, word := range words {
		if slices.Contains(others, word) {
			share += 1 / float64(len(words))
		}
	}
	return share
}

func contentWords(tokens []string) []string {
	return text.Singulars(slices.DeleteFunc(slices.Clone(tokens), text.IsFunctionWord))
}
