// Package text is the one tokeniser for questions, options, labels and
// lexicons, with the spelling tolerance that is built on it.
//
// All text is folded in case and Unicode form before it is split, so tokens from
// any two sources compare with ==. On top of tokens, [Singular] strips plural
// endings, and a [Speller] corrects typos and misread letters. [Names] is an
// inverted index from words to the names that hold them: a search reads each token
// as the indexed words that it resembles, follows each name from there, and drops
// the matches that lie within better ones. Searches are bounded by a count of their
// steps, never by time, so every result is the same on every machine.
//
// Those corrections are guesses. For a reading that must be sure, [IsWord] tells real
// words from slips, and a real word is never repaired into another: [Speller.Repair]
// and [Names.Repairs] undo each possible slip and look the result up, and
// [Match.Doubtful] marks what else a search found.
package text
