package load

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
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
	// block is set for | and >, and quoted for either kind of quote.
	block, quoted bool
}

// Given reports whether the scalar is in the file.
func (t Text) Given() bool { return t.Pos.File != nil }

// Quoted reports whether YAML took quotes from around the scalar.
func (t Text) Quoted() bool { return t.quoted }

// At finds a place within the scalar's value in the file. Every style of
// scalar keeps the visible characters in order, so they are matched one by one.
func (t Text) At(line, column int) diag.Pos {
	at := t.Pos
	if t.block {
		at.Line, at.Column = at.Line+1, 1
	}
	source, found := []rune(at.Source()), t.Pos
	if t.quoted && at.Column <= len(source) {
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
	// idleAnchor is the node's anchor, if no alias uses it.
	idleAnchor Text
}

type member struct {
	key   Text
	value *node
}

type expander struct {
	file  *diag.File
	diags *diag.List
	nodes int
	// over is set once a limit is passed, and tagged once a tag has taken part of a value.
	over, tagged bool
	// aliased holds the nodes that some alias stands for.
	aliased map[*yaml.Node]bool
	// alias is the line of the outermost alias that is being expanded, or 0.
	alias int
}

// lineBreak matches what YAML counts as the end of a line.
var lineBreak = regexp.MustCompile(`\r\n|[\n\r\x{85}\x{2028}\x{2029}]`)

func parseYAML(file *diag.File, diags *diag.List) *node {
	file.Lines = lineBreak.Split(file.Text, -1)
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
	e := expander{file: file, diags: diags, aliased: map[*yaml.Node]bool{}}
	e.findAliased(&first)
	root := e.expand(first.Content[0], 0)
	if e.over || e.tagged {
		return nil
	}
	return root
}

func (e *expander) findAliased(y *yaml.Node) {
	if y.Kind == yaml.AliasNode {
		e.aliased[y.Alias] = true
	}
	for _, child := range y.Content {
		e.findAliased(child)
	}
}

// newNode converts y without its children.
func (e *expander) newNode(y *yaml.Node) *node {
	start := diag.Pos{File: e.file, Line: y.Line, Column: y.Column, Alias: e.alias}
	n := &node{kind: y.Kind, null: y.Tag == "!!null"}
	n.Text = Text{
		Value:  y.Value,
		Pos:    e.skipProperties(y, start),
		block:  y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0,
		quoted: y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0,
	}
	if y.Anchor != "" && !e.aliased[y] {
		n.idleAnchor = Text{Value: y.Anchor, Pos: start}
	}
	return n
}

func (e *expander) expand(y *yaml.Node, depth int) *node {
	n := e.newNode(y)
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
		outer := e.alias
		e.alias = cmp.Or(outer, y.Line)
		n = e.expand(y.Alias, depth+1)
		e.alias = outer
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
			merged = append(merged, e.merge(value)...)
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

// merge returns the members that the value of a << key brings in.
func (e *expander) merge(value *node) (members []member) {
	sources := []*node{value}
	if value.kind == yaml.SequenceNode {
		sources = value.items
	}
	for _, source := range sources {
		if source.kind != yaml.MappingNode {
			e.diags.Errorf(source.Pos, "<< merges a mapping, or a list of them")
		}
		members = append(members, source.members...)
	}
	return members
}
