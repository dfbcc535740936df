package webfile

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/p3-lang/p3/runtime/limit"
)

// mermaidReader reads a flowchart from left to right.
type mermaidReader struct {
	*drawing
	rest     string
	line     int
	mentions int
	// legends has an entry for each open subgraph, which is true inside a legend.
	legends   []bool
	subgraphs vocabulary
	edgeIDs   vocabulary
}

var (
	flowchartHeader = lazily(`^(graph|flowchart(-elk)?)([ \t]+(TB|TD|BT|LR|RL)\b|[ \t]*[;\n])`)
	otherDiagram    = lazily(`^([a-z]+Diagram(-v2)?|mindmap|[a-z]+-beta)[ \t]*\n`)
	settings        = wordSet("style classDef class linkStyle click direction accTitle accDescr title")
)

func (r *mermaidReader) take(length int) string {
	taken := r.rest[:length]
	r.rest = r.rest[length:]
	r.line += strings.Count(taken, "\n")
	return taken
}

func (r *mermaidReader) skip(characters string) {
	r.take(len(r.rest) - len(strings.TrimLeft(r.rest, characters)))
}

func (r *mermaidReader) accept(prefix string) bool {
	found := strings.HasPrefix(r.rest, prefix)
	if found {
		r.take(len(prefix))
	}
	return found
}

const blanks = " \t\u00a0"

// skipComments passes over blank lines, %% comments and %%{ }%% directives.
func (r *mermaidReader) skipComments() {
	for {
		r.skip(blanks + ";\n")
		if !strings.HasPrefix(r.rest, "%%") {
			return
		}
		closer := "\n"
		if strings.HasPrefix(r.rest, "%%{") {
			closer = "}%%"
		}
		line := r.line
		r.caption(line, r.take(lengthThrough(r.rest, closer)))
	}
}

func (r *mermaidReader) skipFrontMatter() {
	r.skipComments()
	if r.accept("---\n") {
		line := r.line
		r.caption(line, r.take(lengthThrough(r.rest, "---\n")))
	}
	r.skipComments()
}

func isMermaid(content string) bool {
	r := mermaidReader{drawing: &drawing{builder: &builder{}}, rest: content}
	r.skipFrontMatter()
	start := r.rest[:min(len(r.rest), 100)]
	return flowchartHeader().MatchString(start) || otherDiagram().MatchString(start)
}

func (b *builder) readMermaid(content string) error {
	r := mermaidReader{
		drawing:   newDrawing(b, "owl -->|eats| vole"),
		rest:      content,
		line:      1,
		subgraphs: vocabulary{},
		edgeIDs:   vocabulary{},
	}
	r.skipFrontMatter()
	header := flowchartHeader().FindString(r.rest)
	if header == "" {
		return b.errorf(r.line, `of Mermaid's diagrams only flowcharts can be read; start with "flowchart LR"`)
	}
	r.take(len(header))
	for r.skipComments(); r.rest != ""; r.skipComments() {
		if err := r.readStatement(); err != nil {
			return err
		}
	}
	for _, a := range r.arrows {
		for _, n := range []*node{a.from, a.to} {
			if r.subgraphs[n.id] {
				return b.errorf(a.line, "%s is a subgraph; draw the arrow between organisms", quote(n.id))
			}
		}
	}
	for _, n := range r.nodes {
		n.hidden = n.hidden || r.subgraphs[n.id]
	}
	return r.addLinks("a Mermaid flowchart")
}

func (r *mermaidReader) unexpected() error {
	rest, _, _ := strings.Cut(r.rest, "\n")
	return r.errorf(r.line, `cannot read %s; write a link as "A[field mouse] --> B[owl]"`, quote(rest))
}

// count bounds the work on statements and nodes that add nothing new.
func (r *mermaidReader) count() error {
	r.mentions++
	if err := checkSize("the flowchart", r.mentions, 2*mentionsPerLink); err != nil {
		return r.at(r.line, err)
	}
	return r.ctx.Err()
}

// statementLength measures up to a semicolon or the end of the line, outside quotes.
func statementLength(s string) int {
	quoted := false
	for i := range len(s) {
		quoted = quoted != (s[i] == '"')
		if s[i] == '\n' || s[i] == ';' && !quoted {
			return i
		}
	}
	return len(s)
}

