package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/limit"
)

// lineReader returns the REPL's next line, or io.EOF. It must not be called again once ctx has ended.
type lineReader func(ctx context.Context) (string, error)

// newLineReader edits lines on a terminal, and keeps their history between runs. Elsewhere it just reads.
func newLineReader(c *cobra.Command, name string, past *history) lineReader {
	in, isFile := c.InOrStdin().(*os.File)
	if !isFile || !term.IsTerminal(int(in.Fd())) {
		return plainLines(c.InOrStdin(), past)
	}
	past.open(name)
	c.PrintErrln("Type a question, or :help.")
	e := &editor{in: in, Writer: command.Unescaped(c.ErrOrStderr())}
	e.terminal = term.NewTerminal(e, name+"> ")
	e.terminal.History = past
	// The editor echoes what is typed or pasted, so it must not take controls.
	e.terminal.AutoCompleteCallback = func(line string, position int, key rune) (string, int, bool) {
		return line, position, text.IsControl(key)
	}
	return e.readLine
}

// plainLines reads from a pipe or a file.
func plainLines(in io.Reader, past *history) lineReader {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, limit.LineBytes.Max)
	next := func() (string, error) {
		switch {
		case lines.Scan():
			past.Add(lines.Text())
			return lines.Text(), nil
		case errors.Is(lines.Err(), bufio.ErrTooLong):
			return "", limit.LineBytes
		case lines.Err() != nil:
			return "", lines.Err()
		}
		return "", io.EOF
	}
	return func(ctx context.Context) (string, error) { return await(ctx, next) }
}

// editor is the keyboard and screen of a term.Terminal.
type editor struct {
	io.Writer
	in       *os.File
	terminal *term.Terminal
	keys     bytes.Buffer // read from in, and not yet taken by the terminal
}

// readLine keeps the terminal raw only while it waits, so that Ctrl-C is a signal while a question runs.
func (e *editor) readLine(ctx context.Context) (string, error) {
	fd := int(e.in.Fd())
	state, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	width, height, err := term.GetSize(fd)
	if err == nil && width > 0 {
		_ = e.terminal.SetSize(width, height) // the default size will do
	}
	line, err := await(ctx, e.terminal.ReadLine)
	restored := term.Restore(fd, state)
	if err != nil {
		fmt.Fprintln(e) // leave the prompt's line
	}
	return line, errors.Join(err, restored)
}

var (
	ctrlC     = []byte("\x03")
	clearLine = []byte("\x05\x15") // go to the end, and erase to the start
)

// Read makes Ctrl-C clear the line. The terminal would take it as the end of input, and one meant for
// a question that had just finished would end the session.
func (e *editor) Read(p []byte) (int, error) {
	if e.keys.Len() == 0 {
		n, err := e.in.Read(p)
		if n == 0 {
			return 0, err
		}
		if bytes.Contains(p[:n], ctrlC) {
			fmt.Fprintln(e.terminal, "To leave, press Ctrl-D or type :quit.")
		}
		e.keys.Write(bytes.ReplaceAll(p[:n], ctrlC, clearLine))
	}
	return e.keys.Read(p)
}
