package command

import (
	"io"
	"sync"
	"unicode/utf8"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// stream is standard output or error as a command sees it. It escapes control characters and remembers
// a failed write, so that no command has to do either.
type stream struct {
	to        io.Writer
	onFailure func()

	lock sync.Mutex
	// partial is the start of a character whose other bytes have yet to be written.
	partial string
	err     error
}

func (s *stream) Write(p []byte) (int, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	pending := s.partial + string(p)
	whole := wholeCharacters(pending)
	s.partial = pending[whole:]
	s.send(pending[:whole])
	if s.err != nil {
		return 0, s.err
	}
	return len(p), nil
}

func (s *stream) send(content string) {
	if s.err != nil || content == "" {
		return
	}
	_, s.err = io.WriteString(s.to, text.Escape(content))
	if s.err != nil {
		s.onFailure()
	}
}

// finish writes what is left, and returns the first failure.
func (s *stream) finish() error {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.send(s.partial)
	s.partial = ""
	return s.err
}

// wholeCharacters is the length of s without a last character that is cut short.
func wholeCharacters(s string) int {
	for i := max(len(s)-utf8.UTFMax+1, 0); i < len(s); i++ {
		if !utf8.FullRuneInString(s[i:]) {
			return i
		}
	}
	return len(s)
}

// Unescaped returns what lies behind one of a command's writers, for a line editor that must move the cursor.
func Unescaped(w io.Writer) io.Writer {
	if s, ok := w.(*stream); ok {
		return s.to
	}
	return w
}
