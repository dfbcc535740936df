package answer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// direction is the way that a link runs, as the text is read.
type direction uint8

const (
	forward direction = iota
	backward
	bothWays
	// unstated is that of words such as "eats", which run one way or the other as the domain has it.
	unstated
)

const (
	leftHeads  = "<←⇐⟵⟸⬅⇦↔⇔⟷⇄"
	dashes     = "-–—"
	rightHeads = ">→⇒⟶⟹➔➜➝➞➡⇨↔⇔⟷⇄"
)

var arrows = regexp.MustCompile(
	`<[-=–—]+>|[-=–—]*[` + rightHeads + `]+|[` + leftHeads + `]+[-=–—]*`)

func directionOf(arrow string) direction {
	left := strings.ContainsAny(arrow, leftHeads)
	right := strings.ContainsAny(arrow, rightHeads)
	switch {
	case left && right:
		return bothWays
	case left:
		return backward
	}
	return forward
}

// binding says how tightly a joint holds its two sides together.
type binding uint8

const (
	bySemicolon binding = iota
	byComma
	byAnd
	// byLink is an arrow, a dash, or words such as "to".
	byLink
)

// joint is what stands between two things that an option names.
type joint struct {
	binding   binding
	direction direction
	isArrow   bool
	// words are those of a link that no sign makes.
	words []string
}

var (
	// backwardWords put what follows them first.
	backwardWords = text.WordSet("from after")
	// forwardWords are those besides "to" that keep the order of the text.
	forwardWords = text.WordSet("into onto toward towards through via before")
	// fillers tell nothing about how two things are joined.
	fillers = text.WordSet("the a an its their then finally")
)

// telling returns the tokens that are not fillers.
func telling(tokens []string) []string {
	return slices.DeleteFunc(slices.Clone(tokens), func(word string) bool { return fillers[word] })
}

// jointBetween reads the tokens from start up to end, and the gaps around them.
func (p passage) jointBetween(start, end int) joint {
	marks := strings.Join(p.Gaps[start:end+1], " ")
	words := telling(p.Tokens[start:end])
	arrow := arrows.FindString(marks)
	switch {
	case arrow != "":
		return joint{binding: byLink, direction: directionOf(arrow), isArrow: true}
	case strings.Contains(marks, ";"):
		return joint{binding: bySemicolon}
	case slices.Contains(words, "to") && !slices.Contains(words, "and"):
		return joint{binding: byLink, words: words}
	case slices.Contains(p.Tokens[start:end], "then"):
		return joint{binding: byComma}
	case slices.Contains(words, "and") || strings.Contains(marks, "&"):
		return joint{binding: byAnd}
	case strings.Contains(marks, ","):
		return joint{binding: byComma}
	case slices.ContainsFunc(words, func(word string) bool { return backwardWords[word] }):
		return joint{binding: byLink, direction: backward, words: words}
	case slices.ContainsFunc(words, func(word string) bool { return forwardWords[word] }):
	case len(words) > 0 && !strings.ContainsAny(marks, dashes):
		return joint{binding: byLink, direction: unstated, words: words}
	}
	return joint{binding: byLink, words: words}
}

// joints returns the joint after each mention but the last.
func (p passage) joints(mentions []mention) []joint {
	var joints []joint
	for i := 1; i < len(mentions); i++ {
		joints = append(joints, p.jointBetween(mentions[i-1].end, mentions[i].start))
	}
	return joints
}
