package scene

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
)

// readLexicon converts lines such as `by,N\N/N,by-rel 0 0 1`: words, a category, and a predicate with its slots.
func readLexicon(path string, signature *logic.Signature, draft *data.Draft) error {
	seen := map[string]bool{}
	return importer.EachTextLine(path, func(line importer.Line) error {
		fields := split(line.Text, ",")
		last := len(fields) - 1
		if len(fields) < 3 || fields[last] == "" {
			return line.Errorf("expected words,category,predicate slots")
		}
		phrase := strings.Join(fields[:last-1], ",") // the words may have commas of their own
		words := strings.Join(importer.Tokens(phrase), " ")
		category := strings.ToUpper(fields[last-1])
		predicate, slots := cutSlots(fields[last])

		source, err := spellEntry(predicate, slots, countArguments(category))
		if err != nil {
			return line.Errorf("%w", err)
		}
		form, err := signature.Parse(source)
		if err != nil {
			return line.Errorf("%w", err)
		}
		mark := ":="
		if slices.ContainsFunc(strings.Fields(words), isNegation) {
			mark = "~=" // no form here can negate, so only a guess may read the words this way
		}
		entry := fmt.Sprintf("%s %s %s : %s", words, mark, category, form)
		if words == "" {
			draft.Notef("%s: left out an entry for punctuation, which the parser never sees", line.Place())
		} else if !seen[entry] {
			seen[entry] = true
			draft.Lexicon = append(draft.Lexicon, entry)
		}
		return nil
	})
}

func isNegation(word string) bool {
	return slices.Contains([]string{"no", "not", "never", "neither", "nor", "without"}, word)
}

// cutSlots divides "by-rel 0 0 1" into a predicate, which may have spaces, and the digits after it.
func cutSlots(meaning string) (predicate, slots string) {
	parts := strings.Fields(meaning)
	end := len(parts)
	for end > 1 && (parts[end-1] == "0" || parts[end-1] == "1") {
		end--
	}
	return strings.Join(parts[:end], " "), strings.Join(parts[end:], " ")
}

// countArguments counts the arguments that a category takes. Each is after the last slash outside brackets.
func countArguments(category string) int {
	depth := 0
	for i := len(category) - 1; i > 0; i-- {
		switch category[i] {
		case ')':
			depth++
		case '(':
			depth--
		case '/', '\\':
			if depth == 0 {
				return 1 + countArguments(category[:i])
			}
		}
	}
	if inner, ok := strings.CutPrefix(category, "("); ok {
		return countArguments(strings.TrimSuffix(inner, ")"))
	}
	return 0
}

// spellEntry writes an entry's form. Every constituent is a set, and f and g are the arguments in the order taken.
//
// The slots matter only for a relation. They say which of its two ends the result is, and then which end each
// argument restricts, from the last taken to the first.
func spellEntry(predicate, slots string, arguments int) (string, error) {
	if arguments > 2 {
		return "", errors.New("a category takes at most two arguments")
	}
	sets := []string{"f", "g"}[:arguments]
	header := "lambda "
	for _, set := range sets {
		header += set + ", "
	}
	header += "x: "
	_, isRelation := wordOf(predicate)
	if !isRelation {
		body, err := spellCall(predicate, "x")
		for _, set := range sets {
			body += " and " + set + "(x)"
		}
		return header + body, err
	}
	forward, _ := spellCall(predicate, "x", "y") // a relation takes two, so neither fails
	backward, _ := spellCall(predicate, "y", "x")
	switch {
	case arguments == 1 && slots == "0 1":
		return header + "exists(lambda y: f(y) and " + forward + ")", nil
	case arguments == 1 && slots == "1 0":
		return header + "exists(lambda y: f(y) and " + backward + ")", nil
	case arguments == 2 && slots == "0 0 1":
		return header + "g(x) and exists(lambda y: f(y) and " + forward + ")", nil
	case arguments == 2 && slots == "0 1 0":
		return header + "f(x) and exists(lambda y: g(y) and " + forward + ")", nil
	}
	return "", fmt.Errorf("the slots %q do not fit a relation whose category takes %d arguments", slots, arguments)
}
