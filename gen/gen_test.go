package gen_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/imports"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

var theories = []string{
	"scene", "foodweb", "geoquery", "nlvr", "clevr",
	"testbed/paper", "testbed/bench", "testbed/names", "testbed/kitchen", "testbed/room", "testbed/yard",
}

func compile(t *testing.T, path, out string) *gen.Output {
	t.Helper()
	output, diags, err := gen.Compile(path, out)
	if output == nil || err != nil {
		t.Fatalf("%v\n%s", err, diags)
	}
	return output
}

// The committed packages are the golden files, and go vet sees them with all other code.
func TestCommittedOutputIsCurrentAndFormatted(t *testing.T) {
	for _, name := range theories {
		output := compile(t, "../theory/"+name+"/theory.yaml", "../generated/"+name)
		if err := output.Verify(); err != nil {
			t.Error(err)
		}
		for _, file := range output.Files {
			if !strings.HasSuffix(file.Name, ".go") {
				continue
			}
			formatted := testbed.Must(imports.Process(filepath.Join(output.Dir, file.Name), file.Content, nil))
			if !bytes.Equal(formatted, file.Content) {
				t.Errorf("goimports would change %s of %s", file.Name, name)
			}
		}
	}
}

const small = `theory: t
predicates:
  café: {args: {x: entity}, features: {bias: 1}}
functions:
  f:
    args: {x: entity}
    returns: bool
    body: |
      not café(x)
`

