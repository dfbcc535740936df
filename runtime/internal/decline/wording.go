package decline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
)

// A reason lists this many culprits, and quotes this many letters of each.
const (
	mostListed = 4
	mostQuoted = 40
)

// quote also escapes what cannot be printed.
func quote(phrase string) string {
	if letters := []rune(phrase); len(letters) > mostQuoted {
		phrase = string(letters[:mostQuoted]) + "..."
	}
	return strconv.Quote(phrase)
}

// either writes `"a", "b" or "c"`.
func either(phrases []string) string { return series(phrases, "or") }

func series(phrases []string, conjunction string) string {
	var quoted []string
	for _, phrase := range phrases[:min(len(phrases), mostListed)] {
		quoted = append(quoted, quote(phrase))
	}
	if len(phrases) > mostListed {
		quoted = append(quoted, "some others")
	}
	last := len(quoted) - 1
	if last == 0 {
		return quoted[0]
	}
	return strings.Join(quoted[:last], ", ") + " " + conjunction + " " + quoted[last]
}

// sentences joins those that are not empty.
func sentences(all []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(all), func(s string) bool { return s == "" }), " ")
}

// stopped ends a sentence with a full stop, unless it has an end.
func stopped(sentence string) string {
	if strings.TrimRight(sentence, ".?!") != sentence {
		return sentence
	}
	return sentence + "."
}

// spell gives the words of a span.
func spell(s *ccg.Sentence, span ccg.Span) string {
	return strings.Join(s.Words[span.Start:span.End], " ")
}

// replacement puts a phrase in place of a span.
type replacement struct {
	ccg.Span
	phrase string
}

// reword changes a question as it was typed. The changes are in order. It returns "" if their words cannot be found.
func reword(question string, s *ccg.Sentence, changes []replacement) string {
	lower := strings.ToLower(question)
	if len(lower) != len(question) {
		question = lower
	}
	var reworded strings.Builder
	at, copied := 0, 0
	for i, word := range s.Words {
		if len(changes) == 0 {
			break
		}
		offset := strings.Index(lower[at:], word)
		if offset < 0 {
			return ""
		}
		if i == changes[0].Start {
			reworded.WriteString(question[copied : at+offset])
		}
		at += offset + len(word)
		if i == changes[0].End-1 {
			reworded.WriteString(changes[0].phrase)
			copied = at
			changes = changes[1:]
		}
	}
	reworded.WriteString(question[copied:])
	return strings.Join(strings.Fields(reworded.String()), " ")
}
