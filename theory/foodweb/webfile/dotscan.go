package webfile

import (
	"errors"
	"strings"

	"github.com/p3-lang/p3/runtime/limit"
)

// Gonum's parser builds a whole tree with no limits and no line numbers, and lacks Graphviz's lists such as
// "a -> b, c". One pass over the tokens beforehand makes up for all three.

// dotScanner splits DOT into tokens.
type dotScanner struct {
	rest string
	line int
	// onComment, if set, is told of each comment.
	onComment func(line int, comment string)
}

// dotToken is empty at the end of the file.
type dotToken struct {
	text string
	line int
}

func (t dotToken) isEdge() bool { return t.text == "->" || t.text == "--" }

func (t dotToken) isID() bool {
	return t.text != "" && !t.isEdge() && !strings.Contains("{}[];,=:", t.text)
}

func (s *dotScanner) take(length int) string {
	taken := s.rest[:length]
	s.rest = s.rest[length:]
	s.line += strings.Count(taken, "\n")
	return taken
}

// lengthThrough measures s up to the end of the first closer, or all of it.
func lengthThrough(s, closer string) int {
	before, _, found := strings.Cut(s, closer)
	if !found {
		return len(s)
	}
	return len(before) + len(closer)
}

func (s *dotScanner) skipComments() {
	for {
		s.take(len(s.rest) - len(strings.TrimLeft(s.rest, " \t\r\n\u00a0")))
		var closer string
		switch {
		case strings.HasPrefix(s.rest, "//") || strings.HasPrefix(s.rest, "#"):
			closer = "\n"
		case strings.HasPrefix(s.rest, "/*") && strings.Contains(s.rest[2:], "*/"):
			closer = "*/"
		default:
			return
		}
		line := s.line
		comment := s.take(1 + lengthThrough(s.rest[1:], closer))
		if s.onComment != nil {
			s.onComment(line, comment)
		}
	}
}

func (s *dotScanner) next() dotToken {
	s.skipComments()
	line := s.line
	return dotToken{text: s.take(dotTokenLength(s.rest)), line: line}
}

func dotTokenLength(s string) int {
	switch {
	case s == "":
		return 0
	case strings.HasPrefix(s, "->") || strings.HasPrefix(s, "--"):
		return 2
	case strings.IndexByte("{}[];,=:", s[0]) >= 0:
		return 1
	case s[0] == '"':
		return quotedLength(s)
	case s[0] == '<':
		return htmlLength(s)
	}
	end := strings.IndexAny(s[1:], " \t\r\n{}[];,=:\"<-/#")
	if end < 0 {
		return len(s)
	}
	return end + 1
}

func quotedLength(s string) int {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(s)
}

func htmlLength(s string) int {
	depth := 0
	for i := range len(s) {
		switch s[i] {
		case '<':
			depth++
		case '>':
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
	return len(s)
}

func isDOT(content string) bool {
	s := dotScanner{rest: content}
	keyword := strings.ToLower(s.next().text)
	if keyword == "strict" {
		keyword = strings.ToLower(s.next().text)
	}
	if keyword != "graph" && keyword != "digraph" {
		return false
	}
	first := s.next().text
	second := s.next().text
	return first == "{" || second == "{" || keyword == "digraph" && strings.Contains(content, "{")
}

// scanDOT returns the tokens, unless there are too many or they nest too deeply.
func (d *drawing) scanDOT(content string) ([]dotToken, error) {
	s := dotScanner{rest: content, line: 1, onComment: d.caption}
	var tokens []dotToken
	depth := 0
	edges := 0
	for t := s.next(); t.text != ""; t = s.next() {
		switch {
		case t.text == "{":
			depth++
		case t.text == "}":
			depth--
		case t.isEdge():
			edges++
		case t.text[0] == '"' && (len(t.text) == 1 || !strings.HasSuffix(t.text, `"`)):
			return nil, d.at(t.line, errOpenQuote)
		case t.text[0] != '"' && t.text[0] != '<' && splitsInTwo(t.text):
			return nil, d.errorf(t.line, "%s is read by Graphviz as two names; put it in double quotes", quote(t.text))
		}
		tokens = append(tokens, t)
		err := errors.Join(
			limit.Nesting.Check(depth),
			limit.Links.Check(edges),
			checkSize("the graph", len(tokens), tokensPerLink),
			d.ctx.Err(),
		)
		if err != nil {
			return nil, d.at(t.line, err)
		}
	}
	return tokens, nil
}

// splitsInTwo recognises bare words such as 2nd and sp.1.
func splitsInTwo(word string) bool {
	return hasLetter(word) && (word[0] >= '0' && word[0] <= '9' || strings.Contains(word, "."))
}

func continuesList(tokens []dotToken) bool {
	return len(tokens) > 1 && tokens[0].text == "," && tokens[1].isID()
}

// rewriteDOT writes tokens on their own lines, with each list of nodes as a subgraph.
func rewriteDOT(tokens []dotToken) string {
	var out strings.Builder
	line := 1
	write := func(t dotToken) {
		for ; line < t.line; line++ {
			out.WriteByte('\n')
		}
		out.WriteString(t.text)
		out.WriteByte(' ')
		line += strings.Count(t.text, "\n")
	}
	inAttributes := false
	for i := 0; i < len(tokens); {
		inAttributes = tokens[i].text == "[" || inAttributes && tokens[i].text != "]"
		end := i + 1
		for !inAttributes && tokens[i].isID() && continuesList(tokens[end:]) {
			end += 2
		}
		afterEdge := i > 0 && tokens[i-1].isEdge()
		beforeEdge := end < len(tokens) && tokens[end].isEdge()
		grouped := end > i+1 && (afterEdge || beforeEdge)
		if grouped {
			out.WriteString("{ ")
		}
		for ; i < end; i += 2 {
			write(tokens[i])
		}
		if grouped {
			out.WriteString("} ")
		}
		i = end
	}
	return out.String()
}
