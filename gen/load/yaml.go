package load

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/runtime/limit"
)

// node is YAML with its aliases and merges expanded.
type node struct {
	Text
	kind    yaml.Kind
	null    bool
	items   []*node  // of a list
	members []member // of a mapping
	// idleAnchor is the node's anchor, if no alias uses it.
	idleAnchor Text
}

// member is a key of a mapping, with its value.
type member struct {
	key   Text
	value *node
}

// expander turns the YAML parser's tree into nodes. Each alias gets a copy of its own, so a
// few lines could make a huge tree, and the work is counted against a limit.
type expander struct {
	file  *diag.File
	diags *diag.List
	nodes int // made so far
	// overLimit is set once a limit is passed, and tagged once a tag has taken part of a value.
	overLimit, tagged bool
	// aliased holds the nodes that some alias stands for.
	aliased map[*yaml.Node]bool
	// alias is the line of the outermost alias that is being expanded, or 0.
	alias int
}

// lineBreak matches what YAML counts as the end of a line.
var lineBreak = regexp.MustCompile(`\r\n|[\n\r\x{85}\x{2028}\x{2029}]`)

// parseYAML returns a file's tree, or nil if it has reported that there is none worth reading.
func parseYAML(file *diag.File, diags *diag.List) *node {
	file.Lines = lineBreak.Split(file.Text, -1) // so that lines have the numbers that the parser gives them
	document := decodeDocument(file, diags)
	if document == nil {
		return nil
	}
	e := expander{file: file, diags: diags, aliased: map[*yaml.Node]bool{}}
	e.findAliased(document)
	root := e.expand(document.Content[0], 0)
	if e.overLimit || e.tagged {
		return nil
	}
	return root
}

// decodeDocument returns a file's first document, and reports a second one unless it is empty.
func decodeDocument(file *diag.File, diags *diag.List) *yaml.Node {
	decoder := yaml.NewDecoder(strings.NewReader(file.Text))
	var first, second yaml.Node
	err := decoder.Decode(&first)
	if errors.Is(err, io.EOF) {
		diags.Errorf(diag.Pos{File: file, Line: 1, Column: 1}, "the file is empty")
		return nil
	}
	if err != nil {
		reportSyntax(file, err, diags)
		return nil
	}
	err = decoder.Decode(&second)
	if err != nil && !errors.Is(err, io.EOF) {
		reportSyntax(file, err, diags)
		return nil
	}
	if len(second.Content) > 0 && second.Content[0].Tag != "!!null" {
		at := diag.Pos{File: file, Line: second.Line, Column: 1}
		diags.Errorf(at, "a theory is one YAML document, and a second starts here")
	}
	return &first
}

// findAliased fills in e.aliased.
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

// bytesPerNode makes a long scalar count as several nodes.
const bytesPerNode = 64

// expand converts y with its children. Past a limit, it leaves them out.
func (e *expander) expand(y *yaml.Node, depth int) *node {
	n := e.newNode(y)
	if e.overLimit {
		return n
	}
	e.nodes += 1 + len(y.Value)/bytesPerNode
	if err := errors.Join(limit.YAMLNodes.Check(e.nodes), limit.Nesting.Check(depth)); err != nil {
		e.diags.Errorf(n.Pos, "%v", err)
		e.overLimit = true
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

// mapping fills in n from keys and values in turn. Merged members come first, unless n has their keys itself.
func (e *expander) mapping(n *node, content []*yaml.Node, depth int) {
	var merged []member
	seen := map[string]Text{}
	for pair := range slices.Chunk(content, 2) {
		key, value := e.expand(pair[0], depth+1), e.expand(pair[1], depth+1)
		first, repeated := seen[key.Value]
		switch {
		case e.overLimit:
			return
		case pair[0].Tag == "!!merge":
			merged = append(merged, e.merge(value)...)
		case key.kind != yaml.ScalarNode:
			e.diags.Errorf(key.Pos, "YAML reads this as a key; quote this if it is an expression")
		case repeated:
			e.diags.Errorf(key.Pos, "repeated key %q; it is first given on line %d", key.Value, first.Pos.Line)
		default:
			seen[key.Value] = key.Text
			n.members = append(n.members, member{key: key.Text, value: value})
		}
	}
	var inherited []member
	for _, m := range merged {
		if _, overridden := seen[m.key.Value]; !overridden {
			seen[m.key.Value] = m.key
			inherited = append(inherited, m)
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
