package text

import "strings"

// Things are often labelled with letters, and two letters are English words too.

var (
	// neverAfterArticle holds words that cannot begin a noun phrase.
	neverAfterArticle = WordSet(`and or nor but then than to of in on at by for from with into as if because when
		is are was were be been has have had do does did will would can could may might must shall should
		won't wouldn't can't cannot doesn't isn't not only also too alone both the a an that which who`)
	// singularsInS look like plurals or verbs, yet take the article.
	singularsInS = WordSet("series means lens")
	// beforeOpenArticle holds words after which a question may break off, as in "the cup is a".
	beforeOpenArticle = WordSet("is are was be as called considered become becomes")
	// beforeSubject holds words that open a question about a third party.
	beforeSubject = WordSet("does did will would")

	// auxiliaries may come between "I" and its verb.
	auxiliaries = WordSet("will would can could should must also really just")
	// speakerVerbs holds what people say of themselves.
	speakerVerbs = WordSet(`am do don't have haven't cannot can't think thought know believe guess suppose wonder mean
		want need like say see tell choose pick remove removed take took add added put`)
	// beforeSpeaker holds words that open a question about the speaker.
	beforeSpeaker = WordSet("am do may shall should")
)

// IsPlainWord reports whether token i is the article "a" or the pronoun "I", and so no label.
func (p Passage) IsPlainWord(i int) bool {
	switch p.Tokens[i] {
	case "a":
		return p.isArticle(i)
	case "i":
		return p.isPronoun(i)
	}
	return false
}

// isArticle reports whether the "a" at i is the article.
func (p Passage) isArticle(i int) bool {
	if !p.runsOn(i) {
		return p.breaksOff(i)
	}
	if p.isLetter(i + 1) {
		return p.introducesLetter(i)
	}
	if !p.beginsNounPhrase(i + 1) {
		return false
	}
	// "What does A eat" would have no verb if its last word were a noun.
	if beforeSubject[p.Token(i-1)] && i+2 == len(p.Tokens) {
		return false
	}
	// A capital means nothing at the start of a sentence, or where the next word has one too.
	standsOut := p.capital[i] && p.runsOn(i-1) && !p.capital[i+1]
	return !standsOut
}

func (p Passage) isLetter(i int) bool {
	word := p.Token(i)
	return len(word) == 1 && word[0] >= 'a'
}

// introducesLetter tells the article in "what eats a C" from the label in "A B C".
func (p Passage) introducesLetter(i int) bool {
	if p.capital[i] != p.capital[i+1] {
		return p.capital[i+1]
	}
	inRunOfLetters := p.isLetter(i-1) || p.runsOn(i+1) && p.isLetter(i+2)
	return p.runsOn(i-1) && !inRunOfLetters
}

// breaksOff reports whether an "a" with no word after it leaves its noun for the answer to supply.
func (p Passage) breaksOff(i int) bool {
	afterCopula := beforeOpenArticle[p.Token(i-1)]
	beforeBlank := strings.Contains(p.Gaps[i+1], "_") || strings.Contains(p.Gaps[i+1], "...")
	if p.capital[i] {
		return afterCopula && beforeBlank
	}
	eitherArticle := p.Token(i+1) == "an" || p.Gaps[i+1] == "(" && p.Token(i+1) == "n"
	return afterCopula || beforeBlank || eitherArticle || p.hasCapitalLabel()
}

// hasCapitalLabel reports whether the writer gives letters that are labels a capital.
func (p Passage) hasCapitalLabel() bool {
	for i, token := range p.Tokens {
		if len(token) == 1 && p.capital[i] && !strings.Contains("ai", token) {
			return true
		}
	}
	return false
}

// beginsNounPhrase reports whether token i could follow the article.
func (p Passage) beginsNounPhrase(i int) bool {
	word := p.Tokens[i]
	isInflected := Singular(word) != word && !singularsInS[word]
	// "A died" has a verb, but "a dried leaf" and "a seed" have none.
	isPast := len(word) > 3 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed")
	endsPhrase := !p.runsOn(i) || neverAfterArticle[p.Token(i+1)]
	switch {
	case neverAfterArticle[word], isInflected:
		return false
	case isPast:
		return !endsPhrase
	}
	return true
}

// isPronoun reports whether the "i" at i is the speaker.
func (p Passage) isPronoun(i int) bool {
	if !p.runsOn(i) {
		return false
	}
	verb := i + 1
	for auxiliaries[p.Token(verb)] {
		verb++
	}
	// I is a label in "what will I have to eat".
	if beforeSubject[p.Token(i-1)] {
		return false
	}
	// So it is in "I will have less".
	if p.Token(i+1) == "will" || p.Token(i+1) == "would" && p.Token(verb) == "have" {
		return false
	}
	return speakerVerbs[p.Token(verb)] || beforeSpeaker[p.Token(i-1)] && !neverAfterArticle[p.Token(i+1)]
}
