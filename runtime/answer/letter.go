package answer

import (
	"strings"

	"github.com/p3-lang/p3/runtime/text"
)

// Things are often labelled with letters, and two letters are English words too.

var (
	// neverAfterArticle holds words that cannot begin a noun phrase.
	neverAfterArticle = wordSet(`and or nor but then than to of in on at by for from with into as if because when
		is are was were be been has have had do does did will would can could may might must shall should
		won't wouldn't can't cannot doesn't isn't not only also too alone both the a an that which who`)
	// singularsInS look like plurals or verbs, yet take the article.
	singularsInS = wordSet("series means lens")
	// beforeOpenArticle holds words after which a question may break off, as in "the cup is a".
	beforeOpenArticle = wordSet("is are was be as called considered become becomes")
	// beforeSubject holds words that open a question about a third party.
	beforeSubject = wordSet("does did will would")

	auxiliaries  = wordSet("will would can could should must also really just")
	speakerVerbs = wordSet(`am do don't have haven't cannot can't think thought know believe guess suppose wonder mean
		want need like say see tell choose pick remove removed take took add added put`)
	beforeSpeaker = wordSet("am do may shall should")
)

// isPlainWord reports whether token i is the article "a" or the pronoun "I", and so no label.
func (p passage) isPlainWord(i int) bool {
	switch p.tokens[i] {
	case "a":
		return p.isArticle(i)
	case "i":
		return p.isPronoun(i)
	}
	return false
}

func (p passage) isArticle(i int) bool {
	if !p.runsOn(i) {
		return p.breaksOff(i)
	}
	if !p.beginsNounPhrase(i + 1) {
		return false
	}
	// "What does A eat" would have no verb if its last word were a noun.
	if beforeSubject[p.token(i-1)] && i+2 == len(p.tokens) {
		return false
	}
	// A capital means nothing at the start of a sentence, or where the next word has one too.
	standsOut := p.capital[i] && p.runsOn(i-1) && !p.capital[i+1]
	return !standsOut
}

// breaksOff reports whether an "a" with no word after it leaves its noun for the answer to supply.
func (p passage) breaksOff(i int) bool {
	afterCopula := beforeOpenArticle[p.token(i-1)]
	beforeBlank := strings.Contains(p.gaps[i+1], "_") || strings.Contains(p.gaps[i+1], "...")
	if p.capital[i] {
		return afterCopula && beforeBlank
	}
	eitherArticle := p.token(i+1) == "an" || p.gaps[i+1] == "(" && p.token(i+1) == "n"
	return afterCopula || beforeBlank || eitherArticle || p.hasCapitalLabel()
}

// hasCapitalLabel reports whether the writer gives letters that are labels a capital.
func (p passage) hasCapitalLabel() bool {
	for i, token := range p.tokens {
		if len(token) == 1 && p.capital[i] && !strings.Contains("ai", token) {
			return true
		}
	}
	return false
}

// beginsNounPhrase reports whether token i could follow the article.
func (p passage) beginsNounPhrase(i int) bool {
	word := p.tokens[i]
	isLetter := len(word) == 1 && word[0] >= 'a'
	isInflected := text.Singular(word) != word && !singularsInS[word]
	// "A died" has a verb, but "a dried leaf" and "a seed" have none.
	isPast := len(word) > 3 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed")
	endsPhrase := !p.runsOn(i) || neverAfterArticle[p.token(i+1)]
	switch {
	case neverAfterArticle[word], isLetter, isInflected:
		return false
	case isPast:
		return !endsPhrase
	}
	return true
}

func (p passage) isPronoun(i int) bool {
	if !p.runsOn(i) {
		return false
	}
	verb := i + 1
	for auxiliaries[p.token(verb)] {
		verb++
	}
	// I is a label in "what will I have to eat".
	if beforeSubject[p.token(i-1)] {
		return false
	}
	// So it is in "I will have less".
	if p.token(i+1) == "will" || p.token(i+1) == "would" && p.token(verb) == "have" {
		return false
	}
	return speakerVerbs[p.token(verb)] || beforeSpeaker[p.token(i-1)] && !neverAfterArticle[p.token(i+1)]
}
