package ccg

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// Wording is a pattern that is matched against tokens as it stands. The grammar's patterns stand for many thousands of
// phrases, which would take longer to list than a question takes to answer.
type Wording [][]step

// step is one token, or else a choice.
type step struct {
	token  string
	choice Wording
}

// ReadWording reads a pattern of whole words in lower case. If fold, plurals are read as singulars.
func ReadWording(written string, fold bool) (Wording, error) {
	p, err := readPattern(written)
	return p.wording(fold), err
}

func (p pattern) wording(fold bool) Wording {
	w := make(Wording, len(p))
	for i, choice := range p {
		for _, part := range choice {
			if part.group != nil {
				w[i] = append(w[i], step{choice: part.group.wording(fold)})
			}
			for word := range strings.FieldsSeq(part.text) {
				if fold {
					word = text.Singular(word)
				}
				w[i] = append(w[i], step{token: word})
			}
		}
	}
	return w
}

// EachWord visits every token that w has.
func (w Wording) EachWord(visit func(token string)) {
	for _, steps := range w {
		for _, s := range steps {
			if s.choice != nil {
				s.choice.EachWord(visit)
			} else {
				visit(s.token)
			}
		}
	}
}

// EachFirst visits the tokens that a phrase of w can begin with, and reports whether one can be empty.
func (w Wording) EachFirst(visit func(token string)) (mayBeEmpty bool) {
	for _, steps := range w {
		isSolid := func(s step) bool {
			if s.choice != nil {
				return !s.choice.EachFirst(visit)
			}
			visit(s.token)
			return true
		}
		if !slices.ContainsFunc(steps, isSolid) {
			mayBeEmpty = true
		}
	}
	return mayBeEmpty
}

// Ends lists where the phrases of w end that the tokens spell from start on. Between two of a phrase's tokens may
// come any that passes, if that is not nil.
func (w Wording) Ends(tokens []string, start int, passes func(i int) bool) []int {
	m := matcher{tokens: tokens, start: start, passes: passes}
	return slices.DeleteFunc(m.follow(w, start, nil), func(end int) bool { return end == start })
}

type matcher struct {
	tokens []string
	start  int
	passes func(i int) bool
}

// follow adds to ends each place that w leads to from at.
func (m *matcher) follow(w Wording, at int, ends []int) []int {
	for _, steps := range w {
		ends = m.walk(steps, at, ends)
	}
	return ends
}

func (m *matcher) walk(steps []step, at int, ends []int) []int {
	for i, s := range steps {
		if s.choice != nil {
			var buffer [4]int
			for _, next := range m.follow(s.choice, at, buffer[:0]) {
				ends = m.walk(steps[i+1:], next, ends)
			}
			return ends
		}
		for at > m.start && at < len(m.tokens) && m.tokens[at] != s.token && m.passes != nil && m.passes(at) {
			at++
		}
		if at == len(m.tokens) || m.tokens[at] != s.token {
			return ends
		}
		at++
	}
	if slices.Contains(ends, at) {
		return ends
	}
	return append(ends, at)
}
