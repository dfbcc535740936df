package decline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// whyUnanswered explains a form that has no value.
func (in *inquest) whyUnanswered(form *logic.Term) pipeline.Refusal {
	in.topics = []*logic.Term{form}
	if reason := in.falsePremise(form, map[uint64]bool{}); reason != "" {
		return refuse(pipeline.FalsePremise, reason)
	}
	return refuse(pipeline.Failed, fmt.Sprintf("I found no answer to that %s.", in.here))
}

// falsePremise states what is so in place of the innermost thing that t wrongly takes for granted. It may find none.
func (in *inquest) falsePremise(t *logic.Term, checked map[uint64]bool) string {
	if checked[t.Hash] {
		return ""
	}
	checked[t.Hash] = true
	for i, arg := range t.Args {
		if reason := in.falsePremise(arg, checked); reason != "" {
			return reason
		}
		// The reason for a false claim is not worth a look.
		if i == 0 && t.Shape == logic.ShapeCall && arg.Closed() {
			if reason := in.checkCall(t); reason != "" {
				return reason
			}
		}
	}
	return ""
}

// checkCall looks at a call whose first argument is closed, and has a value.
func (in *inquest) checkCall(call *logic.Term) string {
	params, _ := call.Const.Type.Split(call.Const.Arity)
	switch {
	case nameIn(call) != "":
		return in.checkName(call)
	case call.Const.Builtin || len(params) == 0:
		return ""
	case call.Const.Name == "why":
		return in.checkClaim(call.Args[0])
	case params[0].IsCollection():
		return in.checkDescription(call)
	case len(call.Args) == 1 && params[0].Is(logic.KindEntity):
		return in.checkProperty(call)
	}
	return ""
}

// nameIn returns the name by which t finds an entity, if it does.
func nameIn(t *logic.Term) string {
	if t.Shape != logic.ShapeCall || len(t.Args) != 1 || t.Args[0].Literal != logic.String {
		return ""
	}
	return t.Args[0].Text
}

// lacksValue is false if a term has a value, or if that cannot be told.
func (in *inquest) lacksValue(t *logic.Term) bool {
	o := in.run(t)
	return o.ran && !o.hasValue()
}

func (in *inquest) checkName(call *logic.Term) string {
	if !in.lacksValue(call) {
		return ""
	}
	name := nameIn(call)
	isThere := false
	for _, list := range in.names() {
		isThere = isThere || slices.Contains(list.Names, name)
	}
	for _, word := range in.theory.Language.Words {
		if isThere && word.Everything && len(word.Noun) > 0 {
			kind := inflect.Article(word.Noun[0]) + " " + word.Noun[0]
			return fmt.Sprintf("%s does not seem to be %s %s.", quote(name), kind, in.here)
		}
	}
	return in.unknownNames([]string{name})
}

func (in *inquest) checkClaim(claim *logic.Term) string {
	truth := in.run(claim).value
	if truth.Sort != value.SortBool || truth.Number != 0 {
		return ""
	}
	_, denial, _ := strings.Cut(in.state(claim, truth, ""), ". ") // after "No."
	if denial == "" {
		return "The question asks for the reason for something that is not so."
	}
	return denial
}

// checkDescription looks at a call that picks from some things, or that tests them.
func (in *inquest) checkDescription(call *logic.Term) string {
	set := call.Args[0]
	isQuantifier := call.Const.Name == "any_of" || call.Const.Name == "all_of"
	if !isQuantifier && (!call.Closed() || !in.lacksValue(call)) {
		return ""
	}
	members := in.run(set)
	count := len(members.value.Items)
	switch {
	case members.isEmpty():
		return in.state(set, members.value, fmt.Sprintf("Nothing %s fits the description in the question.", in.here))
	case count > 1 && len(call.Args) == 1:
		counted := value.Datum{Sort: value.SortNumber, Number: float64(count)}
		fallback := fmt.Sprintf("More than one thing %s fits the description in the question.", in.here)
		return in.state(logic.Call(logic.Count, "", set), counted, fallback) + " Which one do you mean?"
	}
	return ""
}

// checkProperty looks at a call that gives something of an entity's, such as its length or its owner.
func (in *inquest) checkProperty(call *logic.Term) string {
	at := slices.IndexFunc(in.theory.Language.Words, func(w vm.Lexeme) bool {
		return w.Name == call.Const.Name && w.Member == call.Text && w.Shape != vm.ShapeTest && len(w.Noun) > 0
	})
	if at < 0 || !in.lacksValue(call) {
		return ""
	}
	owner := in.run(call.Args[0])
	if !owner.hasValue() {
		return ""
	}
	noun := in.theory.Language.Words[at].Noun[0]
	return fmt.Sprintf("No %s is known for %s %s.", noun, quote(owner.value.String()), in.here)
}

// state says that a form has a value, if the theory has the words for that.
func (in *inquest) state(form *logic.Term, d value.Datum, otherwise string) string {
	if _, hasWords := in.writer.Reading(form); !hasWords {
		return otherwise
	}
	return in.writer.Sentence(form, d)
}
