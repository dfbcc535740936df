package decline

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// mostCompared is how many candidates are compared with a phrase letter by letter.
const mostCompared = 100

// shortlist returns a new list of the candidates worth comparing with a phrase. Of many, it takes those that have one
// of its words, and then those that have the start or the end of one.
func shortlist(phrase string, candidates []string) (kept []string) {
	if len(candidates) <= mostCompared {
		return slices.Clone(candidates)
	}
	words := strings.Fields(phrase)
	var ends []string
	for _, word := range words {
		ends = append(ends, word[:min(2, len(word))], word[max(0, len(word)-3):])
	}
	var lesser []string
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		has := func(part string) bool { return strings.Contains(lower, part) }
		switch {
		case slices.ContainsFunc(words, has):
			kept = append(kept, candidate)
		case len(lesser) < mostCompared && slices.ContainsFunc(ends, has):
			lesser = append(lesser, candidate)
		}
		if len(kept) == mostCompared {
			break
		}
	}
	return append(kept, lesser[:min(len(lesser), mostCompared-len(kept))]...)
}

// nearestWord looks among all the lexicon's words for a slip, but only among the theory's own for a real word.
func (in *inquest) nearestWord(typed string) []string {
	candidates := in.ownWords
	if !text.IsWord(typed) {
		candidates = slices.Concat(candidates, in.lexicon.Vocabulary())
	}
	candidates = slices.DeleteFunc(shortlist(typed, candidates), func(word string) bool {
		isAsLong := len(word) <= len(typed)+2 && len(word) >= len(typed)-2
		return word == typed || !strings.HasPrefix(word, typed[:1]) || !isAsLong
	})
	return text.Nearest(typed, candidates, 1)
}

// resembles reports whether a name that is near to a phrase is worth offering for it. What the thing is must agree,
// since a red kite is no red fox, and a real word is seldom a slip for one that begins otherwise.
func resembles(typed, name string) bool {
	words, others := text.Singulars(text.Tokens(typed)), text.Singulars(text.Tokens(name))
	head, otherHead := words[len(words)-1], others[len(others)-1]
	switch {
	case !text.IsWord(head), slices.Contains(words, otherHead), slices.Contains(others, head):
		return true
	case strings.HasSuffix(head, otherHead), strings.HasSuffix(otherHead, head):
		return true
	}
	return head[0] == otherHead[0] && len(text.Nearest(head, []string{otherHead}, 1)) > 0
}

// distinct drops the repeats from a list, and keeps its order.
func distinct(items []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(items, func(item string) bool {
		isRepeat := seen[item]
		seen[item] = true
		return isRepeat
	})
}

func (in *inquest) names() []ccg.NameList { return in.lexicon.NameLists(in.stages.Grounding.Machine) }

// ownWords lists the words of a language's phrases.
func ownWords(language *vm.Language) (words []string) {
	for _, w := range language.Words {
		phrases := slices.Concat(w.Noun, w.Adjective, w.Verb, w.SubjectNoun, w.ObjectNoun, w.More, w.Less, w.Change)
		for _, phrase := range phrases {
			words = append(words, text.Tokens(phrase)...)
		}
	}
	return distinct(words)
}
