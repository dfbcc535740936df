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
	// Digest identifies the text as it is saved, so that a generated test can tell when it changes.
	Digest string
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
	// Alias is the line of the YAML alias through which the place was reached, or 0.
	Alias int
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

// Rest is the line from p on.
func (p Pos) Rest() string {
	line := []rune(p.Source())
	return string(line[min(p.Column-1, len(line)):])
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

// Errors counts the diagnostics that are not warnings.
func (l List) Errors() (count int) {
	for _, d := range l {
		if !d.Warning {
			count++
		}
	}
	return count
}

// Failed reports whether there is an error.
func (l List) Failed() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return !d.Warning })
}

// Sorted returns the diagnostics in source order. One that several aliases repeat is given once.
func (l List) Sorted() List {
	sorted := slices.SortedStableFunc(slices.Values(l), func(a, b Diagnostic) int {
		return cmp.Or(
			cmp.Compare(a.Pos.File.Path, b.Pos.File.Path),
			a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column, a.Pos.Alias-b.Pos.Alias)
	})
	seen := map[Diagnostic]bool{}
	return slices.DeleteFunc(sorted, func(d Diagnostic) bool {
		d.Pos.Alias = 0
		repeated := seen[d]
		seen[d] = true
		return repeated
	})
}

const widestLine = 400

// String prints each diagnostic as file:line:column: message, above its line and a caret.
func (l List) String() string {
	var b strings.Builder
	for _, d := range l.Sorted() {
		if d.Warning {
			d.Message = "warning: " + d.Message
		}
		if d.Pos.Alias > 0 {
			d.Message += fmt.Sprintf(" (through the alias on line %d)", d.Pos.Alias)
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
