// Package ccg parses questions to logical forms with a combinatory categorial
// grammar.
//
// A [Lexicon] turns a question into a [Sentence]: its tokens, with the entries
// and names that fit them. A [Parser] then works in four passes.
//
//  1. A CKY pass makes the chart, which has a node per span and category, and the
//     edges between them (recognise.go). What no whole parse has is dropped (chart.go).
//  2. Each node gets a cell, with its best score. No form is built yet (best.go).
//  3. The beam's parses are drawn from the root, best first, and a cell works out
//     its next parse only when its parent asks. Parses with the same form and head
//     are packed into one item (forest.go).
//  4. An inside-outside pass over the items sums out syntax, and gives the
//     gradient (inside.go).
//
// Any word may be skipped. A leaf takes the skipped words after its entry, and the
// root those before the first leaf, so each choice of entries and brackets is one
// parse and none is counted twice. The last three passes get a step's features from
// one function, Parser.combine, so they cannot disagree.
//
// The chart and the forms depend on no weights, so a [Memo] keeps them for one who
// parses a sentence again. A parser keeps its cells, items and arcs in flat slices
// that refer to each other by index and are reused from one sentence to the next.
package ccg
