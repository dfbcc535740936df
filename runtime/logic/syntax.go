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

func (e *Error) Error() string { return fmt.Sprintf("column %d: %s", e.Column, e.Message) }

func errorAt(n syntax.Node, format string, args ...any) *Error {
	start, _ := n.Span()
	return &Error{int(start.Line), int(start.Col), fmt.Sprintf(format, args...)}
}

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
	depth, deepest := 0, 0
	syntax.Walk(file, func(n syntax.Node) bool {
		if n == nil {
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
	if err := limit.Nesting.Check(deepest); err != nil {
		return nil, &Error{1, 1, err.Error()}
	}
	return file.Stmts, nil
}

func parseFile(source string) (*syntax.File, error) {
	return (&syntax.FileOptions{}).Parse("", source, 0)
}

// syntaxError rewords an error of Starlark's parser.
func syntaxError(source string, err error) *Error {
	var fault syntax.Error
	switch {
	case !errors.As(err, &fault):
		return &Error{1, 1, err.Error()}
	case strings.Contains(fault.Msg, "nesting"):
		return &Error{1, 1, limit.Nesting.Error()}
	}
	message := "syntax error: " + fault.Msg + advise(source)
	return &Error{max(int(fault.Pos.Line), 1), max(int(fault.Pos.Col), 1), message}
}

// ParseExpression reads one expression, which may span lines.
func ParseExpression(source string) (syntax.Expr, error) {
	statements, err := ParseStatements(source)
	if err != nil && strings.Contains(strings.TrimSpace(source), "\n") {
		statements, err = ParseStatements(strings.ReplaceAll(strings.TrimRight(source, "\n "), "\n", "\\\n"))
	}
	if err != nil {
		return nil, err
	}
	if len(statements) == 1 {
		if statement, ok := statements[0].(*syntax.ExprStmt); ok {
			return statement.X, nil
		}
	}
	return nil, &Error{1, 1, "expected one expression"}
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
	b = name == "True" || name == "true"
	return b, b || name == "False" || name == "false"
}