func TestATheoryMeansTheSameHoweverItIsSaved(t *testing.T) {
	meaning := func(source string) map[string]string {
		theory, diags, err := gen.Check(filepath.Join(testbed.Write(t, "theory.yaml", source), "theory.yaml"))
		if theory == nil {
			t.Fatalf("%v\n%s", err, diags)
		}
		return theory.Runtime.Meaning
	}
	want := meaning(small)
	commented := "# a\n---\n" + strings.Replace(small, "not café(x)", "# b\n      not (café( x ))  # c", 1)
	merge := strings.NewReplacer(
		"café: {args: {x: entity},", "café: {<<: &one {args: {x: entity}},",
		"    args: {x: entity}\n", "    <<: *one\n")
	for name, source := range map[string]string{
		"CRLF":                strings.ReplaceAll(small, "\n", "\r\n"),
		"byte-order mark":     "\ufeff" + small,
		"blank lines":         strings.ReplaceAll(small, "\n", "  \n\n"),
		"comments":            commented,
		"decomposed accents":  strings.Replace(small, "é", "e\u0301", 1),
		"anchors and a merge": merge.Replace(small),
	} {
		if got := meaning(source); !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	if maps.Equal(meaning(strings.Replace(small, "not ", "", 1)), want) {
		t.Error("a changed body has the same meaning")
	}
}

func TestAnIntFunctionServesAsAFloatKey(t *testing.T) {
	const source = `theory: t
functions:
  key: {args: {x: ARG}, returns: int, body: 1}
  best: {returns: entity, body: "argmax(entities, key)"}
`
	for arg, fits := range map[string]bool{"entity": true, "string": false} {
		dir := testbed.Write(t, "theory.yaml", strings.Replace(source, "ARG", arg, 1))
		output, diags, err := gen.Compile(filepath.Join(dir, "theory.yaml"), filepath.Join(dir, "out"))
		if err != nil || (output != nil) != fits {
			t.Errorf("a key of %s: compiled is %t, want %t: %v\n%s", arg, output != nil, fits, err, diags)
		}
	}
}

func TestWritingNeverDamagesWhatIsThere(t *testing.T) {
	dir := testbed.Write(t, "theory.yaml", small)
	path, out := filepath.Join(dir, "theory.yaml"), filepath.Join(dir, "out")
	first := compile(t, path, out)
	if first.Verify() == nil || first.Write() != nil {
		t.Fatal("a missing package should be stale, and then be written")
	}
	testbed.Must(0, os.WriteFile(path, []byte(small+"      oops\n"), 0o600))
	output, _, _ := gen.Compile(path, out)
	if output != nil || first.Verify() != nil {
		t.Error("a failed run should give no output, and leave the old whole")
	}
	testbed.Must(0, os.WriteFile(path, []byte(strings.Replace(small, "not ", "", 1)), 0o600))
	testbed.Must(0, os.WriteFile(filepath.Join(out, "theory.go"), []byte("package mine\n"), 0o600))
	err := compile(t, path, out).Write()
	if err == nil || !strings.Contains(err.Error(), "will not overwrite") {
		t.Errorf("got %v", err)
	}
	if len(testbed.Must(os.ReadDir(out))) != len(first.Files) {
		t.Error("a refused write added or removed a file")
	}
	for _, file := range first.Files {
		now := testbed.Must(os.ReadFile(filepath.Join(out, file.Name)))
		if file.Name != "theory.go" && !bytes.Equal(now, file.Content) {
			t.Errorf("a refused write changed %s", file.Name)
		}
	}
}

// inModule makes a directory in this module, from which the runtime can be imported.
func inModule(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := testbed.Must(os.MkdirTemp(".", "_test"))
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	for name, content := range files {
		testbed.Must(0, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

func TestGoFunctionsAreCheckedAgainstTheirDeclarations(t *testing.T) {
	dir := inModule(t, map[string]string{
		"theory.yaml": `theory: t
functions:
  wrong: {args: {n: int}, returns: bool, go: true}
  absent: {returns: float, go: true}
  right: {returns: int, go: true}
`,
		"hooks.go": `package mine
type Hooks struct{}
func (Hooks) Wrong(n string) bool { return true }
func (*Hooks) Right() int { return 1 }
`,
	})
	_, diags, err := gen.Compile(filepath.Join(dir, "theory.yaml"), filepath.Join(dir, "out"))
	got := diags.String()
	const (
		wrong  = "theory.yaml:3:3: type mismatch: expected the method Wrong(n int) bool, found Wrong(n string) bool"
		absent = "theory.yaml:4:3: mine.Hooks needs the method Absent() float64"
	)
	if err != nil || len(diags) != 2 || !strings.Contains(got, wrong) || !strings.Contains(got, absent) {
		t.Errorf("got %v\n%s", err, got)
	}
}

func TestOutputForAnotherRuntimeSaysToGenerateAgain(t *testing.T) {
	files := map[string]string{}
	path := filepath.Join(testbed.Write(t, "theory.yaml", small), "theory.yaml")
	for _, file := range compile(t, path, t.TempDir()).Files {
		files[file.Name] = strings.Replace(string(file.Content), "IfThisIsUndefined", "IfThisWasUndefined", 1)
	}
	output, err := exec.Command("go", "build", "./"+inModule(t, files)).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "RunGoGenerate") {
		t.Errorf("got %v: %s", err, output)
	}
}

// throughJSON returns v as the validator would read it from a JSON file.
func throughJSON(v any) any {
	encoded := testbed.Must(json.Marshal(v))
	return testbed.Must(jsonschema.UnmarshalJSON(bytes.NewReader(encoded)))
}

// validator returns a check of YAML or JSON documents against a schema.
func validator(t *testing.T, schema *world.JSONSchema) func(document []byte) error {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	testbed.Must(0, compiler.AddResource("schema.json", throughJSON(schema)))
	compiled := compiler.MustCompile("schema.json")
	return func(document []byte) error {
		var parsed map[string]any
		testbed.Must(0, yaml.Unmarshal(document, &parsed))
		return compiled.Validate(throughJSON(parsed))
	}
}

func TestSchemas(t *testing.T) {
	validate := validator(t, load.Schema())
	for _, name := range theories {
		if err := validate(testbed.Must(os.ReadFile("../theory/" + name + "/theory.yaml"))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, library := range testbed.Must(filepath.Glob("load/std/*.yaml")) {
		source := testbed.Must(os.ReadFile(library))
		if err := validate(source); err != nil {
			t.Errorf("%s: %v", library, err)
		}
		got := diagnose(t, "theory.yaml", string(source)).String()
		if !strings.Contains(got, `needs the key "theory"`) {
			t.Errorf("%s passes as a theory: %s", library, got)
		}
	}
	if validate([]byte("environment: {entity: {size: float}}")) == nil {
		t.Error("the schema of theories allows a theory with no name")
	}
	if validate([]byte(strings.Replace(small, "returns", "retruns", 1))) == nil {
		t.Error("the schema of theories allows a misspelled key")
	}
	theory, _ := testbed.Kitchen()
	validate = validator(t, theory.Schema.JSONSchema())
	if err := validate([]byte(testbed.Table)); err != nil {
		t.Error(err)
	}
	if validate([]byte(strings.Replace(testbed.Table, `"hot"`, `"tepid"`, 1))) == nil {
		t.Error("the schema of environments allows an unknown enum value")
	}
}
