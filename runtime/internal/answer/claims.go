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
}

// besideThePoint is the weight of a true statement that is not the reason which a definition gives.
const besideThePoint = 0.2

// IsReference reports whether option i speaks of other options, and so is no statement to judge.
func (o *Options) IsReference(i int) bool { return o.options[i].reference != nil }

// VotesOnClaims shares one vote among the options by their chances. What the understood ones leave goes to the others.
// If the question asks for a reason, definition says what its claim means. Otherwise it is empty.
func (o *Options) VotesOnClaims(claims []Claim, definition string) []float64 {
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
	if definition != "" {
		floats.Mul(votes, o.relevance(definition, votes))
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

// relevance is 1 for the likely options that have most of their words from a definition, and less for the others.
func (o *Options) relevance(definition string, chances []float64) []float64 {
	defining := contentWords(text.Tokens(definition))
	asked := contentWords(o.question.Tokens)
	shares := make([]float64, len(o.options))
	for i, own := range o.options {
		words := contentWords(own.Tokens)
		for _, word := range words {
			// The question's own words are in the definition too, but to repeat them explains nothing.
			if chances[i] > 0.5 && slices.Contains(defining, word) && !slices.Contains(asked, word) {
				shares[i] += 1 / float64(len(words))
			}
		}
	}
	best := slices.Max(shares)
	for i, share := range shares {
		shares[i] = besideThePoint
		if o.IsReference(i) || share > 0 && share >= best-tolerance {
			shares[i] = 1
		}
	}
	return shares
}

func contentWords(tokens []string) []string {
	return text.Singulars(slices.DeleteFunc(slices.Clone(tokens), text.IsFunctionWord))
}
