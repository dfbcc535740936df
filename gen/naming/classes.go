package naming

// This file guesses a word's class from its spelling.

import (
	"regexp"
	"strings"

	"github.com/p3-lang/p3/runtime/toolchain"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[word] = true
	}
	return set
}

var (
	prepositions = setOf(`about above across after against ahead along alongside among around at atop before behind
		below beneath beside between beyond by for from in inside into near next of off on onto opposite out outside
		over through to toward towards under underneath upon with within without`)
	sides = setOf("left right north south east west northeast northwest southeast southwest")
	// beforeOf has the words that are no nouns in "WORD of", beyond those that their ending gives away.
	beforeOf = setOf("full afraid aware fond independent upstream downstream")
	// adjectives are common ones with no telling ending, which are seldom nouns.
	adjectives = setOf(`absent active alive asleep awake bad big black blue bright broken brown busy cheap clean clear
		cold cool dark dead deep dry early empty even expensive extinct fast free fresh frozen full good gray green
		grey hard hidden high hot hungry large late long loud low major narrow new odd old open pink poor popular purple
		quiet rare raw ready red rich ripe rotten rough safe shallow sharp short sick slow small smooth soft sour strong
		sweet tall tame thick thin tiny urgent valid warm weak wet white wide wild wooden yellow young`)

	// takesTo has the adjectives that relate two things with a "to" that a name leaves out.
	takesTo = setOf("adjacent attached close connected equal joined linked married next parallel related similar")
	// participles are the irregular ones that are seldom plain verbs or nouns.
	participles = setOf("born bought built drawn found given grown held kept known made shown sold taught worn written")

	participle = regexp.MustCompile(`[aeiouy].*(?:[^e]ed|ing)$`)
	// adjectiveEnding leaves out the kinds of -y and -al that nouns often have, as in "city" and "animal".
	adjectiveEnding = regexp.MustCompile(
		`^..+(?:ous|ful|less|[^t]able|ible|ical|ial|ual|rnal|stal|[fhkmpsvwz]y|[^i]ty)$`)
	// notInflected matches the words whose last s is their own.
	notInflected = regexp.MustCompile(`(?:ss|us|is|ics)$|^(?:species|series|news|lens|gas|atlas|canvas|as)$`)
)

func isParticiple(word string) bool { return participles[word] || participle.MatchString(word) }

// isAdjective reports whether a word is unlikely to be a noun as well.
func isAdjective(word string) bool {
	return adjectives[word] || isParticiple(word) || adjectiveEnding.MatchString(word)
}

// isQuality is isAdjective without the endings that names of kinds have too, as in "ferry" and "building".
func isQuality(word string) bool {
	return adjectives[word] || isAdjective(word) && !strings.HasSuffix(word, "y") && !strings.HasSuffix(word, "ing")
}

// takesOf reports whether "WORD of" is a preposition, and not a noun with its owner to come.
func takesOf(word string) bool {
	return beforeOf[word] || isParticiple(word) && !strings.HasSuffix(word, "ing")
}

// endsInS reports whether a word looks like a verb after "it", or a plural.
func endsInS(word string) bool {
	return strings.HasSuffix(word, "s") && !notInflected.MatchString(word) && !prepositions[word]
}

// irregularVerbs gives the plain form of those that do not lose their s as a plural does.
var irregularVerbs = map[string]string{
	"has": "have", "does": "do", "goes": "go", "lives": "live", "leaves": "leave", "halves": "halve",
	"solves": "solve", "involves": "involve", "evolves": "evolve", "dissolves": "dissolve", "revolves": "revolve",
}

// plainForm takes the s from a verb or a plural.
func plainForm(word string) string {
	if plain, ok := irregularVerbs[word]; ok {
		return plain
	}
	return toolchain.Singular(word)
}
