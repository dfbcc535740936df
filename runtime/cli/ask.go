package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
)

func exactFlag(c *cobra.Command) *bool {
	return c.Flags().Bool("exact", false, "keep every execution, or refuse if that is past a limit")
}

// asking holds the flags that ask and run share.
type asking struct {
	Domain
	model, env     *string
	given          *given
	exact, json    *bool
	explain        bool
	options, facts []string
}

func (d Domain) askingFlags(c *cobra.Command) *asking {
	a := &asking{Domain: d, model: modelFlag(c), env: envFlag(c), given: givenFlag(c), exact: exactFlag(c), json: jsonFlag(c)}
	c.Flags().BoolVar(&a.explain, "explain", false, "show the parse, the forms and the choices behind the answer")
	c.Flags().StringArrayVar(&a.options, "option", nil, "the `text` of an answer option; repeat it for each")
	c.Flags().StringArrayVar(&a.facts, "force", nil, "fix a `fact`, as in 'name(a, b)=false'; repeat it for each")
	return a
}

var factSyntax = regexp.MustCompile(`^\s*([\pL\pN_]+)\s*(?:\[(.*)\])?\s*\((.*)\)\s*(?:=\s*(.*?))?\s*$`)

func parseFact(written string) (machine.Fact, error) {
	parts := factSyntax.FindStringSubmatch(written)
	if parts == nil {
		return machine.Fact{}, fmt.Errorf("%q is not a fact such as name(a, b)=true or name['word'](a)=false", written)
	}
	unquote := func(s string) string { return strings.Trim(s, ` '"`) }
	fact := machine.Fact{Predicate: parts[1], Word: unquote(parts[2]), Value: unquote(parts[4])}
	for _, arg := range argumentSyntax.FindAllString(parts[3], -1) {
		fact.Args = append(fact.Args, unquote(arg))
	}
	if fact.Value == "" {
		fact.Value = "true"
	}
	return fact, nil
}

var argumentSyntax = regexp.MustCompile(`'[^']*'|"[^"]*"|[^,\s][^,]*`)

func (a *asking) answer(c *cobra.Command, m *model.Model, q model.Query) (err error) {
	if q.Env, err = a.loadEnvironment(c.Context(), *a.env); err != nil {
		return err
	}
	q.Options, q.Exact, q.Explain, q.Labelled = a.options, *a.exact, a.explain, slices.Contains(a.given.Given, "environment")
	for _, written := range a.facts {
		fact, err := parseFact(written)
		if err != nil {
			return err
		}
		q.Force = append(q.Force, fact)
	}
	answer, err := m.Ask(c.Context(), q)
	if err != nil {
		return err
	} else if *a.json {
		return command.PrintJSON(c.OutOrStdout(), answer)
	}
	report.Terminal{Writer: c.OutOrStdout()}.Answer(q.Env, answer)
	return nil
}

func (d Domain) askCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "ask QUESTION", Short: "Answer a question", Args: command.Takes("question"),
		Example: d.examples("ask QUESTION", "ask QUESTION --explain", "ask --env FILE QUESTION --option TEXT --option TEXT --json"),
	}
	a := d.askingFlags(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		m, err := d.openModel(c, *a.model)
		if err != nil {
			return err
		}
		return a.answer(c, m, model.Query{Text: args[0]})
	}
	return c
}

// modelOrBlank falls back on zero weights if the embedded model is missing or stale, and says so.
func (d Domain) modelOrBlank(c *cobra.Command, path string) (*model.Model, error) {
	m, err := d.openModel(c, path)
	if err == nil || path != "" {
		return m, err
	}
	c.PrintErrf("using zero weights: %v\n", err)
	s, err := settings.Preset(d.Theory.Training, "")
	m, made := model.New(d.Theory, s)
	return m, errors.Join(err, made)
}

func (d Domain) runCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "run LOGICAL_FORM", Short: "Run a logical form", Args: command.Takes("logical form"),
		Example: d.examples("run 'count(entities)'", "run --env FILE 'lambda x: True' --json"),
	}
	a := d.askingFlags(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		form, err := d.Theory.Signature.Parse(args[0])
		if err != nil {
			return fmt.Errorf("the logical form: %w", err)
		}
		m, err := d.modelOrBlank(c, *a.model)
		if err != nil {
			return err
		}
		return a.answer(c, m, model.Query{Form: form})
	}
	return c
}
