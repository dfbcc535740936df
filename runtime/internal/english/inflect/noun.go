package inflect

import (
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// invariant has the nouns that are their own plural, or have none.
var invariant = text.WordSet(`prey species series means deer reindeer sheep moose elk bison buffalo caribou swine
	salmon trout cod bass carp pike perch tuna mackerel haddock halibut plaice krill shrimp grouse offspring young
	cattle livestock wildlife vegetation detritus carrion sunlight information equipment furniture news`)

// isInvariant includes compounds, such as "jellyfish" and "zooplankton".
func isInvariant(noun string) bool {
	return invariant[noun] || hasSuffix(noun, "fish", "plankton", "craft")
}

// Plural returns the plural of a noun phrase. One that is plural already stays as it is.
func (t Table) Plural(noun string) string {
	if plural := t.irregular[noun].Plural; plural != "" {
		return plural
	}
	before, head, after := splitHead(noun)
	return before + t.pluralWord(head) + after
}

func (t Table) pluralWord(noun string) string {
	if plural := t.irregular[noun].Plural; plural != "" {
		return plural
	}
	if plural, ok := text.IrregularPlural(noun); ok {
		return plural
	}
	switch {
	case isInvariant(noun), isPluralWord(noun):
		return noun
	case hasSuffix(noun, "sis"):
		return strings.TrimSuffix(noun, "is") + "es"
	case hasSuffix(noun, "wolf", "shelf"):
		return strings.TrimSuffix(noun, "f") + "ves"
	}
	return addS(noun)
}

var (
	// singularsInS look like plurals.
	singularsInS = text.WordSet(`species series means news atlas canvas bias alias pancreas chaos cosmos asbestos
		physics mathematics texas kansas arkansas dallas massachusetts mars wales athens thames`)
	// otherPlurals do not look like plurals.
	otherPlurals = text.WordSet("cattle police emus gnus menus caribous bayous kiwis okapis skis taxis")
)

// IsPlural reports whether a noun phrase takes a plural verb. One that may be either, such as "fish", does not.
func IsPlural(noun string) bool {
	noun = strings.ToLower(strings.TrimSpace(noun))
	before, head, _ := splitHead(noun)
	return strings.Contains(before, " and ") || isPluralWord(head)
}

func isPluralWord(noun string) bool {
	if text.IsIrregularPlural(noun) || otherPlurals[noun] {
		return true
	}
	if _, isSingular := text.IrregularPlural(noun); isSingular || singularsInS[noun] {
		return false
	}
	return len(noun) > 2 && hasSuffix(noun, "s") && !hasSuffix(noun, "ss", "us", "is", "'s")
}

// Article returns "a" or "an", as the sound that begins a phrase calls for.
func Article(phrase string) string {
	word, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(phrase)), " ")
	word, _, _ = strings.Cut(word, "-")
	if beginsWithVowelSound(word) {
		return "an"
	}
	return "a"
}

func beginsWithVowelSound(word string) bool {
	switch {
	case word == "":
		return false
	case word[0] >= '0' && word[0] <= '9':
		return word[0] == '8' || word == "11" || word == "18"
	case len(word) == 1 || word[1] >= '0' && word[1] <= '9':
		return strings.Contains("aefhilmnorsx", word[:1]) // a letter is read by its name
	case hasPrefix(word, "hour", "honest", "honor", "honour", "heir", "unin", "unim", "unid"):
		return true
	case word == "one", word == "once", hasPrefix(word, "eu", "ewe", "uni", "unanim"):
		return false
	case word[0] == 'u' && len(word) > 2 && !hasPrefix(word, "un", "up"):
		return !isVowel(word, 2) // "urchin", but "user"
	}
	return isVowel(word, 0)
}
