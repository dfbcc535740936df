package webfile

import (
	"cmp"
	"fmt"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/p3-lang/p3/runtime/limit"
)

// dotReader walks a Graphviz graph in the order of its text.
type dotReader struct {
	*drawing
	edgeLines []int // the line of each edge that is still to come
	line      int
	visits    int
	styles    map[*node]*dotStyle
	nodeLines map[string]int // where each ID first appears
}

// dotStyle holds those attributes of a node or an edge that bear on its meaning, as they are written.
type dotStyle struct {
	label, otherLabel, style, shape string
	dir, arrowhead, arrowtail       string
	toCluster                       bool
}

// dotScope holds the defaults inside a pair of braces.
type dotScope struct {
	node, edge dotStyle
	legend     bool
}

func (s *dotStyle) set(attributes []*ast.Attr) {
	for _, a := range attributes {
		switch unquoteDOT(a.Key) {
		case "label":
			s.label = a.Val
		case "xlabel", "name", "headlabel", "taillabel": // igraph writes names as "name"
			s.otherLabel = a.Val
		case "style":
			s.style = a.Val
		case "shape":
			s.shape = unquoteDOT(a.Val)
		case "dir":
			s.dir = unquoteDOT(a.Val)
		case "arrowhead":
			s.arrowhead = unquoteDOT(a.Val)
		case "arrowtail":
			s.arrowtail = unquoteDOT(a.Val)
		case "lhead", "ltail":
			s.toCluster = unquoteDOT(a.Val) != ""
		}
	}
}

var dotEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, " ", `\l`, " ", `\r`, " ")