func (r *mermaidReader) readStatement() error {
	if err := r.count(); err != nil {
		return err
	}
	statement := r.rest[:statementLength(r.rest)]
	keyword := statement[:idLength(statement)]
	arguments := strings.TrimSpace(statement[len(keyword):])
	spaced := strings.IndexAny(statement[len(keyword):], blanks+":") == 0
	line := r.line
	switch {
	case keyword == "accDescr" && strings.HasPrefix(arguments, "{"):
		r.caption(line, r.take(lengthThrough(r.rest, "}")))
	case keyword == "accDescr" || keyword == "accTitle":
		r.caption(line, r.take(lengthThrough(r.rest, "\n")))
	case keyword == "subgraph" && !hasLink(arguments):
		r.take(len(statement))
		return r.openSubgraph(arguments)
	case keyword == "end" && len(r.legends) > 0:
		r.take(len(keyword))
		r.legends = r.legends[:len(r.legends)-1]
	case keyword == "end":
		return r.unexpected()
	case settings[keyword] && spaced && arguments != "" && !hasLink(arguments):
		r.caption(line, r.take(len(statement)))
	default:
		return r.readChain()
	}
	return nil
}

// hasLink reports whether a statement has a link outside quotes, and so is no setting.
func hasLink(statement string) bool {
	quoted := false
	for part := range strings.SplitSeq(statement, `"`) {
		for _, link := range []string{"->", "=>", "---"} {
			if !quoted && strings.Contains(part, link) {
				return true
			}
		}
		quoted = !quoted
	}
	return false
}

func (r *mermaidReader) inLegend() bool { return len(r.legends) > 0 && r.legends[len(r.legends)-1] }

func (r *mermaidReader) openSubgraph(arguments string) error {
	id, heading, _ := strings.Cut(arguments, "[")
	id = strings.TrimSpace(id)
	r.subgraphs[id] = true
	r.legends = append(r.legends, r.inLegend() || isLegend(id) || isLegend(heading))
	return r.at(r.line, limit.Nesting.Check(len(r.legends)))
}

// readChain reads groups of nodes with links between them.
func (r *mermaidReader) readChain() error {
	from, err := r.readGroup()
	if err != nil {
		return err
	}
	for {
		if r.rest == "" || r.rest[0] == ';' || strings.HasPrefix(r.rest, "%%") {
			return nil
		}
		if r.rest[0] == '\n' {
			// A link may start the next line.
			r.skip(blanks + "\n")
			if r.rest == "" || !strings.Contains("-=~<", r.rest[:1]) {
				return nil
			}
		}
		link, visible, err := r.readLink()
		if err != nil {
			return err
		}
		r.skip(blanks + "\n")
		to, err := r.readGroup()
		if err != nil {
			return err
		}
		if !visible {
			r.remark("Left out as invisible", fmt.Sprint("the link on line ", link.line))
		} else if err := r.join(from, to, link); err != nil {
			return err
		}
		from = to
	}
}

// readGroup reads nodes that are joined by &.
func (r *mermaidReader) readGroup() ([]*node, error) {
	var group []*node
	for {
		r.skip(blanks)
		id := r.take(idLength(r.rest))
		if id == "" {
			return nil, r.unexpected()
		}
		if r.edgeIDs[id] && strings.HasPrefix(r.rest, "@{") {
			r.take(lengthThrough(r.rest, "}"))
			r.skip(blanks)
			return nil, nil
		}
		n, err := r.readNode(id)
		if err != nil {
			return nil, err
		}
		group = append(group, n)
		r.skip(blanks)
		if !r.accept("&") {
			return group, nil
		}
	}
}

func idLength(s string) int {
	isPart := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r > unicode.MaxLatin1 && !unicode.IsSpace(r)
	}
	for i, r := range s {
		if isPart(r) && !isPointer(r) {
			continue
		}
		next, _ := utf8.DecodeRuneInString(s[min(i+1, len(s)):])
		joins := i > 0 && i+1 < len(s) && strings.ContainsRune("-.'/", r) && isPart(next)
		if !joins {
			return i
		}
	}
	return len(s)
}

func (r *mermaidReader) readNode(id string) (*node, error) {
	if err := r.count(); err != nil {
		return nil, err
	}
	isNew := r.byID[id] == nil
	n, err := r.node(id, r.line)
	if err != nil {
		return nil, err
	}
	if isNew {
		n.legend = r.inLegend() || isLegend(id)
	}
	label, shaped, err := r.readShape()
	if err != nil {
		return nil, err
	}
	if shaped {
		n.label = mermaidText(label)
		n.hidden = n.label == ""
	}
	if r.accept(":::") {
		r.take(idLength(r.rest))
	}
	return n, nil
}
