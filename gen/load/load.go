// Package load reads a theory's YAML, and the files that it names, into a Spec.
//
// It expands aliases and merges under a budget (yaml.go), and then walks the tree
// against the theory schema (schema.go, shapes.go). It keeps every scalar as text
// with its position, and goes on after an error, so that later passes can report
// theirs in the same run. Expressions and YAML share much punctuation, so it also
// says where YAML has rejected part of one (syntax.go) or silently dropped it (traps.go).
package load

import (
	"path/filepath"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/runtime/limit"
)

// loader fills in a Spec.
type loader struct {
	*Spec
	diags *diag.List
	// layout is where std/layout is imported, if it is.
	layout Text
	// importedWords has what each imported file tells the grammar.
	importedWords []English
}

// File loads the theory at path. The error is for a file that cannot be read; faults in its
// text go to diags. The Spec is nil if the file is not YAML.
func File(path string, diags *diag.List) (*Spec, error) {
	file, err := read(path, filepath.Base(path), limit.YAMLBytes)
	if err != nil {
		return nil, err
	}
	return Source(file, diags), nil
}

// Source loads a theory that has been read.
func Source(file *diag.File, diags *diag.List) *Spec {
	root := parseYAML(file, diags)
	if root == nil {
		return nil
	}
	spec := &Spec{Files: []*diag.File{file}, Training: map[string]string{}}
	l := loader{Spec: spec, diags: diags}
	l.theory(root)
	return spec
}

func (l *loader) theory(root *node) {
	top := l.object(root, Text{Value: "a theory", Pos: root.Pos}, theorySchema)
	l.Name = l.text(top["theory"])
	l.Doc = l.text(top["doc"])
	l.Data = l.text(top["data"])
	l.Model = l.text(top["model"])
	l.include(Text{Value: "std/core", Pos: root.Pos})
	l.library(top)
	l.environment(top["environment"])
	l.Reads = l.texts(top["reads"])
	l.includeLayout()
	l.includePoints()
	for _, m := range l.members(top["denotation_features"]) {
		l.Denotation = append(l.Denotation, l.templated(m, denotationSchema))
	}
	for _, m := range l.members(top["switches"]) {
		l.text(m.value) // its doc, of which only the shape matters
		l.Switches = append(l.Switches, m.key)
	}
	l.language(top["language"])
	l.addImportedWords()
	l.training(top["training"])
	l.hooks(top["hooks"])
	l.drawing(top["drawing"])
	for _, item := range l.items(top["examples"]) {
		l.example(item)
	}
}
