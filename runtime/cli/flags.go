package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
)

// The flags here belong to several commands, and are declared once so that their help is the same in each.

func modelFlag(c *cobra.Command) *string {
	return c.Flags().String("model", "", "a model `file` (default: the embedded model)")
}

func dataFlag(c *cobra.Command) *string {
	dir := c.Flags().String("data", "", "a data set's `directory`")
	command.Require(c, "data")
	return dir
}

func threadsFlag(c *cobra.Command) *int {
	return c.Flags().Int("threads", 0, "how many threads to use; results do not depend on it (default: all processors)")
}

func jsonFlag(c *cobra.Command) *bool { return c.Flags().Bool("json", false, "print JSON") }

func exactFlag(c *cobra.Command) *bool {
	return c.Flags().Bool("exact", false, "keep every execution, or refuse if that is past a limit")
}

func marginFlag(c *cobra.Command) *wantedMargin {
	margin := &wantedMargin{}
	c.Flags().Var(margin, "margin", "the largest error wanted in any probability, as in 0.001; 0 is --exact")
	return margin
}

// wantedMargin is the pflag.Value of --margin.
type wantedMargin struct {
	written string
	most    float64
}

func (w *wantedMargin) String() string { return w.written }
func (w *wantedMargin) Type() string   { return "number" }

func (w *wantedMargin) Set(written string) error {
	most, err := strconv.ParseFloat(written, 64)
	if err != nil || !(most >= 0 && most <= 1) {
		return errors.New("it must be a number from 0 to 1")
	}
	*w = wantedMargin{written: written, most: most}
	return nil
}

func (w *wantedMargin) apply(q *model.Query) {
	q.Margin = w.most
	q.Exact = q.Exact || w.written != "" && w.most == 0
}

func givenFlag(c *cobra.Command) *givenLabels {
	given := &givenLabels{}
	c.Flags().Var(given, "given", "labels to take as input: environment, logical-form, or both with a comma")
	return given
}

// givenLabels is the pflag.Value of --given, in a command that does not train.
type givenLabels struct{ names []string }

func (g *givenLabels) has(name string) bool { return slices.Contains(g.names, name) }

func (g *givenLabels) String() string { return strings.Join(g.names, ",") }
func (g *givenLabels) Type() string   { return "labels" }

// Set adds to the labels. It reads them as the setting "given" does, so that training accepts the same words.
func (g *givenLabels) Set(labels string) error {
	var s settings.Settings
	if _, err := s.Set("given", g.String()+","+labels); err != nil {
		return err
	}
	g.names = s.Given
	return nil
}
