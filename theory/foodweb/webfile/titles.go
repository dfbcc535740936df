package webfile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/importer"
)

// title is a line above the first link or the header. It is judged once the organisms are known.
type title struct {
	line int
	text string
	// likeRow is set if it fills a table's columns as a link would.
	likeRow bool
	// typed is set above typed lines, where any sentence may be a link.
	typed      bool
	underlined bool
}

var (
	// documentWords call the file what it is, and placeWords only say where it is from.
	documentWords = wordSet(`web foodweb chain ecosystem network diagram figure fig table matrix list link data dataset
		title author date site source note version report export exported survey study diet relationship interaction
		community habitat homework worksheet class row column`)
	placeWords = wordSet(`forest wood woodland meadow field pond lake river stream sea ocean reef marsh bay desert
		tundra prairie grassland savanna garden park island estuary shore bed farm valley creek rainforest jungle swamp
		wetland plain mountain coast lagoon pool tidepool hedgerow backyard soil arctic antarctic antarctica savannah
		taiga steppe moor bog cave dune beach gulf reserve zone`)
	prepositions = wordSet("of in around at near under")

	question  = lazily(`(?i)\b(who|what)\s+(eats|(is|gets)\s+eaten\s+by)\b|^what\s.*\seats?\W*$`)
	shortPair = lazily(`^(\S+( \S+)? ?[-–—,;:/] ?\p{Ll}\S*( \S+)?|\pL+([,;\t]| [-–—] )\pL+)$`)
)

// withoutLegend removes "prey -> predator", which explains arrows and is no link.
func withoutLegend(line string) string {
	return usualLegend().ReplaceAllString(strings.ToLower(line), "")
}

// statesLink reports whether a line has an arrow or a verb, other than in a legend or in "who eats whom".
func statesLink(line string) bool {
	if len(line) > longestName {
		return true
	}
	if len(strings.Fields(line)) > 2 && question().MatchString(line) {
		line = question().ReplaceAllString(line, "")
	}
	if rowsEat().MatchString(line) {
		return false
	}
	if usualLegend().MatchString(strings.ToLower(line)) {
		rest := withoutLegend(line)
		if strings.TrimFunc(rest, isFiller) == "" || strings.ContainsAny(rest, "(:") {
			line = rest
		}
	}
	return hasRelation(line)
}

// skipTitles notes the titles, and refuses any that may be a faulty link.
func (b *builder) skipTitles(titles []title) error {
	if len(titles) == 0 {
		return nil
	}
	names := vocabulary{}
	for _, name := range b.web.Names {
		if hasLetter(name) && len(name) > 1 {
			names[strings.Join(importer.Singulars(importer.Tokens(name)), " ")] = true
		}
	}
	for _, t := range titles {
		if t.mayBeLink(names) || !t.showsItself() {
			return b.errorf(t.line, "cannot tell whether %s is a title or a link; put # before a title, "+
				"put a table's links below its header, and otherwise %s", quote(t.text), forms)
		}
		b.remark("Skipped as a title", quote(t.text))
	}
	return nil
}

func (t title) mayBeLink(names vocabulary) bool {
	if statesLink(t.text) {
		return true
	}
	words := importer.Singulars(importer.Tokens(t.text))
	named, first, others := findNames(words, names)
	hasPointer := strings.ContainsFunc(withoutLegend(t.text), isPointer)
	switch {
	case documentWords.hasAny(others):
		return named > 1 && (t.likeRow || hasPointer) || named > 0 && hasPointer
	case named > 1 || hasPointer:
		return true
	case named == 1 && (t.likeRow || shortPair().MatchString(t.text)):
		return true
	case named == 1:
		// "Kelp forest" and "Life in an oak" are titles, and "vole feeds fox" is not.
		endsInPlace := len(others) > 0 && placeWords[words[len(words)-1]]
		return len(others) > 0 && !endsInPlace && !prepositions.hasAny(words[:first])
	case placeWords.hasAny(words):
		return false
	default:
		isDated := strings.ContainsFunc(t.text, unicode.IsDigit)
		return t.likeRow || !isDated && (shortPair().MatchString(t.text) || isClause(t.text))
	}
}

// isClause recognises "fox likes hare" and "hare to fox", which have a verb that is not known.
func isClause(line string) bool {
	words := strings.Fields(line)
	for i := 1; i+1 < len(words); i++ {
		word := words[i]
		next := strings.ToLower(words[i+1])
		endsLikeVerb := importer.Singular(word) != word && word == strings.ToLower(word) &&
			!strings.ContainsAny(word, "'’")
		if endsLikeVerb && next != "and" && !prepositions[next] {
			return true
		}
		if word == "to" && len(words) <= 5 && roleOf(importer.Singular(next)) == noRole {
			return true
		}
	}
	return false
}

// isPointer reports whether r may have been meant as an arrow.
func isPointer(r rune) bool {
	isArrow := r >= '←' && r <= '⇿' || r >= '➔' && r <= '➾'
	return isArrow || strings.ContainsRune("<>»►▶", r)
}

// findNames counts the names among words. It also returns where the first starts, and the words outside them.
func findNames(words []string, names vocabulary) (count, first int, others []string) {
	const mostWords = 6
	var found []string
	for i := 0; i < len(words); {
		length := min(mostWords, len(words)-i)
		for length > 0 && !names[strings.Join(words[i:i+length], " ")] {
			length--
		}
		if length == 0 {
			others = append(others, words[i])
			i++
			continue
		}
		if len(found) == 0 {
			first = i
		}
		found = append(found, strings.Join(words[i:i+length], " "))
		i += length
	}
	slices.Sort(found)
	return len(slices.Compact(found)), first, others
}
