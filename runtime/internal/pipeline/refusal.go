package pipeline

import (
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/value"
)

// Cause is a stage at which a question can go wrong.
type Cause string

// The causes, in the order of the stages.
const (
	NoEnvironment Cause = "no environment"
	UnknownWords  Cause = "lexicon"
	NoParse       Cause = "parse"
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
}

func refuse(cause Cause, format string, args ...any) Refusal {
	return Refusal{Cause: cause, Reason: fmt.Sprintf(format, args...)}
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
	return refuse(Failed, "every execution of %s failed: %s", term, failure)
}
