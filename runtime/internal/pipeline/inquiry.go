package pipeline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// inquiry is what the strict reading of a question tells about its statements. It outlives that reading.
type inquiry struct {
	answer.Frame
	// topic is the words that "it" or "they" stands for, if there are any. name is the form of the first name in them.
	topic string
	name  *logic.Term
	// claim is what the question asks the reason for, if it does so and that is true. definition is its doc.
	claim      *logic.Term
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
	names := namesIn(s)
	in := &inquiry{Frame: answer.ReadFrame(s.Words, p.idleWords(s, names)), claim: explained(&r.Denotations)}
	in.isSure = in.claim != nil || in.Picks && in.Bare
	if in.claim != nil {
		in.definition = p.definition(in.claim.Const.Name)
	}
	if len(names) == 0 {
		return in
	}
	first, rest := names[0], names[1:]
	end := first.End
	for len(rest) > 0 && joining.MatchString(strings.Join(s.Words[end:rest[0].Start], " ")) {
		end = rest[0].End
		rest = rest[1:]
	}
	isOther := func(m ccg.Match) bool { return !m.Meaning.Equal(first.Meaning) }
	// A reason is about the subject of its claim, whatever else that names.
	if in.Why || !slices.ContainsFunc(rest, isOther) {
		in.topic = strings.Join(s.Words[first.Start:end], " ")
		in.name = first.Meaning
	}
	return in
}

// namesIn lists a sentence's names in order. Of those that overlap it keeps the first, at its longest.
func namesIn(s *ccg.Sentence) (names []ccg.Match) {
	for _, m := range s.Matches {
		last := len(names) - 1
		switch {
		case !m.Mention || m.Category.String() != "NP":
		case last < 0 || m.Start >= names[last].End:
			names = append(names, m)
		case m.Start == names[last].Start && m.End > names[last].End:
			names[last] = m
		}
	}
	return names
}

// idleWords marks what sets no condition on a statement: filler, names, and the theory's noun for just anything.
func (p *Pipeline) idleWords(s *ccg.Sentence, names []ccg.Match) []bool {
	idle := slices.Clone(s.Filler)
	for _, m := range names {
		for i := m.Start; i < m.End; i++ {
			idle[i] = true
		}
	}
	words := p.Params.Theory.Language.Words
	if at := slices.IndexFunc(words, func(word machine.Lexeme) bool { return word.Everything }); at >= 0 {
		for i, word := range s.Words {
			idle[i] = idle[i] || slices.Contains(words[at].Noun, text.Singular(word))
		}
	}
	return idle
}

// explained returns the claim that the likeliest form gives the reason for, or nil.
func explained(d *denote.Distribution) *logic.Term {
	if d.Best == nil {
		return nil
	}
	term := d.Best.Form.Program.Form
	if term.Const == nil || term.Const.Name != "why" || len(term.Args) == 0 || term.Args[0].Const == nil {
		return nil
	}
	return term.Args[0]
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
	joining    = regexp.MustCompile(`^(and)? ?(the|an?)?$`)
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
	}
	return []string{option, in.topic + " " + option} // the option may be only "is hot", or "both are hot"
}
