package logic

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// Error is a fault at a place in an expression's own text. Both count from 1.
type Error struct {
	Line, Column int
	Message      string
}

// Error gives the column before the message.
func (e *Error) Error() string { return fmt.Sprintf("column %d: %s", e.Column, e.Message) }

func errorAt(n syntax.Node, format string, args ...any) *Error {
	start, _ := n.Span()
	return &Error{Line: int(start.Line), Column: int(start.Col), Message: fmt.Sprintf(format, args...)}
}

// errorAtStart is for a fault of the whole text.
func errorAtStart(message string) *Error { return &Error{Line: 1, Column: 1, Message: message} }

// ParseStatements reads Starlark syntax. Every expression of a theory and every
// logical form passes through here. Its errors are of type *Error.
func ParseStatements(source string) ([]syntax.Stmt, error) {
	file, err := parseFile(maskKeywords(source))
	if err != nil {
		// A def statement parses only as it stands, and the checker has a better message for it.
		file, _ = parseFile(source)
	}
	if file == nil {
		return nil, syntaxError(source, err)
	}
	deepest := unmaskAndMeasure(file)
	if err := limit.Nesting.Check(deepest); err != nil {
		return nil, errorAtStart(err.Error())
	}
	return file.Stmts, nil
}

// unmaskAndMeasure gives masked names their spelling back, and returns the depth of the tree.
// It goes no deeper than just past the limit on nesting.
func unmaskAndMeasure(file *syntax.File) (deepest int) {
	depth := 0
	syntax.Walk(file, func(n syntax.Node) bool {
		if n == nil { // Walk is leaving a node
			depth--
			return true
		}
		if name, ok := n.(*syntax.Ident); ok {
			unmask(name)
		}
		deepest = max(deepest, depth)
		if depth > limit.Nesting.Max {
			return false
		}
		depth++
		return true
	})
	return deepest
}

func parseFile(source string) (*syntax.File, error) {
	return (&syntax.FileOptions{}).Parse("", source, 0)
}

// syntaxError rewords an error of Starlark's parser.
func syntaxError(source string, err error) *Error {
	fault, ok := errors.AsType[syntax.Error](err)
	if !ok {
		return errorAtStart(err.Error())
	}
	if strings.Contains(fault.Msg, "nesting") {
		return errorAtStart(limit.Nesting.Error())
	}
	return &Error{
		Line:    max(int(fault.Pos.Line), 1),
		Column:  max(int(fault.Pos.Col), 1),
		Message: "syntax error: " + fault.Msg + advise(source),
	}
}

// ParseExpression reads one expression, which may span lines.
func ParseExpression(source string) (syntax.Expr, error) {
	statements, err := ParseStatements(source)
	if err != nil && strings.Contains(strings.TrimSpace(source), "\n") {
		// Starlark ends a statement at a line's end, unless a backslash continues it.
		continued := strings.ReplaceAll(strings.TrimRight(source, "\n "), "\n", "\\\n")
		statements, err = ParseStatements(continued)
	}
	if err != nil {
		return nil, err
	}
	if len(statements) == 1 {
		if statement, ok := statements[0].(*syntax.ExprStmt); ok {
			return statement.X, nil
		}
	}
	return nil, errorAtStart("expected one expression")
}

// NumberOf returns the value of a numeric literal, and whether it is an int.
func NumberOf(l *syntax.Literal) (n float64, whole bool, err error) {
	switch v := l.Value.(type) {
	case float64:
		return v, false, nil
	case int64:
		if v <= value.MaxInt {
			return float64(v), true, nil
		}
	}
	return 0, false, fmt.Errorf("%s is not a number between -2^53 and 2^53", l.Raw)
}

// BoolOf reads True and False, also in the lower case of YAML and JSON.
func BoolOf(name string) (b, ok bool) {
	switch name {
	case "True", "true":
		return true, true
	case "False", "false":
		return false, true
	}
	return false, false
}
