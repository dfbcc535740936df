// Package jsonin reads users' JSON strictly, with errors that give the file,
// line and column. A reader keeps its first error and returns zero values after
// it, so a decoder checks once, at its end.
package jsonin

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// nonFinite matches the numbers that Python and R write, though JSON has none such.
var nonFinite = regexp.MustCompile(`^(NaN|Inf(inity)?)\b`)

type document struct {
	files.Line
	err error
}

// Node is a JSON value, or the absence of one.
type Node struct {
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
	} else if raw := []byte(source.Text); !json.Valid(raw) {
		err := json.Unmarshal(raw, new(json.RawMessage))
		if fault := (*json.SyntaxError)(nil); errors.As(err, &fault) {
			n.Index = max(int(fault.Offset)-1, 0)
		}
		if word := nonFinite.FindString(source.Text[n.Index:]); word != "" {
			n.Fail("not valid JSON: %s is not a finite number", word)
		}
		n.Fail("not valid JSON: %v", err)
	} else {
		n = n.child(gjson.Parse(source.Text), "")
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
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	n.doc.err = fmt.Errorf("%s:%d:%d: %w", n.doc.File, n.doc.Number+strings.Count(before, "\n"), column, fmt.Errorf(format, args...))
}

// Present reports whether n is there and is not null.
func (n Node) Present() bool { return n.Type != gjson.Null }

// Expect records that n is not what was wanted, unless ok.
func (n Node) Expect(ok bool, wanted string) bool {
	switch {
	case ok || n.doc.err != nil:
	case n.Raw == "":
		n.Fail("missing field %q (%s)", n.Name, wanted)
	case n.Name == "":
		n.Fail("expected %s, found %.40s", wanted, n.Raw)
	default:
		n.Fail("%s: expected %s, found %.40s", n.Name, wanted, n.Raw)
	}
	return ok
}

// Entries visits the members of an object, if n is present.
func (n Node) Entries(visit func(member Node)) {
	if n.Present() && n.Expect(n.IsObject(), "an object") {
		n.ForEach(func(key, member gjson.Result) bool {
			visit(n.child(member, key.Str))
			return n.doc.err == nil
		})
	}
}

// Fields returns an object's members in the order of names, whatever their
// letter case. Any other key, or a repeated one, is an error.
func (n Node) Fields(names ...string) []Node {
	n.Expect(n.IsObject(), "an object")
	return n.pick(names, func(member Node) { member.unknown(names) })
}

// ExactFields is Fields for keys that must be spelled just as names are, as a JSON Schema demands.
func (n Node) ExactFields(names ...string) []Node {
	n.Entries(func(member Node) {
		if !slices.Contains(names, member.Name) {
			member.unknown(names)
		}
	})
	return n.Fields(names...)
}

func (n Node) unknown(names []string) {
	suggestion := text.Suggest(n.Name, names)
	n.Fail("unknown field %.100q%s; the fields here are: %s", n.Name, suggestion, strings.Join(names, ", "))
}

// Pick is Fields for a foreign format, whose other keys are not ours to check.
func (n Node) Pick(names ...string) []Node {
	n.Expect(n.IsObject(), "an object")
	return n.pick(names, func(Node) {})
}

func (n Node) pick(names []string, unknown func(Node)) []Node {
	fields := make([]Node, len(names))
	for i, name := range names {
		fields[i] = Node{gjson.Result{Index: n.Index}, name, n.doc}
	}
	n.Entries(func(member Node) {
		switch i := Choose(member.Name, names); {
		case i < 0:
			unknown(member)
		case fields[i].Raw != "":
			member.Fail("repeated field %q", member.Name)
		default:
			fields[i] = member
		}
	})
	return fields
}

// Choose finds name among names, exactly or else in other case or with spaces around it.
func Choose(name string, names []string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	name = strings.TrimSpace(name)
	return slices.IndexFunc(names, func(candidate string) bool { return strings.EqualFold(candidate, name) })
}

// Items returns the elements of a list, if n is present.
func (n Node) Items() []Node { return n.ItemsUpTo(math.MaxInt, nil) }

// Each yields the elements of a list one at a time, and stops at the document's first error.
func (n Node) Each() iter.Seq2[int, Node] {
	return func(yield func(int, Node) bool) {
		if !n.Present() || !n.Expect(n.IsArray(), "a list") {
			return
		}
		count := 0
		n.ForEach(func(_, item gjson.Result) bool {
			count++
			return yield(count-1, n.child(item, n.Name)) && n.doc.err == nil
		})
	}
}

// ItemsUpTo is Items, but fails with tooMany if there are more than most, before it spends memory on them.
func (n Node) ItemsUpTo(most int, tooMany error) []Node {
	if !n.Present() || !n.Expect(n.IsArray(), "a list") {
		return nil
	}
	count := 0
	n.ForEach(func(_, _ gjson.Result) bool {
		count++
		return count <= most
	})
	if count > most {
		n.Fail("%w", tooMany)
		return nil
	}
	items := slices.Grow([]Node(nil), count)
	n.ForEach(func(_, item gjson.Result) bool {
		items = append(items, n.child(item, n.Name))
		return true
	})
	return items
}

// Text reads a string, trimmed and composed.
func (n Node) Text() string {
	n.Expect(n.Type == gjson.String, "a string")
	// A copy, so that a word in some cache does not keep its whole document in memory.
	return strings.Clone(strings.TrimSpace(n.Str))
}

// Verbatim reads a string that is to be parsed in its turn, neither trimmed nor composed.
func (n Node) Verbatim() string {
	if !n.Expect(n.Type == gjson.String, "a string") {
		return ""
	}
	return gjson.Parse(n.Raw).Str
}

// Label reads a string, or a number as it is written: an id or an option.
func (n Node) Label() string {
	if n.Type == gjson.Number {
		return n.Raw
	}
	return n.Text()
}

// Labels reads a list with Label.
func (n Node) Labels() (labels []string) {
	for _, item := range n.Items() {
		labels = append(labels, item.Label())
	}
	return labels
}

// Number reads a finite number.
func (n Node) Number() float64 {
	if n.Expect(n.Type == gjson.Number && !math.IsInf(n.Num, 0), "a finite number") {
		return n.Num
	}
	return 0
}

// Whole reads a whole number.
func (n Node) Whole() int {
	if n.Expect(n.Type == gjson.Number && n.Num == math.Trunc(n.Num) && math.Abs(n.Num) <= value.MaxInt, "a whole number") {
		return int(n.Num)
	}
	return 0
}

// Truth reads true or false.
func (n Node) Truth() bool { return n.Expect(n.IsBool(), "true or false") && n.Bool() }

// Datum reads any value.
func (n Node) Datum() value.Datum { return n.datum(0) }

func (n Node) datum(depth int) (d value.Datum) {
	switch {
	case depth > limit.Nesting.Max:
		n.Fail("%w", limit.Nesting)
	case n.IsBool():
		d.Sort, d.Number = value.SortBool, float64(value.Bool(n.Bool()))
	case n.Type == gjson.Number:
		d.Sort, d.Number = value.SortNumber, n.Number()
	case n.Type == gjson.String:
		d.Sort, d.Text = value.SortString, n.Text()
	case n.IsArray():
		d.Sort = value.SortList
		for _, item := range n.Items() {
			d.Items = append(d.Items, item.datum(depth+1))
		}
	case n.IsObject():
		d.Sort = value.SortRecord
		n.Entries(func(member Node) {
			d.Fields, d.Items = append(d.Fields, member.Name), append(d.Items, member.datum(depth+1))
		})
	}
	return d
}
