package answer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/learn"
)

// The kinds of evidence about an option. Model files store the learned mix in this order.
const (
	byLogVotes   = iota // the log probability that executions pick it
	byVotes             // the same probability, not in logs
	byPrior             // its log probability on its text alone
	byPriorAlone        // that again, as far as executions pick nothing
	byNaming            // whether it names an entity of the environment
	byEcho              // whether it names one that the question does
	byUnderstood        // its log probability on its text alone, if the question was understood
	// EvidenceKinds is the number of weights in a learned mix.
	EvidenceKinds
)

// Evidence is what a learned mix weighs about one option.
type Evidence [EvidenceKinds]float64

// These are added to a probability before its log is taken, so that neither source can rule an option out.
const (
	voteFloor  = 0.02
	priorFloor = 1e-6
)

// InitialMix returns the learned mix before any data, toward which training is drawn.
func InitialMix() []float64 {
	mix := make([]float64, EvidenceKinds)
	mix[byLogVotes] = 0.8
	mix[byPrior] = 0.8
	mix[byUnderstood] = -0.6 // what is usually so counts for little against what the environment shows
	return mix
}

// Mixer joins the denotations' votes with the answer prior.
type Mixer struct {
	// Kind is the setting "mix": learned, even or prior.
	Kind string
	// Weights is the learned mix. Until there is one, a learned mixer mixes evenly.
	Weights []float64
	// Understood says that the votes come from a strict reading, and single an option out.
	Understood bool
}

// Decision is a distribution over a question's options.
type Decision struct {
	// Probabilities is nil if neither votes nor a prior say anything.
	Probabilities []float64
	// Evidence is what a learned mix weighed, if there is one.
	Evidence []Evidence
}

// surestGuess is the most that a guess may claim. Real exam questions that are not understood go right about so often.
const surestGuess = 0.7

// Doubt draws the probabilities toward even, as far as it takes for none to claim more than a guess can.
func (d *Decision) Doubt() {
	if len(d.Probabilities) < 2 || slices.Max(d.Probabilities) <= surestGuess {
		return
	}
	even := 1 / float64(len(d.Probabilities))
	kept := (surestGuess - even) / (slices.Max(d.Probabilities) - even)
	d.Probabilities = slices.Clone(d.Probabilities) // they may be the prior's own
	floats.Scale(kept, d.Probabilities)
	floats.AddConst((1-kept)*even, d.Probabilities)
}

// SharesTies reports whether the mixer wants the votes of denotations that select several options.
func (m Mixer) SharesTies() bool { return m.Kind == "learned" }

// Decide mixes votes and priors, which have an item per option. Priors is nil if the model has no prior,
// and options is nil if there was no environment to read them against.
func (m Mixer) Decide(votes, priors []float64, options *Options) Decision {
	cast := min(floats.Sum(votes), 1)
	if cast == 0 && priors == nil {
		return Decision{}
	}
	abstained := 1 - cast
	chances := slices.Clone(votes)
	floats.AddConst(abstained/float64(len(chances)), chances)
	switch {
	case m.Kind == "learned" && m.Weights != nil:
		evidence := m.gatherEvidence(chances, priors, abstained, options)
		return Decision{Probabilities: Weigh(evidence, m.Weights, chances), Evidence: evidence}
	case m.Kind == "prior" && priors != nil:
		return Decision{Probabilities: priors}
	case priors != nil:
		floats.Add(chances, priors)
		floats.Scale(0.5, chances)
	}
	return Decision{Probabilities: chances}
}

// gatherEvidence takes the votes with the abstentions spread evenly among them, as chances.
func (m Mixer) gatherEvidence(chances, priors []float64, abstained float64, options *Options) []Evidence {
	evidence := make([]Evidence, len(chances))
	for i, chance := range chances {
		e := &evidence[i]
		e[byLogVotes] = math.Log(chance + voteFloor)
		e[byVotes] = chance
		if priors != nil {
			e[byPrior] = math.Log(priors[i] + priorFloor)
			e[byPriorAlone] = e[byPrior] * abstained
		}
		if m.Understood {
			e[byUnderstood] = e[byPrior]
		}
		if options != nil {
			named, repeated := options.Entities(i)
			e[byNaming] = float64(min(named, 1))
			e[byEcho] = float64(min(repeated, 1))
		}
	}
	return evidence
}

// Weigh returns the options' probabilities under a learned mix, reusing the memory of into.
// A mix from an older model may have fewer weights than there are kinds of evidence.
func Weigh(evidence []Evidence, mix, into []float64) []float64 {
	scores := into[:0]
	for i := range evidence {
		scores = append(scores, floats.Dot(evidence[i][:len(mix)], mix))
	}
	return learn.Softmax(scores)
}
