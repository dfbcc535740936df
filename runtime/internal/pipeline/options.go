package pipeline

import (
	"context"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/answer"
)

// decisiveVote is what the executions must give one option, for the answer to be more than a guess.
const decisiveVote = 0.5

// FromOptionsAlone ends the reason for an answer that no denotation voted for.
const FromOptionsAlone = "the answer comes from the options' text alone"

// chooseOption goes from the denotations to a distribution over the options.
func (p *Pipeline) chooseOption(ctx context.Context, q Query, r *Result) error {
	if err := p.readOptions(ctx, q, r); err != nil {
		return err
	}
	r.Votes = make([]float64, len(q.Options))
	if q.Env != nil && !r.Withheld {
		p.countVotes(r)
	}
	if p.Params.Settings.Decline {
		if err := p.settleVotes(ctx, q, r); err != nil {
			return err
		}
	}
	p.decide(r)
	return ctx.Err() // reading the options stops quietly when ctx ends
}

func (p *Pipeline) mixer() answer.Mixer {
	return answer.Mixer{Kind: p.Params.Settings.Mix, Weights: p.Params.Mix}
}

// decide mixes the votes with the prior.
func (p *Pipeline) decide(r *Result) {
	mixer, priors := p.mixer(), r.Priors
	mixer.Understood = p.Params.Settings.Decline && !r.Guess
	if r.Judged != nil && !r.Guess && mixer.Kind == "learned" {
		// What was learned about the look of a right answer says nothing of a statement's truth.
		mixer.Weights, priors = nil, nil
	}
	r.decide = func(votes []float64) answer.Decision {
		decision := mixer.Decide(votes, priors, r.Options)
		if r.Guess {
			decision.Doubt()
		}
		return decision
	}
	r.Decision = r.decide(r.Votes)

	decided := r.Decision.Probabilities != nil
	switch {
	case decided && r.Reason != "" && slices.Max(r.Votes) == 0 && !strings.HasSuffix(r.Reason, FromOptionsAlone):
		r.Reason += "; " + FromOptionsAlone
	case !decided && r.Reason == "":
		r.Refusal = Refusal{Cause: NoMatch, Reason: "no option matches the denotation better than the others"}
	}
}

// countVotes lets the denotations vote.
func (p *Pipeline) countVotes(r *Result) {
	r.Votes = r.Options.Votes(r.Denotations.Grouped(r.Options.Matters), p.mixer().SharesTies())
	r.voteMargin = r.Denotations.Margin
}

// settleVotes finds out whether the answer is a guess, and turns to other votes where the question's own will not do.
func (p *Pipeline) settleVotes(ctx context.Context, q Query, r *Result) error {
	// A vote that samples cannot tell from an indecisive one is taken for that, since a guess claims less.
	doubt, _ := r.voteMargin.NoiseAround(slices.Max(r.Votes))
	r.Guess = slices.Max(r.Votes)-min(doubt, tolerableMargin) <= decisiveVote
	in := p.inquiryOf(r)
	judgesFirst := in != nil && (in.isSure || r.Guess && (in.Picks || in.Why))
	if judgesFirst {
		if judged, err := p.voteOnClaims(ctx, q, r, in); judged || err != nil {
			return err
		}
	}
	if !r.Guess || r.Sentence == nil {
		return nil
	}
	if err := p.guess(ctx, q, r); err != nil {
		return err
	}
	if in == nil || judgesFirst || slices.Max(r.Votes) > decisiveVote {
		return nil
	}
	_, err := p.voteOnClaims(ctx, q, r, in)
	return err
}

// guess takes its votes from a loose parse. The reason stays that of the strict one.
func (p *Pipeline) guess(ctx context.Context, q Query, r *Result) error {
	refusal := r.Refusal
	if refusal.Reason == "" {
		likeliest, _ := r.Denotations.At(0)
		refusal = refuse(NoMatch, "the answer is %s, which no one option fits best", likeliest)
	}
	if refusal.Cause == OverBudget {
		return nil // a second search would only pass the limit again
	}
	if err := p.findDenotations(ctx, q, r, false); err != nil {
		return err
	}
	r.Refusal = refusal
	r.isLoose = true
	p.countVotes(r)
	return nil
}
