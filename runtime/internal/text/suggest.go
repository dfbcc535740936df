package text

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Suggest returns ` (did you mean "x"?)` for the candidate nearest to name, or
// nothing if none is near. Of equally near ones it takes the first in the alphabet.
func Suggest(name string, candidates []string) string {
	if len(name) > longestWord {
		return ""
	}
	// The fewest edits so far start at one more than is allowed. A very short name may differ only in case.
	fewest := len(name)/3 + 2
	if len(name) < 3 {
		fewest = 1
	}
	best := ""
	for _, candidate := range candidates {
		if utf8.RuneCountInString(candidate) > len(name)+fewest {
			continue
		}
		edits := distance(strings.ToLower(name), strings.ToLower(candidate))
		winsTie := edits == fewest && best != "" && candidate < best
		if edits < fewest || winsTie {
			best = candidate
			fewest = edits
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean %q?)", best)
}
