package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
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

// LoadEnvironment reads an environment file, or with no path the first embedded example.
func (d Domain) LoadEnvironment(path string) (*world.Env, error) {
	return d.loadEnvironment(context.Background(), path)
}

func (d Domain) loadEnvironment(ctx context.Context, path string) (*world.Env, error) {
	if path == "" && len(d.Examples) == 0 {
		return nil, errors.New("this binary has no embedded example; give an environment with --env")
	}
	if path == "" {
		return d.ParseEnvironment(ctx, d.Examples[0].Name, []byte(d.Examples[0].Text))
	}
	// The path may be a pipe that never ends.
	return await(ctx, func() (*world.Env, error) {
		raw, err := files.Read(path, limit.FileBytes)
		if err != nil {
			return nil, err
		}
		return d.ParseEnvironment(ctx, path, raw)
	})
}

// ParseEnvironment reads the bytes of an environment file. It is the one reader behind the command line,
// the API and the playground, and opens no file: the name serves only for messages and to tell formats apart.
func (d Domain) ParseEnvironment(ctx context.Context, file string, raw []byte) (*world.Env, error) {
	if d.ReadEnvironmentBytes != nil {
		return d.ReadEnvironmentBytes(ctx, file, raw)
	}
	content, err := files.Decode(file, raw)
	if err != nil {
		return nil, err
	}
	if d.ReadEnvironment != nil {
		return d.ReadEnvironment(file, content)
	}
	return d.Theory.Schema.Parse(file, content)
}
