// Package jsonin reads users' JSON strictly, with errors that give the file,
// line and column. A reader keeps its first error and returns zero values after
// it, so a decoder checks once, at its end.
//
// [Parse] validates the whole text, and builds no tree. A [Node] is a slice of the
// text with its offset, and finds its members when they are asked for.
package jsonin

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/runtime/internal/files"
)

// nonFinite matches the numbers that Python and R write, though JSON has none such.
var nonFinite = regexp.MustCompile(`^(NaN|Inf(inity)?)\b`)

// document is what all the nodes of one text share.
type document struct {
	files.Line
	err error
}

// Node is a JSON value, or the absence of one.
type Node struct {
	// Result has the value's text in Raw, which is empty for an absent one, and its offset in Index.
	gjson.Result
	// Name is the key that the value has, or that its list has.
	Name string
	doc  *document
}

// Parse reads a JSON text that starts at the given line of its file.
func Parse(source files.Line) Node {
	n := Node{doc: &document{Line: source}}
	if !utf8.ValidString(source.Text) {
		n.Fail("the text is not UTF-8; save the file as UTF-8")
		return n
	}
	raw := []byte(source.Text)
	if !json.Valid(raw) {
		return n.failSyntax(raw)
	}
	return n.child(gjson.Parse(source.Text), "")
}

// failSyntax records why a document is not JSON, and returns an absent node at the fault.
func (n Node) failSyntax(raw []byte) Node {
	err := json.Unmarshal(raw, new(json.RawMessage))
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		n.Index = max(int(fault.Offset)-1, 0)
	}
	word := nonFinite.FindString(n.doc.Text[n.Index:])
	if word != "" {
		n.Fail("not valid JSON: %s is not a finite number", word)
	} else {
		n.Fail("not valid JSON: %v", err)
	}
	return n
}

// child makes a node of n's document. Every string and key is composed here, once its escapes are read.
func (n Node) child(result gjson.Result, name string) Node {
	result.Str = norm.NFC.String(result.Str)
	return Node{Result: result, Name: norm.NFC.String(name), doc: n.doc}
}

// Err is the first error in the whole document.
func (n Node) Err() error { return n.doc.err }

// Apart returns n with errors of its own, which the rest of the document does not see.
func (n Node) Apart() Node {
	n.doc = &document{Line: n.doc.Line}
	return n
}

// Fail records an error at n.
func (n Node) Fail(format string, args ...any) {
	if n.doc.err != nil {
		return
	}
	before := n.doc.Text[:min(n.Index, len(n.doc.Text))]
	line := n.doc.Number + strings.Count(before, "\n")
	lineStart := strings.LastIndexByte(before, '\n') + 1
	column := utf8.RuneCountInString(before[lineStart:]) + 1
	n.doc.err = fmt.Errorf("%s:%d:%d: %w", n.doc.File, line, column, fmt.Errorf(format, args...))
}

// Present reports whether n is there and is not null.
func (n Node) Present() bool { return n.Type != gjson.Null }

// Expect records that n is not what was wanted, unless ok. It returns ok.
func (n Node) Expect(ok bool, wanted string) bool {
	if ok || n.doc.err != nil {
		return ok
	}
	switch {
	case n.Raw == "":
		n.Fail("missing field %q (%s)", n.Name, wanted)
	case n.Name == "":
		n.Fail("expected %s, found %.40s", wanted, n.Raw)
	default:
		n.Fail("%s: expected %s, found %.40s", n.Name, wanted, n.Raw)
	}
	return false
}
