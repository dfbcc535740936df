package webfile

import (
	"fmt"
	"slices"
	"strings"
)

const nameAdvice = "put a remark after #, or a name in double quotes"

var (
	// grammarWords show that more was typed than a name.
	grammarWords = wordSet(`not never no cannot nor neither either or but except unless if when while because
		might could would should do does did is are was were be been has have had used tends seems
		also too mostly mainly only often sometimes usually rarely seldom always occasionally probably possibly maybe
		perhaps generally typically primarily especially even just still then both all some many most any each every
		lots etc e.g eg i.e such as like likes love loves including plus others more everything anything something
		it its itself they them their themselves this these those that which who what whom we i you
		at in on to by for from with without during after before via`)
	// Before a verb these are grammar, but they may open a name such as "may fly".
	modals = wordSet("can may will must shall")
	// Any other full stop inside a name ends a sentence.
	abbreviations = wordSet("sp. spp. ssp. subsp. var. cf. aff. nr. gen. st. mt. misc. unid. indet. juv.")
	// nounsInLy are not adverbs.
	nounsInLy = []string{"fly", "lily", "jelly", "holly", "belly", "molly", "bully", "sally", "grizzly", "family",
		"trevally", "dolly", "filly", "coly"}
	// adverbEnding marks an adverb even before a noun, where "woolly" and "prickly" are part of the name.
	adverbEnding = lazily(`(ably|ibly|ally|ntly|edly|ously|ively|ingly|tely|likely|largely|fully)$`)
	// asides stand by themselves after a comma.
	asides = wordSet(`though although however anyway indeed instead otherwise again now today nowadays yes ok okay right
		true false sure unsure uncertain rare frequent occasional seen alive dead raw whole of_course`)
	// labelWords, with a number or a letter, label a line.
	labelWords = wordSet("chain web example figure fig diagram link step line question answer part level path")
	// countedParts follow a number in names such as "7 spot ladybird".
	countedParts = wordSet("spot spotted spined lined banded toed")
)

// parseName reads one name in a typed line. It returns "" for a placeholder.
func parseName(tokens []token) (string, error) {
	const mostWords = 7
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.text
	}
	written := strings.Join(words, " ")
	if slices.ContainsFunc(tokens, func(t token) bool { return t.kind == quotedToken }) {
		return parseQuotedName(tokens, written)
	}
	name := strings.Trim(strings.TrimRight(written, ".! "), "*_")
	lower := strings.ToLower(name)
	if placeholders[lower] && lower != "etc" {
		return "", nil
	}
	words = withoutArticle(strings.Fields(name))
	if len(words) > mostWords || !isPlainName(words) || isAside(words) || hasLabel(words) {
		return "", fmt.Errorf("%s is not just a name; %s", quote(written), nameAdvice)
	}
	return strings.Join(words, " "), nil
}

func parseQuotedName(tokens []token, written string) (string, error) {
	if len(tokens) > 1 && articles[strings.ToLower(tokens[0].text)] {
		tokens = tokens[1:]
	}
	if len(tokens) == 2 && tokens[1].text == "." {
		tokens = tokens[:1]
	}
	name := strings.TrimSpace(tokens[0].text)
	switch {
	case len(tokens) > 1:
		return "", fmt.Errorf("%s is not just a name; %s", quote(written), nameAdvice)
	case tokens[0].literal:
		return name, nil
	case len(splitList(name)) > 1:
		return "", fmt.Errorf("%s may be one name or several; remove the comma or the quotes", quote(name))
	case isPlaceholder(name):
		return "", nil
	default:
		return name, nil
	}
}

// isPlainName reports whether words can be a name, with no aside, adverb or stray mark among them.
func isPlainName(words []string) bool {
	for i, word := range words {
		word = strings.ToLower(word)
		last := i == len(words)-1
		isLetter := len(word) == 1 && (last || i > 0) // as in "species I"
		switch {
		case strings.ContainsAny(word, `()[]{}<>=:?!|/\*+%@~^↔⇄`), strings.TrimFunc(word, isFiller) == "":
			return false
		case strings.Contains(word, "--"), strings.ContainsAny(word, "–—"):
			return false
		case grammarWords[strings.TrimSuffix(word, ".")] && !isLetter, modals[word] && i > 0:
			return false
		case isNegation(word), last && isAdverb(word), isAdverb(word) && adverbEnding().MatchString(word):
			return false
		case strings.HasSuffix(word, ".") && len(word) > len("a.") && !abbreviations[word]:
			return false
		case !hasLetter(word) && strings.Contains(word, "."):
			return false
		}
	}
	return len(words) > 0
}

var bareNegations = wordSet("dont doesnt didnt cant wont isnt arent")

func isNegation(word string) bool {
	return strings.HasSuffix(word, "n't") || strings.HasSuffix(word, "n’t") || bareNegations[word]
}

func isAdverb(word string) bool {
	isEnding := func(noun string) bool { return strings.HasSuffix(word, noun) }
	return isEnding("ly") && !slices.ContainsFunc(nounsInLy, isEnding)
}

// isAside recognises what is typed where a name could be, such as "however" and "unconfirmed".
func isAside(words []string) bool {
	phrase := strings.ToLower(strings.Join(words, " "))
	isParticiple := len(phrase) > 5 && strings.HasSuffix(phrase, "ed") && !strings.HasSuffix(phrase, "eed")
	return asides[phrase] || len(words) == 1 && isParticiple
}

// hasLabel reports whether a label or a count has run into a name, as in "Food chain 1 grass" and "3 voles".
func hasLabel(words []string) bool {
	if len(words) < 2 {
		return false
	}
	plain := strings.Fields(strings.ToLower(strings.Join(words, " ")))
	if mentionsFoodChain(plain) || labelWords[plain[0]] && (len(plain[1]) == 1 || isInteger(plain[1])) {
		return true
	}
	for i, word := range plain[:len(plain)-1] {
		next := plain[i+1]
		if !isInteger(strings.TrimPrefix(word, "#")) || !hasLetter(next) || qualifiers[next] || countedParts[next] {
			continue
		}
		// A number does belong in "age 0 cod".
		if i == 0 || !qualifiers[strings.TrimSuffix(plain[i-1], ".")] {
			return true
		}
	}
	return false
}
