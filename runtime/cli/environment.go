package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/detect"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/table"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
)

// envFlags say which environment to read. The zero value is the embedded example.
type envFlags struct {
	path, image string
	detector    detect.Options
}

func (d Domain) newEnvFlags(c *cobra.Command) *envFlags {
	env := &envFlags{}
	help := "an environment `file`"
	if d.Theory.ReadPicture != nil {
		help += " or a picture"
	}
	if !d.hasOwnReader() {
		help += ", or a detector's file in COCO, YOLO or CSV"
	}
	c.Flags().StringVar(&env.path, "env", "", help+" (default: the embedded example)")
	if d.hasOwnReader() {
		return env
	}
	c.Flags().StringVar(&env.image, "image", "", "the id or file `name` of one image in a detector's file")
	detectorFlags(c.Flags(), &env.detector)
	return env
}

func (d Domain) hasOwnReader() bool { return d.ReadEnvironment != nil || d.ReadEnvironmentBytes != nil }

// LoadEnvironment reads an environment file, or with no path the first embedded example.
func (d Domain) LoadEnvironment(path string) (*world.Env, error) {
	return d.loadEnvironment(context.Background(), envFlags{path: path})
}

// openEnvironment is how a command that answers loads its environment. It tells the user how a picture or a
// detector's file was read. The notes of a domain's own reader wait for an explanation.
func (d Domain) openEnvironment(ctx context.Context, c *cobra.Command, from envFlags) (*world.Env, error) {
	env, err := d.loadEnvironment(ctx, from)
	if err != nil {
		return nil, err
	}
	if err := env.CheckDoubt(); err != nil {
		return nil, fmt.Errorf("%s: %w", from.path, err)
	}
	if env.Picture != nil || !d.hasOwnReader() {
		for _, note := range env.Notes {
			c.PrintErrln(note)
		}
	}
	return env, nil
}

// warnOfMisfit tells the user if the model can see little in an environment.
func warnOfMisfit(c *cobra.Command, m *model.Model, env *world.Env) {
	misfit := m.Misfit(c.Context(), env)
	if misfit == "" {
		return
	}
	c.PrintErrln(misfit)
	c.PrintErrf("Give it an environment like those that it knows with --env, or try some with serve --data %s\n",
		cmp.Or(m.Summary.Data, "DATASET"))
}

func (d Domain) loadEnvironment(ctx context.Context, from envFlags) (*world.Env, error) {
	if from.path == "" && len(d.Examples) == 0 {
		return nil, errors.New("this binary has no embedded example; give an environment with --env")
	}
	if from.path == "" {
		from.path = d.Examples[0].Name
		return d.parseEnvironment(ctx, from, []byte(d.Examples[0].Text))
	}
	from.detector.Beside = true
	// The path may be a pipe that never ends.
	return await(ctx, func() (*world.Env, error) {
		raw, err := files.Read(from.path, limit.FileBytes)
		if err != nil {
			return nil, err
		}
		return d.parseEnvironment(ctx, from, raw)
	})
}

// ParseEnvironment reads the bytes of an environment file. It is the one reader behind the command line,
// the API and the playground, and opens no file: the name serves only for messages and to tell formats apart.
func (d Domain) ParseEnvironment(ctx context.Context, file string, raw []byte) (*world.Env, error) {
	return d.parseEnvironment(ctx, envFlags{path: file}, raw)
}

func (d Domain) parseEnvironment(ctx context.Context, from envFlags, raw []byte) (*world.Env, error) {
	isPicture := files.IsPicture(raw)
	switch {
	case isPicture && d.Theory.ReadPicture != nil && (from.image != "" || hasDetectorFlags(from.detector)):
		return nil, fmt.Errorf("%s is a picture, and takes none of the flags for a detector's file", from.path)
	case isPicture && d.Theory.ReadPicture != nil:
		return d.Theory.ReadPicture(ctx, d.Theory.Schema, from.path, raw)
	case d.ReadEnvironmentBytes != nil:
		return d.ReadEnvironmentBytes(ctx, from.path, raw)
	case isPicture:
		return nil, fmt.Errorf("%s is a picture, and %s does not read pictures; give it an environment file",
			from.path, d.Theory.Name)
	}
	content, err := files.Decode(from.path, raw)
	if err != nil {
		return nil, err
	}
	if d.ReadEnvironment != nil {
		return d.ReadEnvironment(from.path, content)
	}
	env, err := d.parseDetections(from, content)
	if !errors.Is(err, detect.ErrOtherFormat) {
		return env, err
	}
	env, err = d.Theory.Schema.Parse(from.path, content)
	switch {
	case err != nil && !table.IsJSON(content):
		return nil, fmt.Errorf("%w; nor is it YOLO's text, or a CSV of boxes with a header", err)
	case err == nil && (from.image != "" || hasDetectorFlags(from.detector)):
		return nil, fmt.Errorf("%s is an environment, and takes none of the flags for a detector's file", from.path)
	}
	return env, err
}

// parseDetections makes an environment of one image in a detector's file.
func (d Domain) parseDetections(from envFlags, content string) (*world.Env, error) {
	from.detector.Schema = d.Theory.Schema
	source, err := detect.Parse(from.path, content, from.detector)
	if err != nil {
		return nil, err
	}
	if err := source.Fit(); err != nil {
		return nil, err
	}
	image, err := source.Pick(from.image)
	if err != nil {
		return nil, err
	}
	env, err := source.Environment(image)
	if err != nil {
		return nil, err
	}
	env.Notes = source.Notes
	return env, nil
}