// unquoteDOT returns the text of an ID, which may be quoted or HTML.
func unquoteDOT(id string) string {
	switch {
	case strings.HasPrefix(id, "<"):
		return strings.TrimSpace(withoutHTML(id[1 : len(id)-1]))
	case strings.HasPrefix(id, `"`) && strings.Contains(id, `\`):
		return dotEscapes.Replace(id[1 : len(id)-1])
	case strings.HasPrefix(id, `"`):
		return id[1 : len(id)-1]
	default:
		return id
	}
}

// text returns the label, or "" if there is none.
func (s *dotStyle) text() string {
	for _, label := range []string{s.label, s.otherLabel} {
		// A default is read again for each node or edge, so only as much as a name can be.
		if len(label) > 4*longestName {
			return label[:longestName+1]
		}
		shown := unquoteDOT(label)
		if shown != "" && shown != `\N` {
			return shown
		}
	}
	return ""
}

func (s *dotStyle) invisible() bool {
	return strings.Contains(s.style[:min(len(s.style), longestName)], "invis")
}

func (s *dotStyle) heads(directed bool) heads {
	dir := s.dir
	if dir == "" && directed {
		dir = "forward"
	}
	head := (dir == "forward" || dir == "both") && s.arrowhead != "none"
	tail := (dir == "back" || dir == "both") && s.arrowtail != "none"
	switch {
	case head == tail:
		return undirected
	case head:
		return forward
	default:
		return backward
	}
}

func (b *builder) readDOT(content string) (err error) {
	defer guard(b.file, &err)
	r := dotReader{
		drawing:   newDrawing(b, `owl -> vole [label="eats"]`),
		line:      1,
		styles:    map[*node]*dotStyle{},
		nodeLines: map[string]int{},
	}
	tokens, err := r.scanDOT(content)
	if err != nil {
		return err
	}
	for i, t := range tokens {
		if t.isEdge() {
			r.edgeLines = append(r.edgeLines, t.line)
		}
		isValue := i > 1 && tokens[i-1].text == "="
		if isValue && tokens[i-2].text == "label" {
			r.caption(t.line, t.text)
		}
		if !isValue && r.nodeLines[t.text] == 0 && len(r.nodeLines) < 2*limit.Entities.Max {
			r.nodeLines[t.text] = t.line
		}
	}
	parsed, err := dot.ParseString(rewriteDOT(tokens))
	if err != nil {
		return r.syntaxError(err)
	}
	if len(parsed.Graphs) > 1 {
		return fmt.Errorf("%s: the file has %d graphs; keep only the web", b.file, len(parsed.Graphs))
	}
	if _, err := r.readStatements(parsed.Graphs[0].Stmts, dotScope{}); err != nil {
		return err
	}
	for _, n := range r.nodes {
		r.styles[n].apply(n)
	}
	return r.addLinks("a Graphviz graph")
}

var dotFault = lazily(`(?s)^(\d+):\d+: error: (.*)`)

// syntaxError drops the column, which is that of the rewritten text.
func (r *dotReader) syntaxError(err error) error {
	message := err.Error()
	message = strings.ToValidUTF8(message[:min(len(message), 300)], "")
	match := dotFault().FindStringSubmatch(message)
	if match != nil {
		line, fault := match[1], match[2]
		return fmt.Errorf("%s:%s: this is not valid DOT: %s", r.file, line, fault)
	}
	return fmt.Errorf(`%s: this is not valid DOT: %s; a graph with arrows starts with "digraph"`, r.file, message)
}

var recordPort = lazily(`<[^<>]*>|[{}]`)

func (s *dotStyle) apply(n *node) {
	n.label = strings.Replace(s.text(), `\N`, n.id, 1)
	n.hidden = s.invisible() || s.shape == "point" && n.label == ""
	if strings.HasSuffix(s.shape, "record") {
		n.label = recordPort().ReplaceAllString(n.label, "")
		if strings.Contains(n.label, "|") {
			n.fault = "is a record of several fields; give each organism a node with one name"
		}
	}
	n.label = withoutEmoji(n.label)
	n.legend = n.legend || isLegend(n.id)
}

// readStatements returns the nodes that the statements mention, each once.
func (r *dotReader) readStatements(statements []ast.Stmt, scope dotScope) ([]*node, error) {
	var members []*node
	isMember := map[*node]bool{}
	for _, statement := range statements {
		mentioned, err := r.readStatement(statement, &scope)
		if err != nil {
			return nil, err
		}
		r.visits += len(mentioned)
		if err := checkSize("the graph", r.visits, tokensPerLink); err != nil {
			return nil, r.at(r.line, err)
		}
		for _, n := range mentioned {
			if !isMember[n] {
				isMember[n] = true
				members = append(members, n)
			}
		}
	}
	return members, nil
}

func (r *dotReader) readStatement(statement ast.Stmt, scope *dotScope) ([]*node, error) {
	switch s := statement.(type) {
	case *ast.NodeStmt:
		nodes, err := r.readVertex(s.Node, *scope)
		if err == nil {
			r.styles[nodes[0]].set(s.Attrs)
		}
		return nodes, err
	case *ast.EdgeStmt:
		return r.readEdges(s, *scope)
	case *ast.Subgraph:
		return r.readVertex(s, *scope)
	case *ast.Attr:
		scope.legend = scope.legend || s.Key == "label" && isLegend(unquoteDOT(s.Val))
	case *ast.AttrStmt:
		switch s.Kind {
		case ast.NodeKind:
			scope.node.set(s.Attrs)
		case ast.EdgeKind:
			scope.edge.set(s.Attrs)
		}
	}
	return nil, nil
}

func (r *dotReader) readVertex(vertex ast.Vertex, scope dotScope) ([]*node, error) {
	if subgraph, ok := vertex.(*ast.Subgraph); ok {
		scope.legend = scope.legend || isLegend(unquoteDOT(subgraph.ID))
		return r.readStatements(subgraph.Stmts, scope)
	}
	id := vertex.(*ast.Node).ID
	n, err := r.node(unquoteDOT(id), cmp.Or(r.nodeLines[id], r.line))
	if err != nil {
		return nil, err
	}
	if r.styles[n] == nil {
		style := scope.node
		r.styles[n] = &style
		n.legend = scope.legend
	}
	return []*node{n}, nil
}

func (r *dotReader) readEdges(statement *ast.EdgeStmt, scope dotScope) ([]*node, error) {
	style := scope.edge
	style.set(statement.Attrs)
	label := style.text()
	from, err := r.readVertex(statement.From, scope)
	if err != nil {
		return nil, err
	}
	mentioned := from
	for edge := statement.To; edge != nil; edge = edge.To {
		line := r.edgeLines[0]
		r.edgeLines = r.edgeLines[1:]
		r.line = line
		to, err := r.readVertex(edge.Vertex, scope)
		if err != nil {
			return nil, err
		}
		switch {
		case style.invisible():
			r.remark("Left out as invisible", fmt.Sprint("the edge on line ", line))
		case style.toCluster || len(from) == 0 || len(to) == 0:
			err = r.errorf(line, "this edge ends at a cluster or at nothing; draw it between organisms")
		default:
			err = r.join(from, to, arrow{heads: style.heads(edge.Directed), label: label, line: line})
		}
		if err != nil {
			return nil, err
		}
		mentioned = append(mentioned, to...)
		from = to
	}
	return mentioned, nil
}
