package write

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// phrase is a noun phrase.
type phrase struct {
	text   string
	plural bool
	weight weight
	// definite says that it picks out the same things inside a negation as outside.
	definite bool
	// negative marks "no" and "neither". afterNot may have the same for use after "not": "anything" for "nothing".
	negative bool
	afterNot string
	// items are set if it is a list.
	items []string
}

// weight says how a phrase ends, and so which later words could be taken as part of it.
type weight int

const (
	endsInName weight = iota
	endsInNoun
	endsInClause
)

// name words an entity by its name.
func (s *speaker) name(name string) *phrase {
	name = strings.Join(strings.Fields(name), " ")
	p := &phrase{text: name, definite: true}
	switch proper := s.language.ProperNames; {
	case proper != nil && *proper:
		p.text = titled(name)
	case isLabel(name), proper == nil && capitalise(name) == name:
	default:
		p.plural = inflect.IsPlural(name)
		p.text = join(when(!hasDeterminer(name), "the"), name)
	}
	return p
}

// variedName may speak of a kind in the plural, or with no article.
func (s *speaker) variedName(name string, mayInflect bool) *phrase {
	p := s.name(name)
	if p.text != "the "+name || !s.sometimes(2) {
		return p
	}
	if plural := s.Plural(name); mayInflect && plural != name && !isMass(name) && s.sometimes(2) {
		return &phrase{text: s.pick(plural, "the "+plural), plural: true, definite: true}
	}
	p.text = s.pick(name, when(!p.plural && mayInflect, indefinite(name)))
	return p
}

// isLabel reports whether a name ends in a letter or a number, as "B" and "object 1" do.
func isLabel(name string) bool {
	last := name[strings.LastIndexByte(name, ' ')+1:]
	return utf8.RuneCountInString(last) <= 1 || strings.ContainsFunc(last, unicode.IsDigit)
}

var determiners = text.WordSet("the a an some other")

func hasDeterminer(name string) bool {
	first, _, _ := strings.Cut(name, " ")
	return determiners[strings.ToLower(first)]
}

var minorWords = text.WordSet("of the and upon on de la")

// titled capitalises a proper name that was stored in lower case.
func titled(name string) string {
	if name != strings.ToLower(name) {
		return name
	}
	words := strings.Fields(name)
	for i, word := range words {
		if i == 0 || !minorWords[word] {
			words[i] = capitalise(word)
		}
	}
	return strings.Join(words, " ")
}

var massNouns = text.WordSet(`prey carrion detritus vegetation wildlife livestock sunlight energy matter water grass
	furniture equipment information luggage money`)

func isMass(noun string) bool { return massNouns[noun[strings.LastIndexByte(noun, ' ')+1:]] }

// indefinite puts "a" or "an" before a noun that takes one.
func indefinite(noun string) string {
	if isMass(noun) || inflect.IsPlural(noun) {
		return noun
	}
	return inflect.Article(noun) + " " + noun
}

func possessive(owner *phrase) string {
	return owner.text + either(owner.plural && strings.HasSuffix(owner.text, "s"), "'", "'s")
}

var smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")

// numeral writes a count, in a word if it is small.
func (s *speaker) numeral(n float64) string {
	if n >= 0 && n < float64(len(smallNumbers)) && n == math.Trunc(n) && !s.sometimes(2) {
		return smallNumbers[int(n)]
	}
	return s.figures(n)
}

// figures writes a number exactly, with commas between the thousands of a long one.
func (s *speaker) figures(n float64) string {
	digits := strconv.FormatFloat(math.Abs(n), 'f', -1, 64)
	whole, _, _ := strings.Cut(digits, ".")
	if len(whole) > 4 && !s.sometimes(2) {
		for at := len(whole) - 3; at > 0; at -= 3 {
			digits = digits[:at] + "," + digits[at:]
		}
	}
	return when(n < 0, "-") + digits
}
