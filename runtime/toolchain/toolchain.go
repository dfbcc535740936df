// Package toolchain is what the compiler borrows from the runtime, so that the two cannot disagree about
// a lexicon, a name, a file or a command line. It is for p3's own tools, and may change in any release.
//
// It has no logic of its own. The compiler lies outside runtime, so Go will not let it import runtime/internal,
// and each name here forwards to a package there.
package toolchain

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/drawing"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// Module is p3's module path.
const Module = command.Module

// ReleaseVariable is what the linker sets to a release's version.
const ReleaseVariable = Module + "/runtime/internal/command.Release"

// MaxBin is the largest number that can have a feature of its own.
const MaxBin = weights.MaxBin

// ErrReported makes a command fail without another message.
var ErrReported = command.ErrReported

// Version is the version of p3 that this binary was built from, or "devel".
func Version() string { return command.Version() }

// DictionaryNotice is the licence notice of the English words that every domain binary holds.
func DictionaryNotice() string { return text.DictionaryNotice }

// DrawingNotice is the licence notice of the layout library that every domain binary holds.
func DrawingNotice() string { return drawing.Notice }

// Run executes a command line and returns its exit status.
func Run(root *cobra.Command) int { return command.Run(root) }

// Takes checks that a command has one argument, and names it if not.
func Takes(what string) cobra.PositionalArgs { return command.Takes(what) }

// Require marks flags as required.
func Require(c *cobra.Command, flags ...string) { command.Require(c, flags...) }

// PrintJSON writes v, indented.
func PrintJSON[T any](w io.Writer, v T) error { return command.PrintJSON(w, v) }

// Batch replaces several files. None is touched until all are safely on disk.
type Batch = files.Batch

// Read returns a file's bytes, unless there are more than most allows.
func Read(path string, most *limit.Limit) ([]byte, error) { return files.Read(path, most) }

// Write replaces one file atomically.
func Write(path string, content []byte) error { return files.Write(path, content) }

// Claim checks that path can be written, and that any file already there is empty or begins with mark.
func Claim(path, mark string) error { return files.Claim(path, mark) }

// Digest identifies a decoded text.
func Digest(content string) string { return files.Digest(content) }

// Suggest returns ` (did you mean "x"?)` for the candidate nearest to name, or nothing if none is near.
func Suggest(name string, candidates []string) string { return text.Suggest(name, candidates) }

// Fault is an error in a line of a lexicon.
type Fault = ccg.Fault

// NewLexicon returns a grammar with only a theory's mentions, to Read lexicon files into.
func NewLexicon(signature *logic.Signature, language *machine.Language) (*ccg.Lexicon, error) {
	return ccg.NewLexicon(signature, language)
}

// Expand lists the phrases that a lexicon's pattern, such as "(feed | prey) on", stands for.
func Expand(pattern string) ([]string, error) { return ccg.Expand(pattern) }

// Tokens splits text as questions are split.
func Tokens(s string) []string { return text.Tokens(s) }

// Singular is a lower-case word without its plural ending.
func Singular(word string) string { return text.Singular(word) }
