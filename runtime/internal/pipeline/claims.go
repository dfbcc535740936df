package pipeline

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Options may be statements: "Which is true?", "The cup is hot. Why?" Each is then asked as a yes-or-no question.

// clearVote is more than decisiveVote, since two true statements split the vote nearly in half.
const clearVote = 0.6

// voteOnClaims takes the votes from the options' truth, and reports whether any option could be judged.
func (p *Pipeline) voteOnClaims(ctx context.Context, q Query, r *Result, in *inquiry) (bool, error) {
	// Another pipeline asks, so that r stays valid.
	judge := p.pool.Get()
	judge.engine.Remember(true)
	found, err := judge.judgeAll(ctx, q, r, in)
	judge.engine.Remember(false)
	p.pool.Put(judge)
	r.couldNotJudge = found.tooCostly
	// A stray statement among plain answers does not outweigh the question's own vote.
	if err != nil || found.understood == 0 || !r.Guess && 2*found.understood < len(q.Options) {
		return false, err
	}
	r.Judged = &in.Frame
	r.Statements = found.forms
	if in.claim == nil {
		r.Denotations = denote.Distribution{Exact: true}
	}
	r.Denotations.Exact = r.Denotations.Exact && found.exact
	r.Denotations.Pruned = max(r.Denotations.Pruned, found.pruned)
	r.Votes = r.Options.VotesOnClaims(found.claims, in.claim != nil, in.definition)
	// Votes are scaled to their sum, so an error in one claim can move each by twice as much.
	r.voteMargin = denote.Margin{Bias: min(2*found.margin, 1)}
	best := floats.MaxIdx(r.Votes)
	isKnown := found.claims[best].Understood || r.Options.IsReference(best)
	isDecided := isKnown && r.Votes[best] > clearVote
	r.Guess = !in.isSure || !isDecided
	switch {
	case !r.Guess:
		r.Refusal = Refusal{}
	case !in.isSure && r.Reason != "":
	case !in.isSure:
		r.Refusal = refuse(NoMatch, "the options were judged only by whether they are true")
	case isKnown:
		r.Refusal = refuse(NoMatch, "no one option is clearly the statement that is asked for")
	default:
		r.Refusal = refuse(NoMatch, "no option that was understood is the statement that is asked for")
	}
	return true, nil
}

// findings has a claim and a form for each option, and says how well the searches went.
type findings struct {
	claims     []answer.Claim
	forms      []*logic.Term
	understood int
	tooCostly  bool
	exact      bool
	pruned     float64
	// margin is the sum of the claims' margins.
	margin float64
}

// judgeAll finds nothing if the options together cost more than one question may.
func (p *Pipeline) judgeAll(ctx context.Context, q Query, asked *Result, in *inquiry) (findings, error) {
	o := asked.Options
	found := findings{claims: make([]answer.Claim, len(q.Options)), exact: true}
	found.forms = make([]*logic.Term, len(q.Options))
	q.Explain = false
	steps := 0
	for i, option := range q.Options {
		for _, statement := range in.statements(option) {
			if found.claims[i].Understood || o.IsReference(i) {
				break
			}
			r := Result{effort: asked.effort, wantsTruth: true}
			q.Text = statement
			err := p.findDenotations(ctx, q, &r, true)
			if err != nil && !limit.Exceeded(err) {
				return findings{}, err
			}
			for _, c := range r.Denotations.Forms {
				steps += c.Work.Steps
			}
			if err != nil || r.Denotations.OverBudget != nil || steps > limit.Steps.Max {
				return findings{tooCostly: true}, nil
			}
			if r.Withheld {
				r.Denotations = denote.Distribution{}
			}
			found.claims[i] = claimOf(&r.Denotations, !in.WantsFalse)
			if found.claims[i].Understood {
				found.forms[i] = r.Denotations.Best.Form.Program.Form
				found.understood++
				found.exact = found.exact && r.Denotations.Exact
				found.pruned = max(found.pruned, r.Denotations.Pruned)
				found.margin += r.Denotations.Bound()
			}
		}
	}
	if in.claim == nil || in.name == nil || found.understood == 0 {
		return found, nil
	}
	err := p.weighReasons(ctx, in, &found)
	return found, err
}

// mayBeTrue reports whether any form could give a bool.
func mayBeTrue(forms form.List) bool {
	for rank := range forms.Parses {
		f, illTyped := forms.Form(rank)
		if illTyped != nil {
			continue
		}
		typ := f.Program.Type
		if typ.Is(logic.KindBool) || typ.Is(logic.KindOptional) && typ.Elem.Is(logic.KindBool) {
			return true
		}
	}
	return false
}

// claimOf finds the chance that a statement has the wanted truth. It must most likely have one.
func claimOf(d *denote.Distribution, wanted bool) (claim answer.Claim) {
	truths := 0.0
	for denotation, probability := range d.Likely {
		if denotation.Sort != value.SortBool {
			continue
		}
		truths += probability
		if (denotation.Number != 0) == wanted {
			claim.Chance += probability
		}
	}
	claim.Understood = truths > decisiveVote
	return claim
}
