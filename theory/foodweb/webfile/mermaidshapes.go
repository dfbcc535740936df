package webfile

import (
	"strings"
)

// shapes lists the brackets around a node's label, with the longest openers first.
var shapes = []struct {
	opener  string
	closers []string
}{
	{"(((", []string{")))"}},
	{"((", []string{"))"}},
	{"([", []string{"])"}},
	{"(-", []string{"-)"}},
	{"[[", []string{"]]"}},
	{"[(", []string{")]"}},
	{"[/", []string{"/]", `\]`}},
	{`[\`, []string{"/]", `\]`}},
	{"{{", []string{"}}"}},
	{"(", []string{")"}},
	{"[", []string{"]"}},
	{"{", []string{"}"}},
	{">", []string{"]"}},
}

var labelProperty = lazily(`[{,\s]label\s*:\s*("[^"]*"|'[^']*'|[^,}\n]*)`)

// readShape reads the label that may follow a node's id.
func (r *mermaidReader) readShape() (label string, found bool, err error) {
	if strings.HasPrefix(r.rest, "@{") {
		return r.readProperties()
	}
	for _, shape := range shapes {
		if r.accept(shape.opener) {
			label, err = r.readLabel(shape.closers)
			return label, true, err
		}
	}
	return "", false, nil
}

// readProperties reads the form A@{ shape: circle, label: "owl" }.
func (r *mermaidReader) readProperties() (label string, found bool, err error) {
	properties := r.rest[:lengthThrough(r.rest, "}")]
	if !strings.HasSuffix(properties, "}") || hasLink(properties) || len(properties) > 4*longestName {
		return "", false, r.unexpected()
	}
	match := labelProperty().FindStringSubmatch(r.take(len(properties)))
	if match == nil {
		return "", false, nil
	}
	return strings.Trim(match[1], `"'`), true, nil
}

// readLabel reads up to one of the closers. Only a quoted label may run over several lines.
func (r *mermaidReader) readLabel(closers []string) (string, error) {
	r.skip(blanks)
	window := r.rest[:min(len(r.rest), 4*longestName)]
	start := 0
	if strings.HasPrefix(window, `"`) {
		start = 1 + lengthThrough(window[1:], `"`)
		if strings.Contains(window[:start], "\n") && hasLink(window[1:start]) {
			return "", r.at(r.line, errOpenQuote)
		}
	}
	for end := start; end < len(window) && window[end] != '\n'; end++ {
		for _, closer := range closers {
			if !strings.HasPrefix(window[end:], closer) {
				continue
			}
			if hasLink(window[start:end]) {
				return "", r.unexpected() // a bracket was left open
			}
			label := strings.TrimSpace(r.take(end))
			r.take(len(closer))
			return strings.Trim(label, `"`), nil
		}
	}
	return "", r.unexpected()
}

var (
	mermaidEntity = lazily(`&?#(\w+);`)
	mermaidIcon   = lazily(`\bfa[bklrs]?:fa-[\w-]+`)
)

// mermaidText returns the text that a label shows.
func mermaidText(label string) string {
	if strings.HasPrefix(label, "`") {
		label = strings.NewReplacer("`", "", "*", "", "_", " ").Replace(label)
	}
	if strings.ContainsAny(label, "#:") {
		label = mermaidIcon().ReplaceAllString(label, "")
		label = mermaidEntity().ReplaceAllStringFunc(label, htmlEntity)
	}
	return withoutEmoji(withoutHTML(strings.ReplaceAll(label, `\n`, " ")))
}

// htmlEntity turns Mermaid's #quot; and #35; into HTML's.
func htmlEntity(entity string) string {
	name := strings.Trim(entity, "&#;")
	if isInteger(name) || entity[0] == '&' {
		return "&#" + name + ";"
	}
	return "&" + name + ";"
}

var (
	edgeID = lazily(`^\w+@`)
	// Both give the mark at the tail, the text, and the shaft with its head.
	plainLink    = lazily(`^([<xo]?)()(--+[->xo]|==+[=>xo]|-\.+-[>xo]?|~~~+)`)
	labelledLink = lazily(`^([<xo]?)(?:--|==|-\.)([^>\n][^\n]*?)(--+[->xo]|==+[=>xo]|\.+-[>xo]?)`)
)

// readLink reads a link with its label, in either of the forms "-- text -->" and "-->|text|".
func (r *mermaidReader) readLink() (link arrow, visible bool, err error) {
	// Short texts take the regular expressions' fast path.
	window := func() string { return r.rest[:min(len(r.rest), 300)] }
	id := edgeID().FindString(window())
	if id != "" {
		r.edgeIDs[strings.TrimSuffix(id, "@")] = true
		r.take(len(id))
	}
	match := plainLink().FindStringSubmatch(window())
	if match == nil {
		match = labelledLink().FindStringSubmatch(window())
	}
	if match == nil {
		return arrow{}, false, r.unexpected()
	}
	link = arrow{heads: undirected, label: match[2], line: r.line}
	if match[1] == "" && strings.HasSuffix(match[3], ">") {
		link.heads = forward
	}
	r.take(len(match[0]))
	r.skip(blanks)
	if link.label == "" && r.accept("|") {
		link.label, err = r.readLabel([]string{"|"})
	}
	link.label = mermaidText(strings.Trim(link.label, blanks+`"`))
	return link, match[3][0] != '~', err
}
