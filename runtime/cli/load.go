package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
)

// LoadModel reads a model file, or with no path the embedded model.
func (d Domain) LoadModel(path string) (*model.Model, error) {
	if path != "" {
		return model.Load(d.Theory, path)
	}
	if len(d.Model) == 0 && d.Theory.Language.English && d.Theory.NeedsNoTraining() {
		return d.untrained() // the grammar reads its questions, and its probabilities are given
	}
	if len(d.Model) == 0 {
		return nil, errors.New("this binary has no embedded model; train one, and give it with --model")
	}
	m, err := model.Decode(d.Theory, d.Model)
	if err != nil {
		return nil, fmt.Errorf("the embedded model: %w", err)
	}
	return m, nil
}

// openModel is how every command loads its model. It tells the user what the model was not trained on.
func (d Domain) openModel(c *cobra.Command, path string) (*model.Model, error) {
	m, err := d.LoadModel(path)
	if err != nil {
		return nil, err
	}
	for _, change := range m.Changes {
		c.PrintErrln(change)
	}
	return m, nil
}

// openModelOrUntrained falls back on zero weights if the embedded model is missing or stale, and says so.
// An author can then try logical forms on a theory before there is any data.
func (d Domain) openModelOrUntrained(c *cobra.Command, path string) (*model.Model, error) {
	m, err := d.openModel(c, path)
	if err == nil || path != "" {
		return m, err
	}
	if len(d.Model) > 0 || !d.Theory.NeedsNoTraining() {
		c.PrintErrf("using zero weights: %v\n", err)
	}
	return d.untrained()
}

func (d Domain) untrained() (*model.Model, error) {
	defaults, err := settings.Preset(d.Theory.Training, "")
	if err != nil {
		return nil, err
	}
	return model.New(d.Theory, defaults)
}
