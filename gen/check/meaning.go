package check

// This file digests what each declaration means. A model keeps the digests, and so can tell a change that spoils
// its weights from one of comments or layout. Any change to the text that is digested makes saved models stale.

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
)

// recordMeaning stores the digest of a declaration's parts under its kind and name.
// Standard definitions are left out, so that improving one breaks no model.
func (c *checker) recordMeaning(kind string, name load.Text, parts ...string) {
	if name.Given() && name.Pos.File.Standard {
		return
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	c.Runtime.Meaning[kind+" "+name.Value] = fmt.Sprintf("%x", digest[:8])
}

// spellFields gives the names and types of fields, in order.
func spellFields(fields []logic.Field) string { return fmt.Sprint(fields) }

// outline spells the syntax tree of some code, which has no trace of comments, spacing or spare parentheses.
// Code that does not parse stands for itself.
func outline(code load.Text) string {
	statements, err := parseBody(code.Value)
	if err != nil {
		return code.Value
	}
	var o outliner
	syntax.Walk(&syntax.File{Stmts: statements}, o.visit)
	return o.text.String()
}

// outliner writes each node of a tree as "(", its label, its children and ")".
type outliner struct {
	text strings.Builder
	// closers holds the text that will end each node that has been entered and not left.
	closers []string
}

// visit is called with each node on the way down, and with nil on the way back up.
func (o *outliner) visit(n syntax.Node) bool {
	switch n.(type) {
	case nil:
		last := len(o.closers) - 1
		o.text.WriteString(o.closers[last])
		o.closers = o.closers[:last]
	case *syntax.ParenExpr:
		o.closers = append(o.closers, "")
	default:
		o.text.WriteString("(" + label(n))
		o.closers = append(o.closers, ")")
	}
	return true
}

// label spells what a node's children do not say about it.
func label(n syntax.Node) string {
	switch n := n.(type) {
	case *syntax.Ident:
		return n.Name
	case *syntax.Literal:
		return fmt.Sprintf("%T %#v", n.Value, n.Value)
	case *syntax.BinaryExpr:
		return n.Op.String()
	case *syntax.UnaryExpr:
		return n.Op.String()
	case *syntax.AssignStmt:
		return n.Op.String()
	case *syntax.BranchStmt:
		return n.Token.String()
	case *syntax.IfStmt:
		// The statements of both branches are children, so the count says where the else begins.
		return fmt.Sprintf("if %d", len(n.True))
	}
	return fmt.Sprintf("%T", n)
}
