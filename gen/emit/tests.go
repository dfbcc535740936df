package emit

import (
	"path"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/load"
)

// HookPackage says where a theory's Go functions are, for its tests to import.
type HookPackage struct{ Generated, Path, Type string }

// Tests returns the package's test file. dir leads from the package to the theory.
func (e *Emitter) Tests(dir string, hooks HookPackage) ([]File, error) {
	file, theory := e.newFile(""), jen.Id("Theory").Call()
	if hooks.Path != "" {
		// The hooks may import the generated package, so only an external test can import both.
		file = e.newFile("_test")
		file.ImportAlias(hooks.Generated, "generated")
		file.ImportAlias(hooks.Path, "hooks")
		theory = jen.Qual(hooks.Generated, "Theory").Call(jen.New(jen.Qual(hooks.Path, hooks.Type)))
	}
	digests := map[string]string{}
	for _, source := range e.Spec.Files {
		if !source.Standard {
			digests[source.Name] = source.Digest
		}
	}
	test := func(name string, body jen.Code) {
		file.Line().Func().Id(name).Params(jen.Id("t").Op("*").Qual("testing", "T")).Block(body)
	}
	test("TestGeneratedCodeIsCurrent", rt("theorytest.Current").Call(jen.Id("t"), jen.Lit(dir), jen.Map(jen.String()).String().Add(sorted(digests, lit))))
	if len(e.Spec.Examples) > 0 {
		test("TestExamples", rt("theorytest.Suite").Add(lines(
			key("Theory", true, theory), textKey("Dir", dir), textKey("Data", slashed(e.Spec.Data)), textKey("Model", slashed(e.Spec.Model)),
			listKey("Examples", "theorytest.Example", each(e.Spec.Examples, example)),
		)).Dot("Run").Call(jen.Id("t")))
	}
	return render(map[string]*jen.File{"theory_test.go": file}, "theory_test.go")
}

func slashed(name load.Text) string {
	if !name.Given() {
		return ""
	}
	return path.Clean(name.Value)
}

func example(e load.Example) *jen.Statement {
	return lines(
		textKey("Place", e.Pos.Portable()), key("Source", true, verbatim(e.Pos.Source())), textKey("Environment", slashed(e.Environment)),
		textKey("Question", e.Question.Value), textsKey("Options", e.Options), textKey("Form", e.Form.Value), key("Expect", e.Expect != "", verbatim(e.Expect)),
		key("Accuracy", e.Accuracy > 0, jen.Lit(e.Accuracy)), textKey("Data", slashed(e.Data)), intKey("Folds", e.Folds),
	)
}
