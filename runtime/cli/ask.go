package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/model"
)

func (d Domain) askCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "ask QUESTION",
		Short: "Answer a question",
		Args:  command.Takes("question"),
		Example: d.usage(
			"ask QUESTION",
			"ask QUESTION --explain",
			"ask --env FILE QUESTION --option TEXT --option TEXT --json",
		),
	}
	flags := d.newQueryFlags(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		m, err := d.openModel(c, *flags.modelPath)
		if err != nil {
			return err
		}
		return d.answer(c, flags, m, model.Query{Text: args[0]})
	}
	return c
}

func (d Domain) runCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "run LOGICAL_FORM",
		Short:   "Run a logical form",
		Args:    command.Takes("logical form"),
		Example: d.usage("run 'count(entities)'", "run --env FILE 'lambda x: True' --json"),
	}
	flags := d.newQueryFlags(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		form, err := d.Theory.Signature.Parse(args[0])
		if err != nil {
			return fmt.Errorf("the logical form: %w", err)
		}
		m, err := d.openModelOrUntrained(c, *flags.modelPath)
		if err != nil {
			return err
		}
		return d.answer(c, flags, m, model.Query{Form: form})
	}
	return c
}

// queryFlags are the flags that ask and run share.
type queryFlags struct {
	modelPath                *string
	env                      *envFlags
	given                    *givenLabels
	exact, explain, asJSON   *bool
	options, facts, observed *[]string
	margin                   *wantedMargin
}

func (d Domain) newQueryFlags(c *cobra.Command) queryFlags {
	flags := c.Flags()
	return queryFlags{
		modelPath: modelFlag(c),
		env:       d.newEnvFlags(c),
		given:     givenFlag(c),
		exact:     exactFlag(c),
		margin:    marginFlag(c),
		asJSON:    jsonFlag(c),
		explain:   flags.Bool("explain", false, "show the grounds, the parse and the choices behind the answer"),
		options:   flags.StringArray("option", nil, "the `text` of an answer option; repeat it for each"),
		facts:     flags.StringArray("force", nil, "fix a `fact`, as in 'name(a, b)=false'; repeat it for each"),
		observed:  flags.StringArray("observe", nil, "condition on a logical `form` being true; repeat it for each"),
	}
}

// answer completes a query, which has only its text or its form, from the flags. It then prints the answer.
func (d Domain) answer(c *cobra.Command, flags queryFlags, m *model.Model, q model.Query) error {
	env, err := d.openEnvironment(c.Context(), c, *flags.env)
	if err != nil {
		return err
	}
	warnOfMisfit(c, m, env)
	q.Env = env
	q.Options = *flags.options
	q.Exact = *flags.exact
	flags.margin.apply(&q)
	q.Explain = *flags.explain
	q.Why = *flags.explain
	q.Labelled = flags.given.has("environment")
	for _, written := range *flags.facts {
		fact, err := parseFact(written)
		if err != nil {
			return err
		}
		q.Force = append(q.Force, fact)
	}
	q.Observe, err = m.Evidence(*flags.observed...)
	if err != nil {
		return err
	}
	answer, err := m.Ask(c.Context(), q)
	if err != nil {
		return err
	}
	if *flags.asJSON {
		return command.PrintJSON(c.OutOrStdout(), answer)
	}
	report.Terminal{Writer: c.OutOrStdout()}.Answer(env, answer)
	return nil
}
