package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/server"
)

// listedEnvironments is how many of a data set's environments a server lists.
const listedEnvironments = 20

// exampleFlags name environments for a server to list after the embedded ones.
type exampleFlags struct {
	paths   []string
	dataDir string
}

func newExampleFlags(c *cobra.Command) *exampleFlags {
	e := &exampleFlags{}
	c.Flags().StringArrayVar(&e.paths, "env", nil, "an environment `file` to list as an example; repeatable")
	c.Flags().StringVar(&e.dataDir, "data", "",
		fmt.Sprintf("a data set's `directory`, whose first %d environments are listed as examples", listedEnvironments))
	return e
}

func (e *exampleFlags) read(theory *machine.Theory) (examples []machine.Source, err error) {
	for _, path := range e.paths {
		raw, err := files.Read(path, limit.FileBytes)
		if err != nil {
			return nil, err
		}
		examples = append(examples, machine.Source{Name: filepath.Base(path), Text: string(raw)})
	}
	if e.dataDir == "" {
		return examples, nil
	}
	first, err := data.FirstEnvironments(theory, e.dataDir, listedEnvironments)
	return append(examples, first...), err
}

// addExamples lists what the flags name, and has the page open on it. With none, and a model that no embedded example
// fits, it turns to the model's training data, but only if no other machine can reach the server.
func (d Domain) addExamples(c *cobra.Command, config *server.Config, flags *exampleFlags, isPrivate bool) error {
	added, err := await(c.Context(), func() ([]machine.Source, error) { return flags.read(d.Theory) })
	if err != nil {
		return err
	}
	if len(added) == 0 {
		config.Opens = d.fittingExample(c, config)
	}
	if len(added) == 0 && config.Opens == "" {
		added = d.trainingExamples(c, config.Model.Summary.Data, isPrivate)
		config.HidesTexts = len(added) > 0 // a proxy that we do not know of might pass them on
	}
	config.Examples = slices.Clone(config.Examples)
	for i, example := range added {
		isTaken := func(other machine.Source) bool { return other.Name == example.Name }
		for n, name := 2, example.Name; slices.ContainsFunc(config.Examples, isTaken); n++ {
			example.Name = fmt.Sprintf("(%d) %s", n, name) // its ending may tell its format
		}
		config.Examples = append(config.Examples, example)
		if i == 0 {
			config.Opens = example.Name
		}
	}
	return nil
}

// fittingExample names the first embedded example if the model fits it, or else a later one, or none.
func (d Domain) fittingExample(c *cobra.Command, config *server.Config) string {
	for _, example := range d.Examples {
		env, err := d.ParseEnvironment(c.Context(), example.Name, []byte(example.Text))
		if err == nil && config.Model.Misfit(c.Context(), env) == "" {
			return example.Name
		}
	}
	return ""
}

func (d Domain) trainingExamples(c *cobra.Command, dir string, isPrivate bool) []machine.Source {
	if dir != "" && isPrivate {
		if first, err := data.FirstEnvironments(d.Theory, dir, listedEnvironments); err == nil && len(first) > 0 {
			c.PrintErrf("no embedded example fits this model; listing %d environments of its training data, %s\n",
				len(first), dir)
			return first
		}
	}
	if len(d.Examples) > 0 {
		c.PrintErrln("no embedded example fits this model; list some that do with --env FILE or --data DATASET")
	}
	return nil
}
