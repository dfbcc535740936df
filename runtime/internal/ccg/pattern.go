package ccg

import (
	"errors"
	"fmt"
	"strings"
)

// maxPhrases bounds one line's entries, which multiply with each group of alternatives.
const maxPhrases = 10_000

// Expand lists the phrases of a pattern such as "turn | (switch | put) on".
func Expand(pattern string) ([]string, error) {
	if !strings.ContainsAny(pattern, "()") {
		return strings.Split(pattern, "|"), nil
	}
	// The first group to close has no other inside it.
	closing := strings.IndexByte(pattern, ')')
	opening := strings.LastIndexByte(pattern[:max(closing, 0)], '(')
	if opening < 0 {
		return nil, errors.New("the words have unbalanced parentheses")
	}
	if before, after, ok := cutAtTopLevelBar(pattern); ok {
		return expandAll(before, after)
	}
	var variants []string
	for choice := range strings.SplitSeq(pattern[opening+1:closing], "|") {
		variants = append(variants, pattern[:opening]+strings.TrimSpace(choice)+pattern[closing+1:])
	}
	return expandAll(variants...)
}

// cutAtTopLevelBar cuts a pattern at its first bar outside all parentheses.
func cutAtTopLevelBar(pattern string) (before, after string, ok bool) {
	depth := 0
	for i, c := range pattern {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == '|' && depth == 0:
			return pattern[:i], pattern[i+1:], true
		}
	}
	return "", "", false
}

func expandAll(patterns ...string) ([]string, error) {
	var phrases []string
	for _, pattern := range patterns {
		more, err := Expand(pattern)
		if err != nil {
			return nil, err
		}
		phrases = append(phrases, more...)
		if len(phrases) > maxPhrases {
			return nil, fmt.Errorf("the words stand for more than %d phrases; split the line", maxPhrases)
		}
	}
	return phrases, nil
}
