// Package diag collects the compiler's errors and warnings, and prints each
// with its source line.
//
// Every pass adds to one [List] and goes on, so a run reports all that it can. The
// list is sorted only when it is printed, so the order of the passes does not show.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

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
	*l = append(*l, Diagnostic{Pos: at, Message: fmt.Sprintf(format, args...), Warning: true})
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
func (l List) Failed() bool { return l.Errors() > 0 }

// Sorted returns the diagnostics in source order. One that several aliases repeat is given once.
func (l List) Sorted() List {
	sorted := slices.SortedStableFunc(slices.Values(l), func(a, b Diagnostic) int {
		return cmp.Or(
			cmp.Compare(a.Pos.File.Path, b.Pos.File.Path),
			cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(a.Pos.Column, b.Pos.Column),
			cmp.Compare(a.Pos.Alias, b.Pos.Alias),
		)
	})
	seen := map[Diagnostic]bool{}
	return slices.DeleteFunc(sorted, func(d Diagnostic) bool {
		d.Pos.Alias = 0
		repeated := seen[d]
		seen[d] = true
		return repeated
	})
}

// String prints each diagnostic as file:line:column: message, above its line and a caret.
func (l List) String() string {
	var b strings.Builder
	for _, d := range l.Sorted() {
		fmt.Fprintf(&b, "%s: %s\n%s", d.Pos, d.fullMessage(), excerpt(d.Pos))
	}
	return b.String()
}

func (d Diagnostic) fullMessage() string {
	message := d.Message
	if d.Warning {
		message = "warning: " + message
	}
	if d.Pos.Alias > 0 {
		message += fmt.Sprintf(" (through the alias on line %d)", d.Pos.Alias)
	}
	return message
}

// A line of tooWide characters or more is not shown.
const tooWide = 400

// excerpt shows a place's line with a caret under it.
func excerpt(at Pos) string {
	line := []rune(at.Source())
	if len(line) == 0 || len(line) >= tooWide {
		return ""
	}
	before := string(line[:min(at.Column-1, len(line))])
	// Tabs are kept, so that the caret lines up however wide they are shown.
	indent := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return r
		}
		return ' '
	}, before)
	return fmt.Sprintf("%5d | %s\n      | %s^\n", at.Line, string(line), indent)
}
