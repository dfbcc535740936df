package text

import (
	"cmp"
	"slices"
	"strings"
)

// Names finds names in running text.
type Names struct {
	fuzzy    bool
	stop     map[string]bool
	words    []Word
	ids      map[string]int
	postings [][]posting
	phrases  []phrase
}

type phrase struct {
	words []int
	owner int
}

type posting struct{ phrase, position int }

// Match is a span of tokens that names an owner.
type Match struct {
	Start, End, Owner int
	// Score is 1 for the whole name, spelled right.
	Score   float64
	Partial bool
}

const functionWords = "a an the of in on to and or for with by is are be from at as not no all it its this that which what"

// NewNames returns an empty index. If fuzzy, it also finds plurals, parts of
// names and misspellings; stop words then name nothing by themselves.
func NewNames(fuzzy bool, stopWords []string) *Names {
	n := &Names{fuzzy: fuzzy, ids: map[string]int{}, stop: map[string]bool{}}
	for _, word := range Tokens(functionWords + " " + strings.Join(stopWords, " ")) {
		n.stop[Singular(word)] = true
	}
	return n
}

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
	if n.fuzzy && len(tokens) == 2 && len(tokens[0]) < 6 {
		n.add(owner, []string{tokens[0] + tokens[1]})
	}
}

func (n *Names) add(owner int, tokens []string) {
	p := phrase{owner: owner}
	for position, token := range tokens {
		id, ok := n.ids[n.key(token)]
		if !ok {
			id, n.ids[n.key(token)] = len(n.words), len(n.words)
			n.words, n.postings = append(n.words, Word{}), append(n.postings, nil)
			if n.fuzzy {
				n.words[id] = NewWord(token)
			}
		}
		if p.words = append(p.words, id); n.fuzzy || position == 0 {
			n.postings[id] = append(n.postings[id], posting{len(n.phrases), position})
		}
	}
	n.phrases = append(n.phrases, p)
}

// reading is a word of the index that some tokens may be.
type reading struct {
	word, tokens int
	similarity   float64
}

func (n *Names) readings(tokens []string, i int) (found []reading) {
	exact, known := n.ids[n.key(tokens[i])]
	if known {
		found = append(found, reading{exact, 1, 1})
	}
	if !n.fuzzy || n.stop[n.key(tokens[i])] {
		return found
	}
	if i+1 < len(tokens) {
		if joined, ok := n.ids[n.key(tokens[i]+tokens[i+1])]; ok {
			found = append(found, reading{joined, 2, 0.95})
		}
	}
	word := NewWord(tokens[i])
	for id, other := range n.words {
		if known && id == exact {
			continue
		}
		similarity := word.Similarity(other)
		if similarity == 0 && !known && min(word.letters, other.letters) >= 5 &&
			(strings.HasSuffix(other.Singular, word.Singular) || strings.HasPrefix(other.Singular, word.Singular)) {
			similarity = 0.6
		}
		if similarity > 0 {
			found = append(found, reading{id, 1, similarity})
		}
	}
	return found
}

// Find returns the matches in order of position. For each span it keeps only
// the owners that fit about as well as the best.
func (n *Names) Find(tokens []string) (matches []Match) {
	readings := make([][]reading, len(tokens))
	for i := range tokens {
		readings[i] = n.readings(tokens, i)
	}
	for start := range tokens {
		for _, first := range readings[start] {
			for _, at := range n.postings[first.word] {
				if m, ok := n.extend(tokens, readings, start, at); ok {
					matches = append(matches, m)
				}
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int {
		return cmp.Or(a.Start-b.Start, b.End-a.End, cmp.Compare(b.Score, a.Score), a.Owner-b.Owner)
	})
	var kept []Match
	for _, m := range matches {
		if !slices.ContainsFunc(kept, func(k Match) bool {
			return k.Start <= m.Start && k.End >= m.End && (k.Owner == m.Owner && k.Score >= m.Score || n.fuzzy && k.Score > m.Score+0.12)
		}) {
			kept = append(kept, m)
		}
	}
	return kept
}

func (n *Names) extend(tokens []string, readings [][]reading, start int, at posting) (Match, bool) {
	p := n.phrases[at.phrase]
	end, position, total, telling := start, at.position, 0.0, false
	for ; end < len(tokens) && position < len(p.words); position++ {
		i := slices.IndexFunc(readings[end], func(r reading) bool { return r.word == p.words[position] })
		if i < 0 {
			break
		}
		telling = telling || !n.stop[n.key(tokens[end])]
		total, end = total+readings[end][i].similarity, end+readings[end][i].tokens
	}
	matched := position - at.position
	m := Match{Start: start, End: end, Owner: p.owner, Score: total / float64(matched), Partial: matched < len(p.words)}
	if !n.fuzzy {
		return m, !m.Partial
	}
	if m.Partial {
		share := 0.6 + 0.2*float64(matched)/float64(len(p.words))
		if position == len(p.words) {
			share += 0.1 // the last word of a name says what the thing is
		}
		m.Score *= share
	}
	// A label of one letter is a name even if it is "a".
	return m, m.Score > 0.45 && (telling || len(p.words) == 1 && len(tokens[start]) == 1)
}

// IsFunctionWord reports whether a token is an English word with little meaning of its own.
func IsFunctionWord(token string) bool {
	return token != "not" && token != "no" && token != "by" && strings.Contains(" "+functionWords+" ", " "+token+" ")
}
