package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/report"
)

const replHelp = `Type a question. Add options after it, each behind a |. Or:
  :run FORM     run a logical form (also: = FORM)
  :env FILE     turn to another environment
  :entities     list the environment's entities
  :force FACT   fix a fact, as in name(a, b)=false; with no FACT, free them all
  :explain      switch explanations on or off
  :history      list what you have typed; the arrow keys bring it back
  :quit         leave (also: Ctrl-D)`

type repl struct {
	Domain
	command *cobra.Command
	model   *model.Model
	query   model.Query
	history history
}

func (d Domain) replCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "repl", Short: "Ask questions and run logical forms, one after another", Long: replHelp, Args: cobra.NoArgs,
		Example: d.examples("repl", "repl --model my.model --env FILE"),
	}
	path, env := modelFlag(c), envFlag(c)
	c.RunE = func(c *cobra.Command, _ []string) (err error) {
		r := &repl{Domain: d, command: c}
		if r.model, err = d.modelOrBlank(c, *path); err != nil {
			return err
		}
		if r.query.Env, err = d.LoadEnvironment(*env); err != nil {
			return err
		}
		return r.loop()
	}
	return c
}

func (r *repl) loop() error {
	read := r.lineReader()
	for r.command.Context().Err() == nil {
		line, err := read()
		if line = strings.TrimSpace(line); errors.Is(err, io.EOF) || line == ":quit" || line == ":q" {
			break
		} else if err != nil {
			return err
		}
		if err := r.obey(line); err != nil {
			r.command.PrintErrln("error:", err)
		}
	}
	return nil
}

// lineReader edits lines on a terminal, and keeps their history between runs. Elsewhere it just reads.
func (r *repl) lineReader() func() (string, error) {
	in, isFile := r.command.InOrStdin().(*os.File)
	if !isFile || !term.IsTerminal(int(in.Fd())) {
		lines := bufio.NewScanner(r.command.InOrStdin())
		lines.Buffer(nil, limit.LineBytes.Max)
		return func() (string, error) {
			if !lines.Scan() {
				return "", errors.Join(lines.Err(), io.EOF)
			}
			r.history.Add(lines.Text())
			return lines.Text(), nil
		}
	}
	r.history.open(r.Theory.Name)
	r.command.PrintErrln("Type a question, or :help.")
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, r.command.ErrOrStderr()}, r.Theory.Name+"> ")
	editor.History = &r.history
	return func() (string, error) {
		state, err := term.MakeRaw(int(in.Fd()))
		if err != nil {
			return "", err
		}
		if width, height, err := term.GetSize(int(in.Fd())); err == nil && width > 0 {
			_ = editor.SetSize(width, height) // the default size will do
		}
		line, err := editor.ReadLine()
		return line, errors.Join(err, term.Restore(int(in.Fd()), state))
	}
}

func (r *repl) obey(line string) error {
	out, q := report.Terminal{Writer: r.command.OutOrStdout()}, r.query
	if form, short := strings.CutPrefix(line, "="); short {
		line = ":run " + form
	}
	verb, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	var err error
	switch verb {
	case "":
	case ":help":
		fmt.Fprintln(out, replHelp)
	case ":history":
		for i, earlier := range r.history.lines {
			out.Line("%4d  %s", i+1, earlier)
		}
	case ":explain":
		r.query.Explain = !r.query.Explain
		out.Line("explanations: %t", r.query.Explain)
	case ":entities":
		for i, id := range q.Env.IDs {
			out.Line("%s  %s", id, q.Env.Name(i))
		}
	case ":env":
		if q.Env, err = r.LoadEnvironment(rest); err == nil {
			r.query.Env, r.query.Force = q.Env, nil
		}
	case ":force":
		return r.force(rest)
	case ":run":
		if q.Form, err = r.Theory.Signature.Parse(rest); err == nil {
			err = r.ask(q)
		}
	default:
		if verb[0] == ':' {
			return fmt.Errorf("unknown command %s; try :help", verb)
		}
		parts := strings.Split(line, "|")
		for q.Text = parts[0]; len(parts) > 1; parts = parts[1:] {
			q.Options = append(q.Options, strings.TrimSpace(parts[1]))
		}
		err = r.ask(q)
	}
	return err
}

func (r *repl) force(written string) error {
	if written == "" {
		r.query.Force = nil
		return nil
	}
	fact, err := parseFact(written)
	if err == nil {
		fact, err = fact.Resolve(r.query.Env)
	}
	if err == nil {
		r.query.Force = append(r.query.Force, fact)
	}
	return err
}

func (r *repl) ask(q model.Query) error {
	answer, err := r.model.Ask(r.command.Context(), q)
	if err == nil {
		report.Terminal{Writer: r.command.OutOrStdout()}.Answer(q.Env, answer)
	}
	return err
}

// history is a term.History that is kept in the user's cache. It is only a
// convenience, so a cache that cannot be used is no error.
type history struct {
	lines []string
	path  string
}

const keptLines = 500

func (h *history) open(theory string) {
	cache, err := os.UserCacheDir()
	if dir := filepath.Join(cache, "p3"); err == nil && os.MkdirAll(dir, 0o700) == nil {
		h.path = filepath.Join(dir, theory+".history")
		saved, _ := os.ReadFile(h.path)
		h.lines = strings.FieldsFunc(string(saved), func(r rune) bool { return r == '\n' })
	}
}

func (h *history) Len() int        { return len(h.lines) }
func (h *history) At(i int) string { return h.lines[len(h.lines)-1-i] }

func (h *history) Add(line string) {
	if strings.TrimSpace(line) == "" {
		return
	}
	if h.lines = append(h.lines[max(len(h.lines)-keptLines, 0):], line); h.path != "" {
		_ = os.WriteFile(h.path, []byte(strings.Join(h.lines, "\n")+"\n"), 0o600)
	}
}
