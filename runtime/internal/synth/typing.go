package synth

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// These are among the grammar's filler, and fit any question. SETTING is what people call an environment.
var (
	openings = []string{
		"Quick question:", "By the way,", "Just curious,", "Out of curiosity,", "OK,", "So,", "Hi,", "Now,",
		"Excuse me,", "I was wondering,", "Tell me,", "Answer the following question:",
	}
	closings = []string{"Thanks.", "Thank you."}
	pointers = []string{
		"In this SETTING,", "In the SETTING shown,", "According to the SETTING,", "Based on the SETTING above,",
		"Looking at the SETTING,", "From the given SETTING,", "Look at the SETTING.",
	}
)

// padded adds filler to some questions.
func (s *sampler) padded(question string) string {
	language := &s.theory.Language
	setting := pick(s.random, language.Setting)
	body := strings.TrimRight(question, "?.")
	switch roll := s.random.Float64(); {
	case roll < 0.08 && setting != "":
		return opened(strings.Replace(pick(s.random, pointers), "SETTING", setting, 1), question)
	case roll < 0.12 && setting != "":
		return body + " in this " + setting + question[len(body):]
	case roll < 0.08:
		return question
	case roll < 0.17:
		return opened(pick(s.random, openings), question)
	case roll < 0.18:
		return question + " " + pick(s.random, closings)
	case roll < 0.19:
		return body + ", please" + question[len(body):]
	case roll < 0.21 && len(language.Filler) > 0:
		return body + " " + pick(s.random, language.Filler) + question[len(body):]
	}
	return question
}

func opened(opening, question string) string {
	if strings.HasSuffix(opening, ".") {
		return opening + " " + question
	}
	first, size := utf8.DecodeRuneInString(question)
	return opening + " " + string(unicode.ToLower(first)) + question[size:]
}

// typed gives some questions the case, the punctuation and the slips of one who is in a hurry.
func (s *sampler) typed(question string) string {
	if s.chance(0.04) {
		question = s.slipped(question)
	}
	if s.chance(0.25) {
		question = strings.TrimRight(question, "?.")
	}
	switch roll := s.random.Float64(); {
	case roll < 0.25:
		return strings.ToLower(question)
	case roll < 0.26:
		return strings.ToUpper(question)
	}
	return question
}

// shortestSlipped is the fewest letters of a word that can be told after a slip.
const shortestSlipped = 7

// slipped swaps, drops or doubles a letter inside one long word. It never makes another word, or another name.
func (s *sampler) slipped(question string) string {
	words := strings.Split(question, " ")
	for _, i := range s.random.Perm(len(words)) {
		word := strings.TrimRight(words[i], "?.,")
		isPlain := !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
		if len(word) < shortestSlipped || !isPlain {
			continue
		}
		at := 2 + s.random.IntN(len(word)-4)
		slip := word[:at] + pick(s.random, []string{
			word[at+1:at+2] + word[at:at+1] + word[at+2:],
			word[at+1:],
			word[at:at+1] + word[at:],
		})
		if slip == word || text.IsWord(slip) || text.IsWord(text.Singular(slip)) || s.inNames(slip) {
			continue
		}
		words[i] = slip + words[i][len(word):]
		break
	}
	return strings.Join(words, " ")
}

// inNames reports whether a word is in the name or an alias of any entity.
func (j *judge) inNames(word string) bool {
	for entity := range j.env.Names {
		for _, name := range append([]string{j.env.Name(entity)}, j.env.Aliases[entity]...) {
			if slices.Contains(text.Singulars(text.Tokens(name)), text.Singular(word)) {
				return true
			}
		}
	}
	return false
}
