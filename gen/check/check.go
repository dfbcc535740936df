// Package check turns a loaded theory into typed IR, and reports all that is wrong with it.
//
// Declarations come first, so that bodies may use them in any order. A body is
// checked in one pass: the expected type flows down, unknown types are solved
// by unification, and a conversion is inserted where the two differ in an
// allowed way. A faulty expression gets an unknown type, so that one mistake
// gives one message. Effects are then pushed through the call graph.
package check

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

type checker struct {
	*ir.Theory
	diags   *diag.List
	schema  *world.Schema
	types   map[string]*logic.Type
	globals map[string]*global
	ordered []*global
	// values lists the enums that have each value.
	values map[string][]*logic.Type
	// used holds the types and environment fields that something mentions.
	used    map[string]bool
	pure    []*ir.Func // those that may have no effect
	pending []func()   // checks that need every declaration
}

// global is a name that bodies and logical forms can use.
type global struct {
	*ir.Func
	family, helper bool
	// declared marks a function or a predicate, as opposed to a fact or a record.
	declared bool
}

// Theory checks spec. The result is of use only if diags has no error.
func Theory(spec *load.Spec, diags *diag.List) *ir.Theory {
	c := &checker{
		diags: diags, schema: &world.Schema{}, globals: map[string]*global{}, values: map[string][]*logic.Type{}, used: map[string]bool{},
		Theory: &ir.Theory{Spec: spec, Consts: map[*logic.Const]*ir.Func{}, Domains: map[string]*ir.Func{}},
	}
	c.Runtime = &machine.Theory{
		Name: spec.Name.Value, Doc: spec.Doc.Value, Schema: c.schema, Training: spec.Training, Meaning: map[string]string{},
	}
	c.checkTheoryName()
	c.declareTypes()
	c.declareEnvironment()
	c.declareSwitches()
	c.declarePredicates()
	c.declareFunctions()
	c.declareDomains()
	c.declareMentions()
	for _, check := range c.pending {
		check()
	}
	c.declareOperators()
	c.settle()
	c.findEffects()
	c.makeSignature()
	c.checkDenotationFeatures()
	c.checkAnswers()
	c.checkDrawing()
	c.checkWithout()
	roots := append(c.checkLanguage(), c.checkExamples()...)
	if !diags.Failed() {
		c.warnOfUnused(roots)
	}
	return c.Theory
}

func (c *checker) later(check func()) { c.pending = append(c.pending, check) }

func (c *checker) globalNames() []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(c.globals)), maps.Keys(c.values))
}

// mean records what a declaration means, without its comments and layout.
// Standard definitions are left out, so that improving one breaks no model.
func (c *checker) mean(kind string, name load.Text, parts ...string) {
	if !name.Given() || !name.Pos.File.Standard {
		digest := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
		c.Runtime.Meaning[kind+" "+name.Value] = fmt.Sprintf("%x", digest[:8])
	}
}

// outline spells the syntax tree of some code.
func outline(code load.Text) string {
	statements, err := logic.ParseStatements(code.Value)
	if err != nil {
		expr, err := logic.ParseExpression(code.Value)
		if err != nil {
			return code.Value
		}
		statements = []syntax.Stmt{&syntax.ExprStmt{X: expr}}
	}
	var out []byte
	var open []syntax.Node
	syntax.Walk(&syntax.File{Stmts: statements}, func(n syntax.Node) bool {
		if n == nil {
			if _, parens := open[len(open)-1].(*syntax.ParenExpr); !parens {
				out = append(out, ')')
			}
			open = open[:len(open)-1]
			return true
		}
		open = append(open, n)
		switch n := n.(type) {
		case *syntax.ParenExpr:
		case *syntax.Ident:
			out = fmt.Appendf(out, "(%s", n.Name)
		case *syntax.Literal:
			out = fmt.Appendf(out, "(%T %#v", n.Value, n.Value)
		case *syntax.BinaryExpr:
			out = fmt.Appendf(out, "(%s", n.Op)
		case *syntax.UnaryExpr:
			out = fmt.Appendf(out, "(%s", n.Op)
		case *syntax.AssignStmt:
			out = fmt.Appendf(out, "(%s", n.Op)
		case *syntax.BranchStmt:
			out = fmt.Appendf(out, "(%s", n.Token)
		case *syntax.IfStmt:
			out = fmt.Appendf(out, "(if %d", len(n.True))
		default:
			out = fmt.Appendf(out, "(%T", n)
		}
		return true
	})
	return string(out)
}

func spell(fields []logic.Field) string { return fmt.Sprint(fields) }
