// Package english is the one grammar that reads every theory's questions.
//
// The closed classes, which carry a question's logic, are lexicon files in grammar/. Their categories are typed over
// entities and tests alone, so they fit any theory. A theory's own words are inflected and given atomic categories by
// their signatures (phrases.go), and the files' rules build all else from those. The result is an ordinary CCG
// lexicon, whose weights training adjusts.
//
// Two steps surround the parser. Before it, each token is marked as filler or as needed (filler.go, aside.go), so that
// a strict parse can skip only what adds nothing. After it, the form is tidied (finish.go), so that different wordings
// of one question give one form.
package english

import (
	"embed"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

//go:embed grammar/*.txt
var files embed.FS

// Grammar returns what reads a theory's questions. Without entries, it only tells filler from words that matter.
func Grammar(theory *vm.Theory, entries bool) *ccg.Grammar {
	v := newVocabulary(theory)
	v.blanks = newBlanks(v)
	g := &ccg.Grammar{}
	if entries {
		phrases := derive(v)
		g.Phrases = phrases.entries
		g.Lines = slices.Concat(closedClasses(v), beingLines(v), coordination(), phrases.lines)
		g.Finish = newFinisher(v).finish
		g.Sift = sift
		g.IsPart = isPart
	}
	f := newFiller(v, g.Phrases, entries)
	g.Annotate = f.annotate
	g.Known = f.words()
	return g
}

// isPart tells the grammar's categories by their spelling: two or more capitals, but for NP.
func isPart(category string) bool {
	stem, _, _ := strings.Cut(category, "_")
	return len(stem) > 1 && stem != "NP" && stem == strings.ToUpper(stem)
}

// closedClasses returns the lines of the files that a theory has a use for.
func closedClasses(v *vocabulary) []string {
	names := []string{"nouns", "phrases", "verbs", "numbers", "measures", "groups", "questions"}
	if v.parts[vm.PartThe] == "" {
		names = append(names, "the")
	} else {
		names = append(names, "own-the")
	}
	if v.parts[vm.PartThe] == "" && v.NounClassifier() != "" {
		names = append(names, "detections")
	}
	if v.signature.Domains[logic.Func(logic.Entity, logic.Bool).String()] != nil {
		names = append(names, "roles")
	}
	if v.parts[vm.PartCause] != "" {
		names = append(names, "changes")
	}
	if v.signature.Lookup(vm.Between) != nil && v.signature.Lookup(vm.Distance) != nil {
		names = append(names, "layout")
	}
	var lines []string
	for _, name := range names {
		for _, line := range readLines(name) {
			lines = append(lines, v.blanks.fill(line))
		}
	}
	return lines
}

// readLines returns the lines of a file of the grammar, without its comments.
func readLines(name string) (lines []string) {
	content, _ := files.ReadFile("grammar/" + name + ".txt") // it is embedded
	for line := range strings.Lines(string(content)) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}
