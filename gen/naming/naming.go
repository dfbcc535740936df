// Package naming guesses the English for a declaration from its name.
//
// A name is split into words at underscores and capitals. The signature has already said what kind of thing it names,
// so only a few readings are left, and the first word, the last word and their endings choose among them. Where a
// word could be a noun or an adjective, it is both: a spare reading costs little. Where a guess could reverse a
// relation, as with a bare "parent", no noun is made.
package naming

import (
	"slices"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/machine"
)

// Phrases returns a lexeme that has only the phrases for a name of this shape. It may have none.
func Phrases(name string, shape machine.Shape) machine.Lexeme {
	words := split(name)
	if len(words) == 0 {
		return machine.Lexeme{}
	}
	switch shape {
	case machine.ShapeTest:
		return test(words)
	case machine.ShapeRelation:
		return relation(words)
	case machine.ShapeValue:
		return machine.Lexeme{Noun: phrase(words), Adjective: phrase(words)}
	case machine.ShapeChange:
		return change(words)
	case machine.ShapeEffect:
		return effect(words)
	case machine.ShapeFunction, machine.ShapeMeasure, machine.ShapeAttribute, machine.ShapeTopic:
		return machine.Lexeme{Noun: phrase(noun(words))}
	}
	return machine.Lexeme{}
}

// AreAdjectives reports whether an enum's values name qualities, not kinds: half or more are plainly adjectives.
func AreAdjectives(values []string) bool {
	plain := 0
	for _, value := range values {
		if words := split(value); len(words) > 0 && isQuality(last(words)) {
			plain++
		}
	}
	return 2*plain >= len(values)
}

// Collection is Phrases for a function from an entity to a collection of them. Its name describes the result,
// which is the relation's second argument.
func Collection(name string) machine.Lexeme {
	words := split(name)
	if len(words) == 0 {
		return machine.Lexeme{}
	}
	asRelation := relation(words)
	switch {
	case asRelation.Preposition != nil && len(words) > 1:
		return machine.Lexeme{ReversePreposition: asRelation.Preposition}
	case asRelation.Verb != nil && prepositions[last(words)]:
		return asRelation
	}
	words = noun(words)
	words[len(words)-1] = plainForm(last(words))
	return machine.Lexeme{ObjectNoun: phrase(words)}
}

// split gives a name's words, in lower case.
func split(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range strings.ReplaceAll(name, "_", " ") {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}

func test(words []string) machine.Lexeme {
	words, afterIs := cut(words, "is", "are")
	if rest, ok := cut(words, "a", "an"); ok {
		return machine.Lexeme{Noun: phrase(rest)}
	}
	if rest, ok := cut(words, "can"); ok && !afterIs {
		return machine.Lexeme{Verb: phrase(rest)}
	}
	switch {
	case !afterIs && endsInS(words[0]):
		return machine.Lexeme{Verb: verb(words)}
	case prepositions[words[0]] || isAdjective(last(words)):
		return machine.Lexeme{Adjective: phrase(words)}
	}
	return machine.Lexeme{Noun: phrase(words), Adjective: phrase(words)}
}

func relation(words []string) machine.Lexeme {
	words, afterIs := cut(words, "is", "are")
	words, _ = cut(words, "a", "an", "the")
	if rest, ok := cut(words, "can"); ok {
		return machine.Lexeme{Verb: phrase(rest)}
	}
	first, front := words[0], words[:len(words)-1]
	if rest, ok := cut(words, "has"); ok && !prepositions[last(words)] {
		rest, _ = cut(rest, "a", "an")
		return machine.Lexeme{ObjectNoun: phrase(rest)}
	}
	switch {
	case len(words) == 2 && sides[first] && last(words) == "of":
		side := first + " of"
		return machine.Lexeme{Preposition: []string{side, "to the " + side, "on the " + side}}
	case len(words) == 1 && takesTo[first]:
		return machine.Lexeme{Preposition: []string{first + " to"}}
	case prepositions[first] || isParticiple(first) && last(words) != "of":
		return machine.Lexeme{Preposition: phrase(words)}
	case !afterIs && endsInS(first) && (last(words) != "of" || first == "consists"):
		return machine.Lexeme{Verb: verb(words)}
	case last(words) == "of" && !takesOf(last(front)):
		return machine.Lexeme{SubjectNoun: phrase(front)}
	case afterIs || slices.Contains([]string{"of", "than", "by", "to", "from", "as"}, last(words)):
		return machine.Lexeme{Preposition: phrase(words)}
	}
	return machine.Lexeme{Verb: phrase(words)}
}

func change(words []string) machine.Lexeme {
	if rest, ok := cut(words, "is"); ok {
		return machine.Lexeme{Adjective: phrase(rest)}
	}
	if isAdjective(words[0]) && isParticiple(words[0]) {
		return machine.Lexeme{Adjective: phrase(words)}
	}
	if len(words) == 1 {
		return machine.Lexeme{Change: verb(words), Noun: verb(words)}
	}
	return machine.Lexeme{Change: verb(words)}
}

// effect gives a verb only if the name is plainly one, since a noun such as "victim" has no use there.
func effect(words []string) machine.Lexeme {
	if words[0] == "is" || !endsInS(words[0]) {
		return machine.Lexeme{}
	}
	return machine.Lexeme{Verb: verb(words)}
}

// noun drops the words around a noun that the grammar supplies itself.
func noun(words []string) []string {
	words, _ = cut(words, "get")
	words, _ = cut(words, "the")
	if len(words) > 1 && (last(words) == "of" || last(words) == "between") {
		return words[:len(words)-1]
	}
	return words
}

// verb is the phrase with its first word in the plain form.
func verb(words []string) []string {
	return phrase(append([]string{plainForm(words[0])}, words[1:]...))
}

// cut drops the first word if it is one of these and not the only word.
func cut(words []string, firsts ...string) (rest []string, ok bool) {
	if len(words) > 1 && slices.Contains(firsts, words[0]) {
		return words[1:], true
	}
	return words, false
}

func last(words []string) string { return words[len(words)-1] }

// phrase is a list of the one phrase that has these words.
func phrase(words []string) []string { return []string{strings.Join(words, " ")} }
