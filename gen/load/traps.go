package load

// This file reports what YAML would silently take out of an expression.

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/runtime/logic"
)

// harmlessTags only restate what a value is.
var harmlessTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!seq", "!!map", "!!merge"}

const tagMessage = `YAML reads %q as a tag, and drops it; write "not" to negate, or quote this if it is text`

// property matches a tag or an anchor, and the space after it.
var property = regexp.MustCompile(`^(![^\s]*|&[\w-]+)\s*`)

// blank matches the rest of a line that has at most a comment.
var blank = regexp.MustCompile(`^\s*(#.*)?$`)

// skipProperties returns where the node y at start has its own text, after any anchor and tag.
// It reads the source, because the parser leaves no trace of a bare "!".
func (e *expander) skipProperties(y *yaml.Node, start diag.Pos) diag.Pos {
	at := start
	for {
		found := property.FindStringSubmatch(at.Rest())
		if found == nil {
			return at
		}
		if found[1][0] == '!' && !slices.Contains(harmlessTags, found[1]) {
			e.diags.Errorf(at, tagMessage, found[1])
			e.tagged = true
		}
		at.Column += utf8.RuneCountInString(found[0])
		// The text may begin on a later line.
		for y.Value != "" && blank.MatchString(at.Rest()) && at.Line < len(at.File.Lines) {
			at.Line++
			at = atOffset(at, len(at.Source())-len(strings.TrimLeft(at.Source(), " \t")))
		}
	}
}

// code reads an expression or a body.
func (l *loader) code(n *node) Text {
	if n != nil && n.kind == yaml.ScalarNode {
		l.checkAnchor(n)
		l.checkTrailingComment(n)
		l.checkFoldedComments(n)
	}
	return l.text(n)
}

// neededCode is code for a key that makes no sense without a value.
func (l *loader) neededCode(m member) Text {
	if absent(m.value) {
		return l.needed(m)
	}
	return l.code(m.value)
}

// prose reads text such as a question.
func (l *loader) prose(n *node) Text {
	l.checkHashes(n)
	return l.text(n)
}

// checkAnchor reports an anchor that no alias uses, which may have been meant as part of the expression.
func (l *loader) checkAnchor(n *node) {
	anchor := n.idleAnchor
	if !anchor.Given() {
		return
	}
	if n.Value == "" {
		l.diags.Errorf(anchor.Pos, `YAML reads "&%s" as an anchor, which leaves no expression`, anchor.Value)
		return
	}
	l.diags.Warnf(anchor.Pos, `YAML reads "&%s" as an anchor, not as part of the expression, `+
		"and no alias uses it; remove it", anchor.Value)
}

// trailingComment returns the comment that ends an unquoted scalar, with the space before it, and its place.
func trailingComment(n *node) (string, diag.Pos) {
	if n.kind != yaml.ScalarNode || n.Value == "" || n.block || n.quoted {
		return "", n.Pos
	}
	lines := strings.Count(n.Value, "\n") + 1
	end := n.At(lines+1, 1)
	rest := end.Rest()
	comment := strings.TrimLeft(rest, " \t")
	if !strings.HasPrefix(comment, "#") {
		return "", n.Pos
	}
	end.Column += len(rest) - len(comment)
	return rest, end
}

// checkTrailingComment reports a # that YAML takes for a comment although it is within a string.
func (l *loader) checkTrailingComment(n *node) {
	comment, at := trailingComment(n)
	if comment == "" {
		return
	}
	_, cutErr := logic.ParseExpression(n.Value)
	_, wholeErr := logic.ParseExpression(n.Value + comment)
	if cutErr != nil && wholeErr == nil {
		l.diags.Errorf(at, `YAML reads " #" as the start of a comment; quote the expression, or use a | block`)
		n.Value += comment // so that the checker does not report the cut as well
		return
	}
	l.checkHashes(n)
}

// tightComment is a comment that looks like part of the text before it, as in "room #3".
var tightComment = regexp.MustCompile(`^ #[^\s#]`)

// checkHashes warns of a comment that may have been meant as text, in n or any of its items.
func (l *loader) checkHashes(n *node) {
	if n == nil {
		return
	}
	comment, at := trailingComment(n)
	if tightComment.MatchString(comment) {
		l.diags.Warnf(at, `YAML drops the rest of this line; quote the value to keep it, or write "# " for a comment`)
	}
	for _, item := range n.items {
		l.checkHashes(item)
	}
}

// checkFoldedComments reports a comment that swallows code, because YAML has joined the next line to it.
func (l *loader) checkFoldedComments(n *node) {
	for i, line := range strings.Split(n.Value, "\n") {
		offset := logic.CommentStart(line)
		if offset < 0 {
			continue
		}
		// The comment is on one line of the value, but its ends may be on different lines of the file.
		before := utf8.RuneCountInString(line[:offset])
		length := utf8.RuneCountInString(strings.TrimSpace(line[offset:]))
		first := n.At(i+1, before+1)
		last := n.At(i+1, before+length)
		for next := first; next.Line < last.Line; {
			next.Line++
			swallowed := strings.Trim(next.Source(), " \t")
			if swallowed != "" && swallowed[0] != '#' {
				l.diags.Errorf(first, "YAML joins line %d to this comment; put the code in a | block", next.Line)
				return
			}
		}
	}
}
