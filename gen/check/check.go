// Package check turns a loaded theory into typed IR, and reports all that is wrong with it.
//
// Declarations come first, so that bodies may use them in any order. A body is
// then checked in one pass: the expected type flows down, unknown types are
// solved by unification, and a conversion is inserted where the two differ in an
// allowed way. Each lambda is lifted to a function of its own, whose first
// parameters are the variables that it captures. When every body has been seen,
// inference is closed and effects are pushed through the call graph. That gives
// the signature of logical forms, against which the lexicon and the examples are
// checked.
//
// Checking never stops at an error. A faulty type or expression gets an unknown
// type, which fits everywhere, so that one mistake gives one message. If there is
// no error, every expression has a known type and no ir.Domain is left.
//
// Generated code follows the order of ir.Theory.Funcs, so the order in which
// functions are made here shows in the output.
package check

import (
	"errors"
	"slices"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// checker holds the theory that is being built, and the names declared so far.
type checker struct {
	*ir.Theory
	diags  *diag.List
	schema *world.Schema

	// types holds the built-in and declared types, by name.
	types map[string]*logic.Type
	// enumsWith lists, for the name of a value, the enums that have it.
	enumsWith map[string][]*logic.Type
	// globals holds what each name means in the theory's own code.
	globals map[string]*global
	// standard holds what each name means in the standard library, whose definitions
	// keep using each other when a theory takes one's name.
	standard map[string]*global
	// ordered lists the globals as they were declared, including those whose name was later taken.
	ordered []*global

	// mentions has the theory's own and those that its words add, in step with Theory.Mentions.
	mentions []load.Mention

	// usedTypes and usedInputs hold what something mentions, so that the rest can be warned of.
	usedTypes  map[string]bool
	usedInputs map[input]bool
	// pending holds the checks that wait for every declaration.
	pending []func()
}

// Theory checks spec. The result is of use only if diags has no error.
func Theory(spec *load.Spec, diags *diag.List) *ir.Theory {
	c := newChecker(spec, diags)

	c.checkTheoryName()
	c.declareTypes()
	c.declareEnvironment()
	c.declareSwitches()
	c.declarePredicates()
	c.declareIsReal()
	c.declareFunctions()
	c.declareDomains()
	c.declareChangeDomains()
	c.declareMentions()

	for _, check := range c.pending {
		check()
	}
	c.declareAccessors()
	c.declareOperators()

	c.settle()
	c.findEffects()
	c.checkLanguageSettings()
	c.checkEnglish()
	c.checkPurity()
	c.makeSignature()

	c.checkDenotationFeatures()
	c.checkAnswers()
	c.checkDrawing()
	c.checkReads()
	c.checkWithout()
	mentionForms := c.checkMentionForms()
	lexiconForms := c.checkLexicon()
	exampleForms := c.checkExamples()

	// Faulty code loses its uses of other names, so after an error these warnings would mislead.
	if !diags.Failed() {
		c.warnOfUnused(slices.Concat(mentionForms, lexiconForms, exampleForms))
	}
	return c.Theory
}

func newChecker(spec *load.Spec, diags *diag.List) *checker {
	schema := &world.Schema{}
	return &checker{
		Theory: &ir.Theory{
			Spec:    spec,
			Consts:  map[*logic.Const]*ir.Func{},
			Domains: map[string]*ir.Func{},
			Runtime: &machine.Theory{
				Name:     spec.Name.Value,
				Doc:      spec.Doc.Value,
				Schema:   schema,
				Training: spec.Training,
				Meaning:  map[string]string{},
			},
		},
		diags:      diags,
		schema:     schema,
		types:      builtinTypes(),
		enumsWith:  map[string][]*logic.Type{},
		globals:    map[string]*global{},
		standard:   map[string]*global{},
		usedTypes:  map[string]bool{},
		usedInputs: map[input]bool{},
	}
}

// later puts off a check until every name has been declared.
func (c *checker) later(check func()) { c.pending = append(c.pending, check) }

// reportIn reports an error from parsing or typing code, at its place within code if it has one.
func (c *checker) reportIn(code load.Text, err error) {
	var fault *logic.Error
	if errors.As(err, &fault) {
		c.diags.Errorf(code.At(fault.Line, fault.Column), "%s", fault.Message)
		return
	}
	c.diags.Errorf(code.At(1, 1), "%v", err)
}

// startOf is the place in the theory's file where n, a node of code, begins.
func startOf(code load.Text, n syntax.Node) diag.Pos {
	start, _ := n.Span()
	return code.At(int(start.Line), int(start.Col))
}
