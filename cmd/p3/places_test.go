package main

import (
	"strings"
	"testing"
)

func TestNewModuleInAWorkspace(t *testing.T) {
	s := newShell(t).with("GOWORK=")
	s.run("mkdir other; cd other; go mod init example.com/other; cd ..; go work init ./other")
	before := s.read("go.work")
	s.run(`p3 new pears --replace "$P3"`, "gets its own go.work")
	if s.read("go.work") != before {
		t.Error("p3 new changed the user's workspace")
	}
	named := s.with("GOWORK=" + s.dir + "/go.work")
	s = s.in("pears")
	s.loop("pears")
	s.run("go vet ./...")
	named.in("pears").run("make generate")
	s.run("rm go.work; go work use .; go generate ./...; go vet ./...")
	s.fail("bin/pears train --data data --preset paper --out paper.model", "the data set has no questions")
}

const dialsHooks = `package hooks

import generated "example.com/dials/generated"

type Hooks struct{}

func (Hooks) Load(level generated.Level) int { return len(level) }
`

// dialsMain sends labels from the generated types to JSON, back, and into an environment.
const dialsMain = `package main

import (
	"encoding/json"
	"fmt"

	generated "example.com/dials/generated"
)

func main() {
	var sent, received generated.Environment
	sent.Entities = []generated.Entity{{Name: "a"}}
	sent.Labels.Reading = []generated.ReadingLabel{{Value: "a", Value2: generated.LevelHigh}}
	encoded, _ := json.Marshal(sent)
	fmt.Println(string(encoded), json.Unmarshal(encoded, &received))
	env, err := received.Build()
	fmt.Println(received.Labels.Reading, env.Labels[0].Values, err)
}
`

// dials makes the module real/dials, whose theory has an argument named value and a Go function named load.
func (s shell) dials() {
	s.Helper()
	module := s.in("real/dials")
	theory := inCheckout(s.T).read("gen/testdata/cases/argument-named-value.yaml")
	module.write("theory/theory.yaml", theory+`
hooks: {package: ../hooks}
functions:
  load: {args: {from: level}, returns: int, go: true}
examples:
  - {environment: list.json, form: "load(reading(entity('a')))", expect: 4}
  - {environment: object.json, form: "load(reading(entity('a')))", expect: 4}
`)
	const environment = `{"entities": [{"name": "a"}], "labels": {"reading": [LABEL]}}`
	module.write("theory/list.json", strings.Replace(environment, "LABEL", `["a", "high"]`, 1))
	module.write("theory/object.json", strings.Replace(environment, "LABEL", `{"value": "a", "value_": "high"}`, 1))
	module.write("hooks/hooks.go", dialsHooks)
	module.write("main.go", dialsMain)
	module.run(`cp "$P3/go.mod" "$P3/go.sum" .
		go mod edit -module example.com/dials -require github.com/p3-lang/p3@v0.0.0
		go mod edit -replace "github.com/p3-lang/p3=$P3"`)
}

func TestLabelsOfAnArgumentNamedValue(t *testing.T) {
	s := newShell(t)
	s.dials()
	s = s.in("real/dials")
	s.run("p3 gen theory/theory.yaml --out generated; go vet ./...; go test ./generated")
	s.run("go run .", `"reading":[{"value":"a","value_":"high"}]`, "[{a high}] [1] <nil>")
}

func TestSymbolicLinksDoNotChangeTheOutput(t *testing.T) {
	s := newShell(t)
	s.dials()
	s.run("ln -s real/dials module; ln -s real/dials/theory inner")
	s.run("cd module; p3 gen theory/theory.yaml --out generated")
	for _, line := range []string{
		"cd real/dials; p3 gen theory/theory.yaml --out generated",
		"p3 gen module/theory/theory.yaml --out real/dials/generated",
		"p3 gen real/dials/theory/theory.yaml --out module/generated",
		"p3 gen inner/theory.yaml --out module/generated",
		"cd inner; p3 gen theory.yaml --out ../generated",
	} {
		s.run(line + " --check")
	}
	s.run("mv real/dials/hooks elsewhere; ln -s ../../elsewhere real/dials/hooks")
	s.run("cd module; p3 gen theory/theory.yaml --out generated --check")
}
