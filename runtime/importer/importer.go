// Package importer helps a domain read a foreign format, as p3 reads its own.
//
// Text is read as people save it, whatever its byte-order mark and line ends, and every error names a
// file and a line. Names are compared with the tokeniser that questions go through.
package importer

import (
	"io"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/sexpr"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// Line is a trimmed line of a file. Its Errorf makes an error that starts with the line's place.
type Line = files.Line

// Decode turns a file's bytes into text with \n line ends, or fails if they are not Unicode.
func Decode(file string, raw []byte) (string, error) { return files.Decode(file, raw) }

// ReadText reads and decodes a whole file.
func ReadText(path string) (string, error) { return files.ReadText(path) }

// EachLine streams the lines of r that are neither blank nor a # or // comment.
func EachLine(file string, r io.Reader, visit func(Line) error) error {
	return files.EachLine(file, r, visit)
}

// EachTextLine is EachLine over the file at path.
func EachTextLine(path string, visit func(Line) error) error { return files.EachTextLine(path, visit) }

// Node is a JSON value with its place. Its methods keep the document's first error, for Err to return.
type Node = jsonin.Node

// ParseJSON reads a JSON text that starts at the given line of its file.
func ParseJSON(source Line) Node { return jsonin.Parse(source) }

// Choose finds name among names, exactly or else in other case or with spaces around it. It returns -1 for none.
func Choose(name string, names []string) int { return jsonin.Choose(name, names) }

// SExpr is an S-expression: an atom, or a list of items.
type SExpr = sexpr.Expr

// ParseSExpr reads one S-expression.
func ParseSExpr(source string) (SExpr, error) { return sexpr.Parse(source) }

// Tokens splits s into case-folded words and numbers.
func Tokens(s string) []string { return text.Tokens(s) }

// Singular strips an English plural ending from a token.
func Singular(token string) string { return text.Singular(token) }

// Singulars applies Singular to a copy of tokens.
func Singulars(tokens []string) []string { return text.Singulars(tokens) }

// Key is equal for names that differ only in case, spacing or Unicode form.
func Key(s string) string { return text.Key(s) }
