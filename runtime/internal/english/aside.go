package english

import (
	"maps"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// asides finds the phrases that only point at the environment: "according to the diagram shown above". Each is a noun
// for the setting, with all that leans on it to either side.
type asides struct {
	// nouns and leads are phrases, as tokens, the longest first.
	nouns, leads [][]string
	// kinds has the words of the theory's tests, with which a sentence would narrow the question.
	kinds map[string]bool
	// own has all the theory's phrases.
	own map[string]bool
}

const (
	pictures = `diagram|picture|image|figure|illustration|drawing|photo|photograph|scene|chart|graphic|cartoon|data
		|database|model|arrows|information`
	leads = `in|on|from|of|for|within|across|throughout|inside|per|using|use|given|see|consider|considering|study
		|examine|observe|look at|looking at|refer to|referring to|according to|based on|base your answer on
		|base your answers on|as shown in|as seen in|with reference to|going by|judging by|judging from
		|here is|this is|below is|above is
		|anywhere in|part of|which shows|that shows|base on`
)

var (
	determiners = text.WordSet("the this that a an my our your these")
	pointers    = text.WordSet(`above below following given shown pictured depicted illustrated provided here
		presented`)
	// mostModifiers is how many unknown words may describe the setting, as in "this cold marine ecosystem".
	mostModifiers = 2
)

// settingNouns lists what people call an environment, but for what the theory has another use for.
func settingNouns(v *vocabulary) []string {
	nouns := slices.Clone(v.Setting)
	for noun := range strings.SplitSeq(pictures, "|") {
		noun = strings.TrimSpace(noun)
		isOwn := func(word vm.Lexeme) bool { return slices.Contains(word.Noun, noun) }
		if !slices.ContainsFunc(v.Words, isOwn) {
			nouns = append(nouns, noun)
		}
	}
	return nouns
}

func newAsides(v *vocabulary) *asides {
	a := &asides{kinds: map[string]bool{}}
	for _, word := range v.Words {
		if word.Everything || word.Shape != vm.ShapeTest && word.Shape != vm.ShapeValue {
			continue
		}
		for _, phrase := range slices.Concat(word.Noun, word.Adjective) {
			a.kinds[text.Singular(phrase)] = true
		}
	}
	for _, noun := range settingNouns(v) {
		a.nouns = append(a.nouns, v.Tokens(noun))
	}
	for lead := range strings.SplitSeq(leads, "|") {
		a.leads = append(a.leads, v.Tokens(lead))
	}
	longestFirst := func(a, b []string) int { return len(b) - len(a) }
	slices.SortStableFunc(a.nouns, longestFirst)
	slices.SortStableFunc(a.leads, longestFirst)
	return a
}

func (a *asides) words() []string {
	return slices.Concat(slices.Concat(a.nouns...), slices.Concat(a.leads...), slices.Collect(maps.Keys(pointers)))
}

// mark notes a sentence's asides, and makes their tokens filler. Named marks the tokens of its names.
func (a *asides) mark(l *ccg.Lexicon, s *ccg.Sentence, named []bool) {
	isUnknown := func(i int) bool { return !l.Knows(s.Tokens[i]) && !s.Covers(i) && !Protected(s.Words[i]) }
	for i := 0; i < len(s.Tokens); i++ {
		end := a.nounsFrom(s.Tokens, i)
		if end == i && a.opensPlace(s, i) {
			end = a.placeFrom(s, i, named, isUnknown)
		}
		if end == i || slices.Contains(named[i:end], true) {
			continue
		}
		aside := ccg.Aside{Start: a.opening(s, i, isUnknown), Core: i, CoreEnd: end, End: end}
		for aside.End < len(s.Tokens) && pointers[s.Words[aside.End]] && !a.governs(s, aside.End) {
			aside.End++
		}
		s.Asides = append(s.Asides, aside)
		markAll(s.Filler[aside.Start:aside.End])
		i = aside.End - 1
	}
	a.markTalk(s, named)
}

// opensPlace reports whether token i follows "in this" or "on this". "In this forest" can mean only the setting,
// whatever a forest is, unless a verb has a claim on the preposition.
func (a *asides) opensPlace(s *ccg.Sentence, i int) bool {
	if i < 2 || s.Words[i-1] != "this" || s.Words[i-2] != "in" && s.Words[i-2] != "on" {
		return false
	}
	return !a.own[s.Words[i-2]] && (i == 2 || !a.own[s.Words[i-3]+" "+s.Words[i-2]])
}

// placeFrom returns the end of the few words that name the place. Unless a mark of punctuation closes them, they must
// be unknown, or the question itself would be taken for some of them.
func (a *asides) placeFrom(s *ccg.Sentence, start int, named []bool, isUnknown func(int) bool) int {
	last := min(start+mostModifiers+1, len(s.Words))
	for i := start; i < last; i++ {
		word := s.Words[i]
		if named[i] || a.own[word] || Protected(word) || smallWords[word] {
			break
		}
		if i+1 == len(s.Words) || strings.ContainsAny(s.Gaps[i+1], ",.?!:") {
			return i + 1
		}
	}
	end := start
	for end < last && isUnknown(end) {
		end++
	}
	return end
}

// governs reports whether a pointer such as "above" is a preposition here, as in "in the picture above the box".
func (a *asides) governs(s *ccg.Sentence, i int) bool {
	isPlace := s.Words[i] == "above" || s.Words[i] == "below"
	opensQuestion := len(s.Asides) == 0 && !slices.ContainsFunc(s.Words[:i], isQuestionWord)
	return isPlace && !opensQuestion && i+1 < len(s.Words) && determiners[s.Words[i+1]] && s.Gaps[i+1] == " "
}

// nounsFrom returns the end of the run of setting nouns that begins at start, as in "food web diagram".
func (a *asides) nounsFrom(tokens []string, start int) (end int) {
	for end = start; ; {
		at := slices.IndexFunc(a.nouns, func(noun []string) bool {
			return len(noun) > 0 && end+len(noun) <= len(tokens) && slices.Equal(noun, tokens[end:end+len(noun)])
		})
		if at < 0 {
			return end
		}
		end += len(a.nouns[at])
	}
}

// opening returns where the aside begins whose noun is at core.
func (a *asides) opening(s *ccg.Sentence, core int, isUnknown func(int) bool) int {
	start := core
	for at, modifiers := core, 0; at > 0; at-- {
		word := s.Words[at-1]
		if determiners[word] {
			start = at - 1
			break
		}
		if pointers[word] && modifiers == 0 {
			start = at - 1
			continue
		}
		modifiers++
		if modifiers > mostModifiers || !isUnknown(at-1) && !pointers[word] && !wholes[word] {
			break
		}
	}
	for _, lead := range a.leads {
		if len(lead) <= start && slices.Equal(lead, s.Tokens[start-len(lead):start]) {
			return start - len(lead)
		}
	}
	return start
}

// wholes describe a setting and leave it whole, although a theory may know them in other phrases.
var wholes = text.WordSet("whole entire simple partial same small")
