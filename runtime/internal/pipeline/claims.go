package pipeline

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// Options may be statements: "Which is true?", "The cup is hot. Why?" Each is then asked as a yes-or-no question.

// inquiry is what the strict reading of a question tells about its statements. It outlives that reading.
type inquiry struct {
	answer.Frame
	// topic is the name that "it" stands for, if there is one.
	topic string
	// definition is the doc of the claim whose reason is asked for.
	definition string
	// isSure says that the right statement is all that the question can want.
	isSure bool
}

// inquiryOf returns nil if the options cannot be judged as statements.
func (p *Pipeline) inquiryOf(r *Result) *inquiry {
	s := r.Sentence
	if s == nil || !s.Strict || !p.Params.Lexicon.HasGrammar() {
		return nil
	}
	idle := slices.Clone(s.Filler)
	var names []ccg.Match
	for _, m := range s.Matches {
		if m.Mention && m.Category.String() == "NP" {
			names = append(names, m)
			for i := m.Start; i < m.End; i++ {
				idle[i] = true
			}
		}
	}
	in := &inquiry{Frame: answer.ReadFrame(s.Words, idle)}
	in.isSure = in.Picks && in.Bare
	if claim := p.explained(&r.Denotations); claim != "" {
		in.isSure = true
		in.definition = p.definition(claim)
	}
	if len(names) == 0 {
		return in
	}
	first := names[0]
	for _, m := range names {
		if m.Start == first.Start && m.End > first.End {
			first = m
		}
	}
	isOther := func(m ccg.Match) bool { return m.Start >= first.End && !m.Meaning.Equal(first.Meaning) }
	// A reason is about the subject of its claim, whatever else that names.
	if in.Why || !slices.ContainsFunc(names, isOther) {
		in.topic = strings.Join(s.Words[first.Start:first.End], " ")
	}
	return in
}

// explained names the function whose truth a question asks the reason for, if it does so and that is true.
func (p *Pipeline) explained(d *denote.Distribution) string {
	if d.Best == nil {
		return ""
	}
	term := d.Best.Form.Program.Form
	if term.Const == nil || term.Const.Name != "why" || len(term.Args) == 0 || term.Args[0].Const == nil {
		return ""
	}
	return term.Args[0].Const.Name
}

func (p *Pipeline) definition(name string) string {
	for _, word := range p.Params.Theory.Language.Words {
		if word.Name == name {
			return word.Doc
		}
	}
	return ""
}

// voteOnClaims takes the votes from the options' truth, and reports whether any option could be judged.
func (p *Pipeline) voteOnClaims(ctx context.Context, q Query, r *Result, in *inquiry) (bool, error) {
	// Another pipeline asks, so that r stays valid.
	judge := p.pool.Get()
	claims, err := judge.judgeAll(ctx, q, r.Options, in)
	p.pool.Put(judge)
	if err != nil || !slices.ContainsFunc(claims, func(c answer.Claim) bool { return c.Understood }) {
		return false, err
	}
	r.Judged = true
	r.Votes = r.Options.VotesOnClaims(claims, in.definition)
	best := floats.MaxIdx(r.Votes)
	isKnown := claims[best].Understood || r.Options.IsReference(best)
	isDecided := isKnown && r.Votes[best] > decisiveVote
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

// judgeAll returns no claims if together they cost more than one question may.
func (p *Pipeline) judgeAll(ctx context.Context, q Query, o *answer.Options, in *inquiry) ([]answer.Claim, error) {
	claims := make([]answer.Claim, len(q.Options))
	q.Explain = false
	steps := 0
	for i, option := range q.Options {
		for _, statement := range in.statements(option) {
			if claims[i].Understood || o.IsReference(i) {
				break
			}
			var r Result
			q.Text = statement
			err := p.findDenotations(ctx, q, &r, true)
			if err != nil && !limit.Exceeded(err) {
				return nil, err
			}
			for _, c := range r.Denotations.Forms {
				steps += c.Work.Steps
			}
			if err != nil || r.Denotations.OverBudget != nil || steps > limit.Steps.Max {
				return nil, nil
			}
			claims[i] = claimOf(&r.Denotations, !in.WantsFalse)
		}
	}
	return claims, nil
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

var (
	because    = regexp.MustCompile(`(?i)^\W*(because|since)\s+`)
	subject    = regexp.MustCompile(`(?i)^\W*(it|they)\s`)
	contracted = regexp.MustCompile(`(?i)^\W*(it['’]s|they['’]re)\s`)
	owner      = regexp.MustCompile(`(?i)^\W*(its|their)\s`)
	object     = regexp.MustCompile(`(?i)\s(it|them)\W*$`)
)

// statements lists the whole sentences that an option may stand for, the likeliest first.
func (in *inquiry) statements(option string) []string {
	option = because.ReplaceAllString(option, "")
	switch {
	case in.topic == "":
		return []string{option}
	case subject.MatchString(option):
		return []string{subject.ReplaceAllLiteralString(option, in.topic+" ")}
	case contracted.MatchString(option):
		return []string{contracted.ReplaceAllLiteralString(option, in.topic+" is ")}
	case owner.MatchString(option):
		return []string{owner.ReplaceAllLiteralString(option, in.topic+"'s ")}
	case object.MatchString(option):
		return []string{object.ReplaceAllLiteralString(option, " "+in.topic)}
	case in.Picks || in.Why:
		return []string{option, in.topic + " " + option} // "... because it" "is hot"
	}
	return []string{option}
}
