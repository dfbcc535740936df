package webfile

import (
	"regexp"
	"sync"
)

// lazily compiles an expression at its first use. A file needs few of the dozens here, and compiling them all at
// start-up would take longer than answering a question.
func lazily(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
