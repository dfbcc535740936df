package ccg

import (
	"errors"
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/limit"
)

// pattern is a choice among phrases, such as "turn | (switch | put) on".
type pattern [][]piece

// piece is some text, or else a pattern in parentheses.
type piece struct {
	text  string
	group pattern
}

// maxPhrases bounds one line's entries, which multiply with each group of alternatives.
const maxPhrases = 10_000

var (
	errUnbalanced = errors.New("the words have unbalanced parentheses")
	errTooMany    = fmt.Errorf("the words stand for more than %d phrases; split the line", maxPhrases)
)

// Expand lists the phrases of a pattern.
func Expand(written string) ([]string, error) {
	if !strings.ContainsAny(written, "(|)") {
		return []string{strings.TrimSpace(written)}, nil // as are the thousands of lines of a model's lexicon
	}
	p, err := readPattern(written)
	if err != nil {
		return nil, err
	}
	return p.phrases()
}

func readPattern(written string) (pattern, error) {
	p, rest, err := readChoices(written, 0)
	if err == nil && rest != "" {
		return nil, errUnbalanced
	}
	return p, err
}

// readChoices reads up to a closing parenthesis or the end.
func readChoices(written string, depth int) (p pattern, rest string, err error) {
	if err := limit.Nesting.Check(depth); err != nil {
		return nil, "", err
	}
	var choice []piece
	for {
		at := strings.IndexAny(written, "(|)")
		if at < 0 {
			return append(p, append(choice, piece{text: written})), "", nil
		}
		choice = append(choice, piece{text: written[:at]})
		switch written[at] {
		case ')':
			return append(p, choice), written[at:], nil
		case '|':
			p = append(p, choice)
			choice = nil
			written = written[at+1:]
			continue
		}
		group, rest, err := readChoices(written[at+1:], depth+1)
		if err != nil {
			return nil, "", err
		}
		var closed bool
		if written, closed = strings.CutPrefix(rest, ")"); !closed {
			return nil, "", errUnbalanced
		}
		choice = append(choice, piece{group: group})
	}
}

func (p pattern) phrases() (all []string, err error) {
	for _, choice := range p {
		phrases := []string{""}
		for _, part := range choice {
			if phrases, err = part.extend(phrases); err != nil {
				return nil, err
			}
		}
		for _, phrase := range phrases {
			all = append(all, strings.TrimSpace(phrase))
		}
		if len(all) > maxPhrases {
			return nil, errTooMany
		}
	}
	return all, nil
}

// extend puts each of a piece's phrases after each of some beginnings.
func (part piece) extend(beginnings []string) (extended []string, err error) {
	endings := []string{part.text}
	if part.group != nil {
		if endings, err = part.group.phrases(); err != nil {
			return nil, err
		}
	}
	if len(beginnings)*len(endings) > maxPhrases {
		return nil, errTooMany
	}
	for _, beginning := range beginnings {
		for _, ending := range endings {
			extended = append(extended, beginning+ending)
		}
	}
	return extended, nil
}
