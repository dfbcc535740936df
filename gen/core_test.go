package gen_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/p3-lang/p3/theory/testbed"
)

func TestTheStandardFunctionsGiveWhatTheirExamplesExpect(t *testing.T) {
	read := func(name string) string { return string(testbed.Must(os.ReadFile("testdata/cases/" + name))) }
	dir := inModule(t, map[string]string{"core.yaml": read("core.yaml"), "core.json": read("core.json")})
	out := filepath.Join(dir, "generated")
	if err := compile(t, filepath.Join(dir, "core.yaml"), out).Write(); err != nil {
		t.Fatal(err)
	}
	run := exec.Command("go", "test", ".")
	run.Dir = out
	if output, err := run.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
