package server

import (
	"fmt"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
)

// query reads a question, by the rules that openapi.json states. Any fault is left in request.Err.
func (s *server) query(request jsonin.Node) (model.Query, source) {
	fields, from := fieldsAndSource(request,
		"text", "options", "logical_form", "force", "observe", "explain", "why", "exact", "margin")
	q := model.Query{Explain: isTrue(fields["explain"]), Why: isTrue(fields["why"]), Exact: isTrue(fields["exact"])}
	if fields["text"].Present() || !fields["logical_form"].Present() {
		q.Text = filled(fields["text"], "a question")
	}
	if fields["logical_form"].Present() {
		q.Form = s.form(fields["logical_form"], "logical_form")
	}
	q.Options = labels(fields["options"].ItemsUpTo(limit.Options.Max, limit.Options))
	q.Force = facts(fields["force"])
	for _, item := range fields["observe"].ItemsUpTo(maxObserved, errObserved) {
		q.Observe = append(q.Observe, s.form(item, "observe"))
	}
	if margin := fields["margin"]; margin.Present() {
		margin.Expect(margin.Type == gjson.Number && margin.Num >= 0 && margin.Num <= 1, "a number from 0 to 1")
		q.Margin = margin.Num
		q.Exact = q.Exact || margin.Num == 0
	}
	return q, from
}

// maxObserved bounds the work of compiling, since the evidence goes into each of a question's forms.
const maxObserved = 100

var errObserved = fmt.Errorf("more than %d forms to observe; join some with \"and\"", maxObserved)

func (s *server) form(written jsonin.Node, field string) *logic.Term {
	source := filled(written, "a logical form")
	if written.Err() != nil {
		return nil
	}
	form, err := s.Model.Theory.Signature.Parse(source)
	if err != nil {
		written.Fail("%s: %w", field, err)
	}
	return form
}

// maxArguments is far more than any predicate takes.
const maxArguments = 100

var errArguments = fmt.Errorf("a fact has more than %d arguments", maxArguments)

func facts(list jsonin.Node) (all []machine.Fact) {
	for _, item := range list.ItemsUpTo(forceLimit().Max, forceLimit()) {
		all = append(all, fact(item))
	}
	return all
}

func fact(item jsonin.Node) machine.Fact {
	fields := fieldsOf(item, "predicate", "word", "args", "value")
	f := machine.Fact{Predicate: filled(fields["predicate"], "a predicate's name")}
	if fields["word"].Present() {
		f.Word = bounded(fields["word"]).Text()
	}
	fields["args"].Expect(fields["args"].Present(), "a list")
	f.Args = labels(fields["args"].ItemsUpTo(maxArguments, errArguments))
	value := fields["value"]
	if value.IsBool() {
		f.Value = value.Raw
	} else {
		f.Value = filled(value, "a value")
	}
	return f
}

func fieldsOf(object jsonin.Node, names ...string) map[string]jsonin.Node {
	fields := map[string]jsonin.Node{}
	for i, field := range object.ExactFields(names...) {
		fields[names[i]] = field
	}
	return fields
}

func isTrue(flag jsonin.Node) bool { return flag.Present() && flag.Truth() }

// bounded fails n if it is too long to be worth reading.
func bounded(n jsonin.Node) jsonin.Node {
	written := n.Raw
	if n.Type == gjson.String {
		written = n.Verbatim()
	}
	if err := textLimit().Check(utf8.RuneCountInString(written)); err != nil {
		n.Fail("%s: %w", n.Name, err)
	}
	return n
}

// filled reads a string that is not blank.
func filled(n jsonin.Node, wanted string) string {
	n.Expect(n.Type == gjson.String, wanted)
	content := bounded(n).Text()
	n.Expect(content != "", wanted)
	return content
}

func labels(items []jsonin.Node) (all []string) {
	for _, item := range items {
		all = append(all, bounded(item).Label())
	}
	return all
}
