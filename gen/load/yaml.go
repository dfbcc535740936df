package load

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/runtime/limit"
)

// Text is a YAML scalar as it was written. It is never read as a boolean or a
// number unless the theory language says so. The zero Text is absent.
type Text struct {
	Value string
	Pos   diag.Pos
	block bool
}

// Given reports whether the scalar is in the file.
func (t Text) Given() bool { return t.Pos.File != nil }

// At finds a place within the scalar's value in the file. Every style of
// scalar keeps the visible characters in order, so they are matched one by one.
func (t Text) At(line, column int) diag.Pos {
	at := t.Pos
	if t.block {
		at.Line, at.Column = at.Line+1, 1
	}
	source, found := []rune(at.Source()), t.Pos
	if !t.block && at.Column <= len(source) && strings.ContainsRune(`"'`, source[at.Column-1]) {
		at.Column++
	}
	for l, text := range strings.Split(t.Value, "\n") {
		for c, r := range []rune(text) {
			if unicode.IsSpace(r) {
				continue
			}
			for ; at.Column > len(source) || source[at.Column-1] != r; at.Column++ {
				if at.Column > len(source) {
					if at.Line, at.Column = at.Line+1, 0; at.Line > len(at.File.Lines) {
						return t.Pos
					}
					source = []rune(at.Source())
				}
			}
			if l+1 > line || l+1 == line && c+1 >= column {
				return at
			}
			at.Column++
			found = at
		}
	}
	return found
}

// node is YAML with its aliases and merges expanded.
type node struct {
	Text
	kind    yaml.Kind
	null    bool
	items   []*node
	members []member
}

type member struct {
	key   Text
	value *node
}

type expander struct {
	file  *diag.File
	diags *diag.List
	nodes int
	over  bool
}

func parseYAML(file *diag.File, diags *diag.List) *node {
	start := diag.Pos{File: file, Line: 1, Column: 1}
	decoder := yaml.NewDecoder(bytes.NewReader([]byte(file.Text)))
	var first, second yaml.Node
	err := decoder.Decode(&first)
	if errors.Is(err, io.EOF) {
		diags.Errorf(start, "the file is empty")
		return nil
	} else if err == nil {
		err = decoder.Decode(&second)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		reportSyntax(file, err, diags)
		return nil
	}
	if len(second.Content) > 0 && second.Content[0].Tag != "!!null" {
		diags.Errorf(diag.Pos{File: file, Line: second.Line, Column: 1}, "a theory is one YAML document, and a second starts here")
	}
	e := expander{file: file, diags: diags}
	if root := e.expand(first.Content[0], 0); !e.over {
		return root
	}
	return nil
}

func (e *expander) expand(y *yaml.Node, depth int) *node {
	n := &node{kind: y.Kind, null: y.Tag == "!!null"}
	n.Text = Text{y.Value, diag.Pos{File: e.file, Line: y.Line, Column: y.Column}, y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0}
	e.nodes += 1 + len(y.Value)/64
	if err := errors.Join(limit.YAMLNodes.Check(e.nodes), limit.Nesting.Check(depth)); err != nil || e.over {
		if !e.over {
			e.diags.Errorf(n.Pos, "%v", err)
		}
		e.over = true
		return n
	}
	switch y.Kind {
	case yaml.AliasNode:
		return e.expand(y.Alias, depth+1)
	case yaml.SequenceNode:
		for _, item := range y.Content {
			n.items = append(n.items, e.expand(item, depth+1))
		}
	case yaml.MappingNode:
		e.mapping(n, y.Content, depth)
	}
	return n
}

func (e *expander) mapping(n *node, content []*yaml.Node, depth int) {
	var merged []member
	seen := map[string]Text{}
	for pair := range slices.Chunk(content, 2) {
		key, value := e.expand(pair[0], depth+1), e.expand(pair[1], depth+1)
		switch first, repeated := seen[key.Value]; {
		case e.over:
			return
		case pair[0].Tag == "!!merge":
			if value.kind == yaml.ScalarNode {
				e.diags.Errorf(value.Pos, "<< merges a mapping, or a list of them")
			}
			for _, source := range append(value.items, value) {
				merged = append(merged, source.members...)
			}
		case key.kind != yaml.ScalarNode:
			e.diags.Errorf(key.Pos, "YAML reads this as a key; quote this if it is an expression")
		case repeated:
			e.diags.Errorf(key.Pos, "repeated key %q; it is first given on line %d", key.Value, first.Pos.Line)
		default:
			seen[key.Value], n.members = key.Text, append(n.members, member{key.Text, value})
		}
	}
	var inherited []member
	for _, m := range merged {
		if _, overridden := seen[m.key.Value]; !overridden {
			seen[m.key.Value], inherited = m.key, append(inherited, m)
		}
	}
	n.members = append(inherited, n.members...)
}

var (
	yamlMessage = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	// The ways in which an unquoted expression trips YAML. The group is the text to quote.
	traps = []*regexp.Regexp{
		regexp.MustCompile(`^\s*(?:- )?[^\s:#]+: +([^\s"'{|>#][^#]*: )`),
		regexp.MustCompile(`\{[^"']*: +([^\s"'\[{,][^"',:{]*\[)`),
		regexp.MustCompile(`\{[^"']*: +([^\s"',{][^"',{]*lambda|lambda)`),
		regexp.MustCompile(`^\s*(?:- )?[^\s:#]+: +(\[.*\] *[^\s#,}]|"[^"]*" *[^\s#,}]|'[^']*' *[^\s#,}'])`),
	}
)

// reportSyntax places a YAML error. The parser names the line of the problem or
// of what encloses it, so the lines just after are searched for a known trap.
func reportSyntax(file *diag.File, err error, diags *diag.List) {
	found := yamlMessage.FindStringSubmatch(err.Error())
	at, message := diag.Pos{File: file, Line: 1, Column: 1}, err.Error()
	if found != nil {
		line, _ := strconv.Atoi(found[1]) // no line means the first
		at.Line, message = max(line, 1), message[len(found[0]):]
	}
	for near := at; near.Line <= min(at.Line+8, len(file.Lines)) && !strings.Contains(message, "character"); near.Line++ {
		for _, trap := range traps {
			if m := trap.FindStringSubmatchIndex(near.Source()); m != nil && !parses(near.Source()) {
				near.Column = len([]rune(near.Source()[:m[2]])) + 1
				diags.Errorf(near, "quote this, or put it in a | block: YAML reads part of it as its own syntax (%s)", message)
				return
			}
		}
	}
	if strings.HasPrefix(strings.TrimLeft(at.Source(), " "), "\t") {
		message = "indent with spaces, not tabs"
	}
	diags.Errorf(at, "invalid YAML: %s", message)
}

func parses(line string) bool { return yaml.Unmarshal([]byte(line), new(yaml.Node)) == nil }
