package pipeline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
)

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
	if claim := explained(&r.Denotations); claim != "" {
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
func explained(d *denote.Distribution) string {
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
