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
}

var (
	// backwardWords put what follows them first.
	backwardWords = text.WordSet("from after")
	// forwardWords are those besides "to" that keep the order of the text.
	forwardWords = text.WordSet("into onto toward towards through via before")
	// fillers tell nothing about how two things are joined.
	fillers = text.WordSet("the a an then finally")
)

// jointBetween reads the tokens from start up to end, and the gaps around them.
func (p passage) jointBetween(start, end int) joint {
	marks := strings.Join(p.Gaps[start:end+1], " ")
	words := slices.DeleteFunc(slices.Clone(p.Tokens[start:end]), func(word string) bool { return fillers[word] })
	arrow := arrows.FindString(marks)
	switch {
	case arrow != "":
		return joint{binding: byLink, direction: directionOf(arrow), isArrow: true}
	case strings.Contains(marks, ";"):
		return joint{binding: bySemicolon}
	case slices.Contains(words, "to") && !slices.Contains(words, "and"):
		return joint{binding: byLink}
	case slices.Contains(p.Tokens[start:end], "then"):
		return joint{binding: byComma}
	case slices.Contains(words, "and") || strings.Contains(marks, "&"):
		return joint{binding: byAnd}
	case strings.Contains(marks, ","):
		return joint{binding: byComma}
	case slices.ContainsFunc(words, func(word string) bool { return backwardWords[word] }):
		return joint{binding: byLink, direction: backward}
	case slices.ContainsFunc(words, func(word string) bool { return forwardWords[word] }):
	case len(words) > 0 && !strings.ContainsAny(marks, dashes):
		return joint{binding: byLink, direction: unstated}
	}
	return joint{binding: byLink}
}

// joints returns the joint after each mention but the last.
func (p passage) joints(mentions []mention) []joint {
	var joints []joint
	for i := 1; i < len(mentions); i++ {
		joints = append(joints, p.jointBetween(mentions[i-1].end, mentions[i].start))
	}
	return joints
}
