package ccg

import (
	"errors"
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/limit"
)

// maxPhrases bounds one line's entries, which multiply with each group of alternatives.
const maxPhrases = 10_000

var (
	errUnbalanced = errors.New("the words have unbalanced parentheses")
	errTooMany    = fmt.Errorf("the words stand for more than %d phrases; split the line", maxPhrases)
)

// Expand lists the phrases of a pattern such as "turn | (switch | put) on".
func Expand(pattern string) ([]string, error) {
	if err := limit.Nesting.Check(depth(pattern)); err != nil {
		return nil, err
	}
	phrases, rest, err := alternatives(pattern)
	if err == nil && rest != "" {
		return nil, errUnbalanced
	}
	return phrases, err
}

// depth is how far a pattern's parentheses nest.
func depth(pattern string) (deepest int) {
	open := 0
	for _, c := range pattern {
		switch c {
		case '(':
			open++
			deepest = max(deepest, open)
		case ')':
			open--
		}
	}
	return deepest
}

// alternatives reads sequences with bars between them, up to a closing parenthesis or the end.
func alternatives(pattern string) (phrases []string, rest string, err error) {
	for more := true; more; pattern, more = strings.CutPrefix(rest, "|") {
		var own []string
		own, rest, err = sequence(pattern)
		if err != nil {
			return nil, "", err
		}
		for _, phrase := range own {
			phrases = append(phrases, strings.TrimSpace(phrase))
		}
		if len(phrases) > maxPhrases {
			return nil, "", errTooMany
		}
	}
	return phrases, rest, nil
}

// sequence reads words and groups, up to a bar, a closing parenthesis or the end.
func sequence(pattern string) (phrases []string, rest string, err error) {
	at := strings.IndexAny(pattern, "(|)")
	if at < 0 {
		return []string{pattern}, "", nil
	}
	words := pattern[:at]
	if pattern[at] != '(' {
		return []string{words}, pattern[at:], nil
	}
	choices, rest, err := alternatives(pattern[at+1:])
	if err != nil {
		return nil, "", err
	}
	rest, closed := strings.CutPrefix(rest, ")")
	if !closed {
		return nil, "", errUnbalanced
	}
	endings, rest, err := sequence(rest)
	if err != nil {
		return nil, "", err
	}
	if len(choices)*len(endings) > maxPhrases {
		return nil, "", errTooMany
	}
	for _, choice := range choices {
		for _, ending := range endings {
			phrases = append(phrases, words+choice+ending)
		}
	}
	return phrases, rest, nil
}
