package main

import (
	"fmt"
	"strings"
	"testing"
)

// loop takes a new module from generate to an answer.
func (s shell) loop(name string) {
	s.Helper()
	s.run("rm -r generated; make generate test build", "ok  \texample.com/"+name+"/generated")
	s.run("bin/"+name+` ask --json "how many apples are ripe"`, "\n  \"denotation\": 2,")
}

// synthesize takes the starter's environments, with no file of questions, to a model that is scored on others.
func (s shell) synthesize(bin string) {
	s.run(`mkdir bare; cp data/environments.jsonl bare; echo 'mellow := ADJ : ripe' > bare/lexicon.txt`)
	s.run(bin+" synthesize --data bare --out one --count 200 --threads 1", "wrote 8 environments and 200 questions")
	s.run(bin + " synthesize --data bare --out four --count 200 --threads 4; diff -r one four")
	s.run(`cmp bare/lexicon.txt one/lexicon.txt; grep '"declined":true' one/questions.jsonl`)
	s.run(bin + " synthesize --data one --out other --count 50 --seed 2 --answerable")
	s.fail("grep declined other/questions.jsonl")
	s.run(bin+" train --data one --out one.model --epochs 1", "0 skipped")
	s.run(bin+" eval --data other --model one.model --given environment --json", `"total": 50`)

	s.fail(bin+" synthesize --data one --out one/.", "would be lost")
	s.fail(bin+" synthesize --data one --out data", "will not overwrite")
	s.fail(bin+" synthesize --data one --out none --count 0", "at least 1")
	s.fail(bin+" eval --data bare", "the data set has no questions")
}

func TestLoopWithReplace(t *testing.T) {
	s := newShell(t)
	s.run(`p3 new "My Fruit" --replace "$P3"`)
	s.fail(`p3 new "My Fruit" --replace "$P3"`, "is already there")
	s.fail(`p3 new other --replace .`, "is not a copy of p3")
	s = s.in("My Fruit")
	s.follow("its README", parse(s.read("README.md")).blocks)
	s.run(`bin/my_fruit ask --json "which plums are ripe"`, "\n  \"denotation\": [\n    \"victoria\"\n  ],")

	t.Run("synthesize", func(t *testing.T) { s.under(t).synthesize("bin/my_fruit") })

	const wrong = "  - {environment: example.json, form: count(is_plum), expect: 7}"
	theory := s.read("theory.yaml")
	s.write("theory.yaml", theory+wrong+"\n")

	t.Run("stale code fails its test", func(t *testing.T) {
		s := s.under(t)
		s.fail("go test ./generated", "theory.yaml has changed since this package was generated; run go generate")
		s.fail("p3 gen theory.yaml --out generated --check", "is stale")
	})

	t.Run("a failing example shows its line", func(t *testing.T) {
		place := fmt.Sprintf("theory.yaml:%d:5", strings.Count(theory, "\n")+1)
		s.under(t).fail("make generate test",
			place+": this example fails", wrong, "expected: 7", "found:    2, from count(")
	})
}
