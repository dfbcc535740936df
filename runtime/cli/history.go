package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// history is a term.History that is kept in the user's cache. It is only a
// convenience, so a cache that cannot be used is no error.
type history struct {
	lines []string // oldest first
	path  string   // empty if the lines are not saved
}

const keptLines = 500

// open loads the lines of earlier sessions with a theory, and saves new ones from then on.
func (h *history) open(theory string) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return
	}
	dir := filepath.Join(cache, "p3")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return
	}
	h.path = filepath.Join(dir, theory+".history")
	saved, _ := os.ReadFile(h.path)
	h.lines = strings.FieldsFunc(string(saved), func(r rune) bool { return r == '\n' })
}

func (h *history) Len() int { return len(h.lines) }

// At counts back from the latest line. The editor echoes what it returns, so controls are escaped.
func (h *history) At(i int) string { return text.Escape(h.lines[len(h.lines)-1-i]) }

func (h *history) Add(line string) {
	if strings.TrimSpace(line) == "" {
		return
	}
	excess := max(len(h.lines)-keptLines, 0)
	h.lines = append(h.lines[excess:], line)
	if h.path != "" {
		_ = os.WriteFile(h.path, []byte(strings.Join(h.lines, "\n")+"\n"), 0o600)
	}
}
