package text

import (
	"slices"
	"strings"
	"sync"
)

// Names finds names in running text. Each name has an owner, which is any number that the caller chooses.
type Names struct {
	fuzzy bool
	stop  map[string]bool
	// heads may be left off the end of a name.
	heads map[string]bool

	// The index for fuzzy search. A word's id is its place in words and in postings.
	words    []spelling
	ids      map[string]int
	postings [][]posting
	phrases  []phrase
	// indexed counts the words in phrases. Once they are too many to search, the index is crowded.
	indexed int
	crowded bool

	// whole has the owners of each name by all its words, and longest is the most words in a name.
	whole   map[string][]int
	longest int
	// vocabulary has the words of whole. It is made when first needed, which is after the last Add.
	vocabulary func() map[string]bool
}

const maxIndexed = 200_000

// phrase is a name, as the ids of its words.
type phrase struct {
	words []int
	owner int
	hasOf bool
}

// posting is a place where a word occurs: in which phrase, and where in it.
type posting struct{ phrase, position int }

// Match is a span of tokens that names an owner.
type Match struct {
	Start, End, Owner int
	// Score is 1 for the whole name, spelled right.
	Score float64
	// Partial is set if some of the name's words are missing.
	Partial bool
	// Doubtful is set if the tokens may well mean something else, so that only a guess may use the match: they are
	// another real word, a part of a compound, a name without its last word, or a slip that is as near to another name.
	Doubtful bool
}

const functionWords = "a an the of in on to and or for with by is are be from at as not no all it its " +
	"this that which what"

// NewNames returns an empty index. If fuzzy, it also finds plurals, parts of
// names and misspellings; stop words then name nothing by themselves.
func NewNames(fuzzy bool, stopWords []string) *Names {
	n := &Names{fuzzy: fuzzy, ids: map[string]int{}, stop: map[string]bool{}, whole: map[string][]int{}}
	for _, word := range Tokens(functionWords + " " + strings.Join(stopWords, " ")) {
		n.stop[Singular(word)] = true
	}
	n.heads = map[string]bool{}
	n.AddHeads(stopWords)
	n.vocabulary = sync.OnceValue(n.listWords)
	return n
}

// AddHeads gives general nouns that may be left off the end of a name, as "river" may be off "Hudson river".
// Stop words are such nouns already. Unlike them, these may still be names by themselves.
func (n *Names) AddHeads(nouns []string) {
	for _, word := range Tokens(strings.Join(nouns, " ")) {
		n.heads[Singular(word)] = !IsFunctionWord(word)
	}
}

// key is the spelling under which a token is indexed.
func (n *Names) key(token string) string {
	if n.fuzzy {
		return Singular(token)
	}
	return token
}

// Add makes name a way to refer to owner.
func (n *Names) Add(owner int, name string) {
	tokens := Tokens(name)
	n.add(owner, tokens)
	// A name of two words, of which the first is short, is often written as one.
	if n.fuzzy && len(tokens) == 2 && len(tokens[0]) < 6 {
		n.add(owner, []string{tokens[0] + tokens[1]})
	}
}

func (n *Names) add(owner int, tokens []string) {
	n.addWhole(owner, tokens)
	n.indexed += len(tokens)
	n.crowded = n.indexed > maxIndexed
	if !n.fuzzy || n.crowded {
		return
	}
	p := phrase{owner: owner, hasOf: slices.Contains(tokens, "of")}
	for position, token := range tokens {
		id, known := n.ids[n.key(token)]
		if !known {
			id = len(n.words)
			n.ids[n.key(token)] = id
			n.words = append(n.words, newSpelling(token))
			n.postings = append(n.postings, nil)
		}
		p.words = append(p.words, id)
		n.postings[id] = append(n.postings[id], posting{phrase: len(n.phrases), position: position})
	}
	n.phrases = append(n.phrases, p)
}

func (n *Names) addWhole(owner int, tokens []string) {
	var key []byte
	for _, token := range tokens {
		key = appendKey(key, n.key(token))
	}
	n.whole[string(key)] = append(n.whole[string(key)], owner)
	n.longest = max(n.longest, len(tokens))
}

// Find returns the matches in order of position. For each span it keeps only the owners that fit about
// as well as the best. Where so many words resemble so many names that weighing them all would be slow,
// it finds only whole names that are spelled right.
func (n *Names) Find(tokens []string) []Match {
	if n.fuzzy && !n.crowded {
		s := search{Names: n, tokens: tokens}
		if matches, ok := s.run(); ok {
			return matches
		}
	}
	return n.findWhole(tokens)
}

// maxMatches bounds what Find returns, and so the work of those who use it.
const maxMatches = 4096

// findWhole looks up each run of tokens as it stands. Each start gets an equal share of maxMatches.
func (n *Names) findWhole(tokens []string) []Match {
	var kept sieve
	for start := range tokens {
		share := max(maxMatches/len(tokens), 1)
		var found []Match
		var key []byte
		for end := start; end < min(len(tokens), start+n.longest); end++ {
			key = appendKey(key, n.key(tokens[end]))
			owners := n.whole[string(key)]
			for _, owner := range owners[:min(len(owners), share)] {
				found = append(found, Match{Start: start, End: end + 1, Owner: owner, Score: 1})
			}
		}
		kept.add(found[max(len(found)-share, 0):], false) // the longest names are last, and say most
	}
	return slices.DeleteFunc(kept.matches, func(m Match) bool { return n.fuzzy && !n.tells(tokens, m) })
}

func appendKey(key []byte, word string) []byte { return append(append(key, word...), ' ') }

// tells reports whether a match rests on more than stop words.
func (n *Names) tells(tokens []string, m Match) bool {
	words := tokens[m.Start:m.End]
	if len(words) == 1 && len(words[0]) == 1 && !m.Partial {
		return true // a label of one letter is a name even if it is "a"
	}
	return slices.ContainsFunc(words, func(word string) bool { return !n.stop[n.key(word)] })
}

// IsFunctionWord reports whether a token is an English word with little meaning of its own.
func IsFunctionWord(token string) bool {
	switch token {
	case "not", "no", "by":
		return false // these negate a sentence or turn it round
	}
	return strings.Contains(" "+functionWords+" ", " "+token+" ")
}
