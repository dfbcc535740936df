package webfile

import (
	"slices"
	"strings"
	"unicode"
)

// No list of verbs is complete, so a line is never a title just because no verb was found in it. It must have the
// form of one: phrases with no room for a verb, of which one names a document, a place, a date or life at large.

var (
	topicWords = wordSet(`life wildlife animal plant organism species creature fauna flora predator prey producer
		consumer food energy flow pyramid name example graph project lesson science biology ecology`)
	determiners = wordSet("the a an my our some")
	phraseBreak = lazily(`(?i)[,;:.()\[\]\t|]|\s[-–—&]\s|\sand\s`)
	tailStart   = lazily(`(?i)\s(of|in|around|at|near|under)\s`)
	year        = lazily(`\b(1[89]|20)\d\d\b`)
	// twoWordHeading has no room for a verb, and two names would be written alike.
	twoWordHeading = lazily(`^\p{Lu}\pL+ (\p{Ll}+|\d+)$`)
	adjective      = lazily(`..(ous|ical|ional|tal|ic|ern|ian|can|erate|ine)$`)
)

// showsItself reports whether there is positive evidence that the line is a title.
func (t title) showsItself() bool {
	words := wordsOf(t.text)
	if t.underlined || len(determiners.without(words)) <= 1 || question().MatchString(t.text) {
		return true
	}
	if twoWordHeading().MatchString(t.text) {
		return true
	}
	// Links in a table are not sentences, so there is less to mistake for one.
	const longestLink = 5
	hasDigit := strings.ContainsFunc(t.text, unicode.IsDigit)
	if !t.typed && (documentWords.hasAny(words) || hasDigit || len(words) > longestLink) {
		return true
	}
	shown := year().MatchString(t.text)
	for _, phrase := range phraseBreak().Split(withoutTitleLegend(t.text), -1) {
		parts := tailStart().Split(phrase, 2)
		head := slices.DeleteFunc(strings.Fields(parts[0]), func(word string) bool {
			return determiners[strings.ToLower(word)] || !hasLetter(word)
		})
		if len(head) == 0 {
			continue
		}
		if hasRoomForVerb(head) {
			return false
		}
		isOfSomething := len(parts) > 1 && (len(head) == 1 || endsInTitleWord(parts[1]))
		shown = shown || isOfSomething || endsInTitleWord(head[len(head)-1]) || namesDocument(head)
	}
	return shown || usualLegend().MatchString(strings.ToLower(t.text))
}

func withoutTitleLegend(text string) string {
	if usualLegend().MatchString(strings.ToLower(text)) {
		return withoutLegend(text)
	}
	return text
}

func endsInTitleWord(text string) bool {
	words := slices.DeleteFunc(wordsOf(text), isInteger)
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	return documentWords[last] || placeWords[last] || topicWords[last]
}

// namesDocument recognises "... food web ..." and a phrase that opens or closes with a word such as "diagram".
func namesDocument(phrase []string) bool {
	words := wordsOf(strings.Join(phrase, " "))
	// These are also in the names of organisms, or what they make.
	isPlain := func(word string) bool { return documentWords[word] && word != "web" && word != "chain" }
	return len(words) > 0 && (isPlain(words[0]) || isPlain(words[len(words)-1])) || mentionsFoodChain(words)
}

func mentionsFoodChain(words []string) bool {
	for i, word := range words {
		afterFood := i > 0 && words[i-1] == "food"
		if word == "foodweb" || word == "foodchain" || afterFood && (word == "web" || word == "chain") {
			return true
		}
	}
	return false
}

// hasRoomForVerb reports whether any inner word of a phrase could be a verb between two names.
func hasRoomForVerb(phrase []string) bool {
	if len(phrase) < 3 || namesDocument(phrase) {
		return false
	}
	return slices.ContainsFunc(phrase[1:len(phrase)-1], func(word string) bool {
		lower := strings.ToLower(word)
		if verbSense(wordsOf(word)) != unstated || feedingForms[lower] {
			return true
		}
		isProper := word != lower && word != strings.ToUpper(word)
		return !isProper && lower != "to" && !endsInTitleWord(word) && !adjective().MatchString(lower)
	})
}
