package pipeline

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Cause is a stage at which a question can go wrong.
type Cause string

// The causes, in the order of the stages. Those about names and presuppositions take a closer look than a pipeline
// gives: see package decline.
const (
	NoEnvironment Cause = "no environment"
	UnknownName   Cause = "unknown name"
	AmbiguousName Cause = "ambiguous name"
	UnknownWords  Cause = "lexicon"
	NoParse       Cause = "parse"
	FalsePremise  Cause = "false presupposition"
	Failed        Cause = "execution"
	OverBudget    Cause = "budget"
	NoMatch       Cause = "answer selection"
)

// Refusal says at which stage a question went wrong, and how, in words for the one who asked.
type Refusal struct {
	Cause  Cause
	Reason string
	// Suggestions are questions that could be answered.
	Suggestions []string
	// Unparsed is the strict sentence that has no form, or else Unanswered is its form that has no value.
	// Both are nil for any other refusal, and both outlive the result.
	Unparsed   *ccg.Sentence
	Unanswered *logic.Term
}

func refuse(cause Cause, format string, args ...any) Refusal {
	return Refusal{Cause: cause, Reason: fmt.Sprintf(format, args...)}
}

// leastChance is the chance of having a value below which a reading is taken to presuppose something false.
const leastChance = 0.05

// refusalOf is diagnose for a sentence that may be strict. The denotations of a strict one are dropped if they rest
// on a few unlikely executions, which normalising would make look certain.
func (p *Pipeline) refusalOf(sentence *ccg.Sentence, forms form.List, d *denote.Distribution) Refusal {
	refusal := diagnose(sentence, forms, d)
	if p.observing && refusal.Cause == Failed && d.Best == nil {
		refusal = refuse(Failed, "%s has no value where the evidence holds", d.Forms[0].Form.Program.Form)
	}
	if sentence == nil || !sentence.Strict || d.Unlisted && refusal.Cause != "" {
		return refusal
	}
	best := d.Best
	if best != nil && p.Chance(&best.Result) < leastChance {
		term := best.Form.Program.Form
		refusal = refuse(Failed, "nearly every execution of %s failed: %s", term, best.Trace.Failure())
		*d = denote.Distribution{Forms: d.Forms, Table: d.Table, Exact: d.Exact}
	}
	switch refusal.Cause {
	case UnknownWords, NoParse:
		refusal.Unparsed = sentence
	case Failed:
		refusal.Unanswered = cmp.Or(best, &d.Forms[0]).Form.Program.Form
	}
	return refusal
}

// Chance is the probability that a form which has run has a value, given any evidence. Executions that were pruned
// count as having one. Where weights are not probabilities, any value counts as certain.
func (p *Pipeline) Chance(result *denote.Result) float64 {
	switch {
	case len(result.Outcomes) == 0:
		return 0
	case !p.weighsByProbability() || result.Trace.Failure() == "":
		return 1
	}
	logChance := max(result.LogTotal(), result.LogMass-math.Log1p(-result.Pruned))
	return min(1, math.Exp(logChance-p.logEvidence))
}

// weighsByProbability reports whether the weights of all a form's executions add up to 1.
func (p *Pipeline) weighsByProbability() bool {
	return p.Params.Settings.Normalised() && !p.Grounding.Machine.HasGlobals()
}

// diagnose blames the last stage that had anything to work on. It returns no refusal if there is a denotation.
func diagnose(sentence *ccg.Sentence, forms form.List, d *denote.Distribution) Refusal {
	switch {
	case d.OverBudget != nil:
		return refuse(OverBudget, "%v", d.OverBudget)
	case d.Table.Len() > 0:
		return diagnoseValue(d)
	case len(d.Forms) > 0:
		return diagnoseExecutions(&d.Forms[0])
	case len(sentence.Words) == 0:
		return refuse(UnknownWords, "the question has no words")
	}
	unknown := strings.Join(sentence.Unknown(), ", ")
	switch {
	case len(sentence.Matches) == 0:
		return refuse(UnknownWords, "unknown words: the lexicon has none of %s", unknown)
	case len(forms.Parses) > 0:
		return refuse(NoParse, "no parse has a well-typed logical form")
	case unknown != "":
		return refuse(NoParse, "no parse; these words are not in the lexicon: %s", unknown)
	}
	return refuse(NoParse, "no parse, although every word is in the lexicon")
}

// diagnoseValue refuses a likeliest denotation that is None.
func diagnoseValue(d *denote.Distribution) Refusal {
	if d.Best == nil {
		return Refusal{}
	}
	likeliest, _ := d.At(0)
	if likeliest.Sort != value.SortNull {
		return Refusal{}
	}
	if d.Unlisted {
		return refuse(Failed, "the answer is something that has no name")
	}
	return refuse(Failed, "%s has no value in this environment", d.Best.Form.Program.Form)
}

// diagnoseExecutions says why a form that ran has no outcome.
func diagnoseExecutions(c *denote.Candidate) Refusal {
	term := c.Form.Program.Form
	failure := c.Trace.Failure()
	if failure == "" {
		return refuse(OverBudget, "no execution of %s that the search kept came to a value", term)
	}
	if !c.Exact {
		return refuse(Failed, "nearly every execution of %s failed: %s", term, failure)
	}
	return refuse(Failed, "every execution of %s failed: %s", term, failure)
}
