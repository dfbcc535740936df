package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/baseline"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
)

// trainingFlags are the flags that train and cv share.
type trainingFlags struct {
	// all is the command's whole set, where the shorthands are found by name.
	all                        *pflag.FlagSet
	dataDir, preset            *string
	threads                    *int
	changes, without, lexicons *[]string
	command                    *cobra.Command
}

// shorthands are the flags that are short for --set SETTING=VALUE.
var shorthands = []struct{ flag, setting, help string }{
	{
		flag:    "supervision",
		setting: "supervision",
		help: "the `labels` that training may see: qa, qa+env or qa+env+lf " +
			"(default: all; qa+env with --preset paper)",
	},
	{
		flag:    "given",
		setting: "given",
		help:    "`labels` to take as input: environment, logical-form, or both with a comma",
	},
	{
		flag:    "epochs",
		setting: "epochs",
		help:    "`number` of passes over the questions (default: the theory's, or fewer for a large data set)",
	},
	{flag: "seed", setting: "seed", help: "the `number` that fixes the result"},
	{
		flag:    "baseline",
		setting: "baseline",
		help:    "train one of the paper's baselines, by `name`: " + strings.Join(baseline.Names(), ", "),
	},
	{
		flag:    "use-lexicon",
		setting: "lexicon",
		help:    "`which` lexicon to use: written, learned or both (default: learn one if none is written)",
	},
}

// newTrainingFlags also lists the settings in the command's help.
func newTrainingFlags(c *cobra.Command) trainingFlags {
	c.Long = c.Short + ".\n\n" + settingsHelp()
	flags := c.Flags()
	for _, shorthand := range shorthands {
		flags.String(shorthand.flag, "", shorthand.help)
	}
	return trainingFlags{
		command: c,
		all:     flags,
		dataDir: dataFlag(c),
		threads: threadsFlag(c),
		preset:  flags.String("preset", "", "a `name`d group of settings; paper is the published model and search"),
		changes: flags.StringArray("set", nil, "change a setting, as `NAME=VALUE`; see the list above"),
		without: flags.StringSlice("without", nil,
			"leave out `parts`: lstm (or prior), denotation, predicate (or global), or a feature as OWNER.NAME"),
		lexicons: flags.StringArray("lexicon", nil, "another lexicon `file`, added to the theory's and the data set's"),
	}
}

func settingsHelp() string {
	var help strings.Builder
	help.WriteString("Settings:")
	for _, field := range settings.Fields() {
		fmt.Fprintf(&help, "\n  %-20s%s", field.Name, field.Doc)
		if len(field.Choices) > 0 {
			fmt.Fprintf(&help, " (%s)", strings.Join(field.Choices, ", "))
		}
	}
	return help.String()
}

// load returns the settings and the data set that the flags ask for.
func (t trainingFlags) load(theory *machine.Theory) (settings.Settings, *data.Set, error) {
	chosen, err := t.settings(theory)
	if err != nil {
		return chosen, nil, err
	}
	loading := chosen
	if t.command.Name() == "cv" {
		loading.Held = 0 // it deals every question into a fold
	}
	set, err := model.LoadTrainingData(theory, *t.dataDir, loading)
	if err != nil {
		return chosen, nil, err
	}
	var notices data.Notices
	for _, env := range set.Envs {
		printEach(t.command, notices.Of(env))
	}
	for _, path := range *t.lexicons {
		if err := set.AddLexicon(path); err != nil {
			return chosen, nil, err
		}
	}
	return chosen, set, nil
}

// settings starts from the preset, and applies the shorthands, then --set, then --without.
// It reports all the faulty ones together.
func (t trainingFlags) settings(theory *machine.Theory) (settings.Settings, error) {
	s, err := settings.Preset(theory.Training, *t.preset)
	errs := []error{err}
	changed := map[string]bool{}
	change := func(name, value string) {
		changed[name] = true
		_, err := s.Set(name, value)
		errs = append(errs, err)
	}
	for _, shorthand := range shorthands {
		flag := t.all.Lookup(shorthand.flag)
		if flag.Changed {
			change(shorthand.setting, flag.Value.String())
		}
	}
	for _, written := range *t.changes {
		name, value, _ := strings.Cut(written, "=")
		change(name, value)
	}
	if changed["epochs"] && !changed["visits"] {
		s.Visits = 0 // one who asks for a number of passes gets them all
	}
	for _, part := range *t.without {
		switch part { // lstm and predicate are the names in the paper's ablations
		case "lstm", "prior":
			s.Prior = "none"
		case "predicate":
			s.Without = append(s.Without, "global")
		default:
			s.Without = append(s.Without, part)
		}
	}
	return s, errors.Join(errs...)
}
