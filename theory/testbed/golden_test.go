package testbed_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/geoquery"
	"github.com/p3-lang/p3/theory/scene"
	"github.com/p3-lang/p3/theory/testbed"
)

var update = flag.Bool("update", false, "rewrite the golden runs, after a change that is meant to alter answers")

// A golden run trains on generated data and answers its questions. It shows any change in what is learned or said.
func TestGoldenRuns(t *testing.T) {
	for _, domain := range []cli.Domain{scene.Domain(), foodweb.Domain(), geoquery.Domain()} {
		for _, preset := range []string{"default", "paper"} {
			name := domain.Theory.Name + "-" + preset
			t.Run(name, func(t *testing.T) {
				if runtime.GOARCH != "amd64" {
					t.Skip("Go fuses multiplications and additions on this processor, which breaks ties differently")
				}
				compareGolden(t, filepath.Join("testdata", "golden", name+".txt"), goldenRun(t, domain, preset))
			})
		}
	}
}

func goldenRun(t *testing.T, domain cli.Domain, preset string) string {
	set := testbed.Must(data.Load(domain.Theory, filepath.Join("testdata", "release-1", domain.Theory.Name, "data")))
	s := testbed.Must(settings.Preset(domain.Theory.Training, strings.TrimPrefix(preset, "default")))
	s.Epochs, s.PriorEpochs = 2, 1
	m := testbed.Must(model.Train(t.Context(), domain.Theory, set, s, model.Job{}))
	var run strings.Builder
	for _, epoch := range m.Summary.Epochs {
		fmt.Fprintf(&run, "loss %.6f, %d skipped\n", epoch.Loss, epoch.Skipped)
	}
	for _, q := range set.Questions {
		a := testbed.Must(m.Ask(t.Context(), model.QueryOf(q, nil)))
		fmt.Fprint(&run, q.ID, ": ")
		if a.Answer != nil {
			fmt.Fprintf(&run, "option %d, ", *a.Answer)
		}
		if a.Denotation != nil {
			fmt.Fprintf(&run, "%s from %s, %.6f, pruned %.6f", a.Denotation, *a.Form, *a.Probability, max(a.Pruned, 0))
			fmt.Fprintf(&run, ", margin %.6f", a.Margin)
		}
		fmt.Fprintln(&run, a.Reason)
	}
	return run.String()
}

func compareGolden(t *testing.T, path, got string) {
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	gotLines := strings.Split(got, "\n")
	for i, want := range strings.Split(string(testbed.Must(os.ReadFile(path))), "\n") {
		if i >= len(gotLines) || gotLines[i] != want {
			t.Fatalf("%s:%d differs\ngot  %s\nwant %s", path, i+1, gotLines[min(i, len(gotLines)-1)], want)
		}
	}
}
