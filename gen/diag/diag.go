// Package diag collects the compiler's errors and warnings, and prints each
// with its source line.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// File is a source text.
type File struct {
	// Path is how the user can open it. Name is relative to the theory, so that
	// generated code does not depend on where it was generated.
	Path, Name string
	Text       string
	Lines      []string
	// Standard marks a file that comes with p3.
	Standard bool
}

// NewFile splits a text into lines.
func NewFile(path, name, text string) *File {
	return &File{Path: path, Name: name, Text: text, Lines: strings.Split(text, "\n")}
}

// Pos is a place in a file. Both numbers count from 1, and columns count characters.
type Pos struct {
	File         *File
	Line, Column int
}

func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File.Path, p.Line, p.Column) }

// Portable is the place as generated code names it.
func (p Pos) Portable() string { return fmt.Sprintf("%s:%d:%d", p.File.Name, p.Line, p.Column) }

// Source is the line that p is on.
func (p Pos) Source() string {
	if p.Line < 1 || p.Line > len(p.File.Lines) {
		return ""
	}
	return p.File.Lines[p.Line-1]
}

// Diagnostic is one error or warning.
type Diagnostic struct {
	Pos     Pos
	Message string
	Warning bool
}

// List gathers diagnostics.
type List []Diagnostic

// Errorf adds an error.
func (l *List) Errorf(at Pos, format string, args ...any) {
	*l = append(*l, Diagnostic{Pos: at, Message: fmt.Sprintf(format, args...)})
}

// Warnf adds a warning.
func (l *List) Warnf(at Pos, format string, args ...any) {
	*l = append(*l, Diagnostic{at, fmt.Sprintf(format, args...), true})
}

// Failed reports whether there is an error.
func (l List) Failed() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return !d.Warning })
}

// Sorted returns the diagnostics in source order, without repeats.
func (l List) Sorted() List {
	return slices.Compact(slices.SortedStableFunc(slices.Values(l), func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Pos.File.Path, b.Pos.File.Path), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column)
	}))
}

const widestLine = 400

// String prints each diagnostic as file:line:column: message, above its line and a caret.
func (l List) String() string {
	var b strings.Builder
	for _, d := range l.Sorted() {
		if d.Warning {
			d.Message = "warning: " + d.Message
		}
		fmt.Fprintf(&b, "%s: %s\n", d.Pos, d.Message)
		if line := []rune(d.Pos.Source()); len(line) > 0 && len(line) < widestLine {
			indent := strings.Map(func(r rune) rune {
				if unicode.IsSpace(r) {
					return r
				}
				return ' '
			}, string(line[:min(d.Pos.Column-1, len(line))]))
			fmt.Fprintf(&b, "%5d | %s\n      | %s^\n", d.Pos.Line, string(line), indent)
		}
	}
	return b.String()
}
