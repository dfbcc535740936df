package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/model"
)

const replHelp = `Type a question. Add options after it, each behind a |. Or:
  :run FORM     run a logical form (also: = FORM)
  :env FILE     turn to another environment
  :image NAME   turn to another image of a detector's file
  :entities     list the environment's entities
  :force FACT   fix a fact, as in name(a, b)=false; with no FACT, free them all
  :explain      switch explanations on or off
  :history      list what you have typed; the arrow keys bring it back
  :quit         leave (also: Ctrl-D)
Ctrl-C cancels a question that is running, or clears the line.`

// repl is one session of the repl command.
type repl struct {
	Domain
	command *cobra.Command
	model   *model.Model
	env     envFlags
	// query has what lasts from one line to the next: the environment, the forced facts, and whether to explain.
	query   model.Query
	history history
}

func (d Domain) replCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "repl",
		Short:   "Ask questions and run logical forms, one after another",
		Long:    replHelp,
		Args:    cobra.NoArgs,
		Example: d.usage("repl", "repl --model my.model --env FILE"),
	}
	modelPath := modelFlag(c)
	env := d.newEnvFlags(c)
	c.RunE = func(c *cobra.Command, _ []string) error {
		m, err := d.openModelOrUntrained(c, *modelPath)
		if err != nil {
			return err
		}
		r := &repl{Domain: d, command: c, model: m, env: *env}
		if err := r.useEnvironment(c.Context()); err != nil {
			return err
		}
		return r.loop(c.Context())
	}
	return c
}

func (r *repl) loop(ctx context.Context) error {
	read := newLineReader(r.command, r.Theory.Name, &r.history)
	for ctx.Err() == nil {
		line, err := read(ctx)
		line = strings.TrimSpace(line)
		switch {
		case ctx.Err() != nil:
		case errors.Is(err, io.EOF) || line == ":quit" || line == ":q":
			return nil
		case err != nil:
			return err
		default:
			r.attempt(ctx, line)
		}
	}
	return command.ErrReported // a signal needs no message, and lost output gets one from command.Run
}

// attempt obeys a line, and reports a failure or an interrupt without ending the session.
func (r *repl) attempt(session context.Context, line string) {
	ctx, release := command.CatchInterrupt(session)
	defer release()
	err := r.obey(ctx, line)
	switch {
	case err == nil || session.Err() != nil:
	case ctx.Err() != nil:
		r.command.PrintErrln("interrupted")
	default:
		r.command.PrintErrln("error:", err)
	}
}

func (r *repl) obey(ctx context.Context, line string) error {
	out := report.Terminal{Writer: r.command.OutOrStdout()}
	if form, ok := strings.CutPrefix(line, "="); ok {
		line = ":run " + form
	}
	verb, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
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
		r.query.Why = r.query.Explain
		out.Line("explanations: %t", r.query.Explain)
	case ":entities":
		for i, id := range r.query.Env.IDs {
			out.Line("%s  %s", id, r.query.Env.Name(i))
		}
	case ":env":
		r.env.path, r.env.image = rest, ""
		return r.useEnvironment(ctx)
	case ":image":
		r.env.image = rest
		return r.useEnvironment(ctx)
	case ":force":
		return r.force(rest)
	case ":run":
		return r.run(ctx, rest)
	default:
		if verb[0] == ':' {
			return fmt.Errorf("unknown command %s; try :help", verb)
		}
		return r.ask(ctx, line)
	}
	return nil
}

// useEnvironment also frees the forced facts, which name the old environment's entities.
func (r *repl) useEnvironment(ctx context.Context) error {
	env, err := r.openEnvironment(ctx, r.command, r.env)
	if err != nil {
		return err
	}
	r.query.Env = env
	r.query.Force = nil
	return nil
}

func (r *repl) force(written string) error {
	if written == "" {
		r.query.Force = nil
		return nil
	}
	fact, err := parseFact(written)
	if err != nil {
		return err
	}
	// A wrong name is refused now, so that it does not spoil every later question.
	fact, err = fact.Resolve(r.query.Env)
	if err != nil {
		return err
	}
	r.query.Force = append(r.query.Force, fact)
	return nil
}

func (r *repl) run(ctx context.Context, written string) error {
	form, err := r.Theory.Signature.Parse(written)
	if err != nil {
		return err
	}
	q := r.query
	q.Form = form
	return r.answer(ctx, q)
}

func (r *repl) ask(ctx context.Context, line string) error {
	parts := strings.Split(line, "|")
	q := r.query
	q.Text = parts[0]
	for _, option := range parts[1:] {
		q.Options = append(q.Options, strings.TrimSpace(option))
	}
	return r.answer(ctx, q)
}

func (r *repl) answer(ctx context.Context, q model.Query) error {
	answer, err := await(ctx, func() (*model.Answer, error) { return r.model.Ask(ctx, q) })
	if err != nil {
		return err
	}
	report.Terminal{Writer: r.command.OutOrStdout()}.Answer(q.Env, answer)
	return nil
}
