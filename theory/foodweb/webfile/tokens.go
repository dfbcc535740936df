package webfile

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/p3-lang/p3/runtime/importer"
)

type tokenKind int

const (
	wordToken tokenKind = iota
	quotedToken
	separatorToken
	arrowToken
	verbToken
)

// token is a piece of a typed line. Arrows and verbs have a sense.
type token struct {
	kind  tokenKind
	text  string
	sense sense
	// literal marks a quoted name that has an escape.
	literal bool
}

func (t token) isRelation() bool { return t.kind == arrowToken || t.kind == verbToken }

const (
	shafts      = "-=–—"
	rightArrows = "→⟶⇒⟹➔➜➝➞➡⇨"
	leftArrows  = "←⟵⇐⟸⬅⇦"
	quotes      = `"“”`
)

var errOpenQuote = errors.New("a quote is opened and not properly closed")

// tokenize splits a typed line into words, quoted names, separators, arrows and verbs.
func tokenize(line string) ([]token, error) {
	tokens := make([]token, 0, 8)
	for line != "" {
		r, size := utf8.DecodeRuneInString(line)
		arrow, length := arrowAt(line)
		switch {
		case arrow != unstated:
			size = length
			tokens = append(tokens, token{kind: arrowToken, sense: arrow})
		case r == ',' || r == ';' || r == '\t':
			tokens = append(tokens, token{kind: separatorToken, text: line[:size]})
		case unicode.IsSpace(r) || r == '\ufe0f':
		case strings.ContainsRune(quotes, r):
			quoted, length := scanQuoted(line[size:])
			if length == 0 {
				return nil, errOpenQuote
			}
			tokens = append(tokens, quoted)
			size += length
		default:
			size = wordLength(line)
			tokens = append(tokens, token{kind: wordToken, text: line[:size]})
		}
		line = line[size:]
	}
	return joinVerbs(tokens), nil
}

// arrowAt returns the arrow that s starts with, and its length. Without one, the length is that of any dashes.
func arrowAt(s string) (sense, int) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case r < utf8.RuneSelf && r != '<' && r != '-' && r != '=':
		return unstated, 0
	case strings.ContainsRune(rightArrows, r):
		return eatenBy, size
	case strings.ContainsRune(leftArrows, r):
		return eats, size
	}
	shaft := strings.TrimPrefix(s, "<")
	rest := strings.TrimLeft(shaft, shafts)
	length := len(s) - len(rest)
	left := r == '<'
	right := strings.HasPrefix(rest, ">")
	switch {
	case len(rest) == len(shaft):
		return unstated, 0
	case left && right:
		return unclear, length + 1
	case left:
		return eats, length
	case right:
		return eatenBy, length + 1
	default:
		return unstated, length
	}
}

func wordLength(s string) int {
	end := 0
	for end < len(s) {
		r, size := utf8.DecodeRuneInString(s[end:])
		arrow, dashes := arrowAt(s[end:])
		if arrow != unstated || unicode.IsSpace(r) || strings.ContainsRune(",;"+quotes, r) {
			break
		}
		end += max(size, dashes)
	}
	return end
}

// joinVerbs makes one token of each verb, and a separator of each "and".
func joinVerbs(tokens []token) []token {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		if t.kind != separatorToken && !t.literal {
			words[i] = importer.Singular(strings.ToLower(strings.TrimSuffix(t.text, ":")))
		}
	}
	joined := tokens[:0]
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		verb, length := verbAt(words[i:])
		if t.kind == quotedToken && !t.literal && i > 0 && tokens[i-1].kind == separatorToken {
			// A spreadsheet may quote the verb.
			verb = verbSense(wordsOf(t.text))
			length = 1
		}
		switch {
		case verb != unstated:
			t = token{kind: verbToken, sense: verb}
			i += length - 1
		case t.kind == wordToken && (words[i] == "and" || words[i] == "&"):
			t.kind = separatorToken
		}
		joined = append(joined, t)
	}
	return joined
}

// hasRelation reports whether text has an arrow or a verb of eating.
func hasRelation(s string) bool {
	s = strings.Join(strings.FieldsFunc(s[:min(len(s), longestName)], isQuote), " ")
	tokens, _ := tokenize(s) // only a quote can make it fail
	for _, t := range tokens {
		if t.isRelation() {
			return true
		}
	}
	return false
}

func isQuote(r rune) bool { return strings.ContainsRune(quotes, r) }
