package main

import (
	"os"

	"github.com/p3-lang/p3/cmd/internal/corpus/tabletop"
	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/theory/clevr"
)

// tabletops has questions with answers and no forms: half on true scenes, and half on labelled detections of others.
func tabletops(w *writer) {
	const scenes, questionsEach = 500, 4
	var both data.Set
	for i, input := range []string{clevr.Annotations, clevr.Detections} {
		draft := imported(func(dir string) (*data.Draft, error) {
			size := tabletop.Size{First: i * scenes, Scenes: scenes, QuestionsEach: questionsEach}
			launch.Check(tabletop.Write(dir, size))
			return clevr.Import(dir, input)
		})
		half := launch.Must(draft.Set(clevr.Domain().Theory))
		both.Envs = append(both.Envs, half.Envs...)
		both.Questions = append(both.Questions, half.Questions...)
	}
	w.Draft = launch.Must(both.Draft())
}

// imported lends a directory, in which to write files for a domain's own importer to read.
func imported(writeAndImport func(dir string) (*data.Draft, error)) *data.Draft {
	dir := launch.Must(os.MkdirTemp("", "corpus"))
	draft, err := writeAndImport(dir)
	launch.Check(os.RemoveAll(dir))
	return launch.Must(draft, err)
}
