package answer

import (
	"strings"
	"unicode"
)

// Same reports whether two options say the same: they differ at most in case, spacing and
// plain punctuation. Arrows and signs count, so "a -> b" is not "a <- b", nor "< 3" "> 3".
func Same(a, b string) bool {
	return readPassage(a).key() == readPassage(b).key()
}

// Alike is Same for options i and j.
func (o *Options) Alike(i, j int) bool {
	return o.options[i].key == o.options[j].key
}

// key spells a passage with only its tokens and its signs.
func (p passage) key() string {
	if len(p.Tokens) == 0 {
		return p.Gaps[0]
	}
	var key strings.Builder
	for i, gap := range p.Gaps {
		key.WriteString(signsIn(gap))
		key.WriteString(" " + p.Token(i) + " ")
	}
	return key.String()
}

// signsIn keeps what has a meaning of its own in a gap, with one spelling for each way of arrow.
func signsIn(gap string) string {
	gap = arrows.ReplaceAllStringFunc(gap, func(arrow string) string {
		if arrow == "<=" || arrow == "<" || arrow == ">" {
			return arrow // perhaps a comparison
		}
		return arrowSigns[directionOf(arrow)]
	})
	return strings.Map(func(r rune) rune {
		if r == '%' || unicode.IsSymbol(r) && r != '`' {
			return r
		}
		return -1
	}, gap)
}

var arrowSigns = map[direction]string{forward: "→", backward: "←", bothWays: "↔"}
