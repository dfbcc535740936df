package diag

import (
	"fmt"
	"strings"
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

// String is the place as an editor takes it: path:line:column.
func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File.Path, p.Line, p.Column) }

// Portable is the place as generated code names it.
func (p Pos) Portable() string { return fmt.Sprintf("%s:%d:%d", p.File.Name, p.Line, p.Column) }

// Source is the line that p is on, or "" if the file has no such line.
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
