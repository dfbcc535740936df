package emit

import (
	"path"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/load"
)

// HookPackage says where a theory's Go functions are, for its tests to import.
type HookPackage struct {
	// Generated and Path are the import paths of the generated package and of the functions' own.
	// Path is empty if there are no functions, and Generated too if the package is in no module.
	Generated, Path string
	// Type is the type whose methods they are.
	Type string
}

// Tests returns the package's test file. dir leads from the package to the theory.
func (e *Emitter) Tests(dir string, hooks HookPackage) ([]File, error) {
	file := e.newFile("")
	theory := jen.Id("Theory").Call()
	if hooks.Generated != "" {
		// An external test spares the package a second compilation. It can also import hooks that import the package.
		file = e.newFile("_test")
		file.ImportAlias(hooks.Generated, "generated")
		theory = jen.Qual(hooks.Generated, "Theory").Call()
	}
	if hooks.Path != "" {
		file.ImportAlias(hooks.Path, "hooks")
		theory = jen.Qual(hooks.Generated, "Theory").Call(jen.New(jen.Qual(hooks.Path, hooks.Type)))
	}
	test := func(name string, body jen.Code) {
		file.Line().Func().Id(name).Params(jen.Id("t").Op("*").Qual("testing", "T")).Block(body)
	}
	digests := map[string]string{}
	for _, source := range e.Spec.Files {
		if !source.Standard {
			digests[source.Name] = source.Digest
		}
	}
	digestMap := jen.Map(jen.String()).String().Add(sorted(digests, lit))
	test("TestGeneratedCodeIsCurrent", rt("theorytest.Current").Call(jen.Id("t"), jen.Lit(dir), digestMap))
	if len(e.Spec.Examples) > 0 {
		suite := rt("theorytest.Suite").Add(lines(
			key("Theory", theory),
			textKey("Dir", dir),
			textKey("Data", slashed(e.Spec.Data)),
			textKey("Model", slashed(e.Spec.Model)),
			listKey("Examples", "theorytest.Example", each(e.Spec.Examples, example)),
		))
		test("TestExamples", suite.Dot("Run").Call(jen.Id("t")))
	}
	at := slices.IndexFunc(e.Spec.Examples, func(e load.Example) bool { return e.Environment.Given() })
	if at >= 0 && len(e.Spec.Language.Words) > 0 {
		file := path.Join(dir, slashed(e.Spec.Examples[at].Environment))
		test("TestRoundTrip", rt("theorytest.RoundTrip").Call(jen.Id("t"), theory, jen.Lit(file)))
	}
	return render(source{"theory_test.go", file})
}

func slashed(name load.Text) string {
	if !name.Given() {
		return ""
	}
	return path.Clean(name.Value)
}

func example(e load.Example) *jen.Statement {
	return lines(
		textKey("Place", e.Pos.Portable()),
		key("Source", verbatim(e.Pos.Source())),
		textKey("Environment", slashed(e.Environment)),
		textKey("Question", e.Question.Value),
		textsKey("Options", e.Options),
		textKey("Form", e.Form.Value),
		keyIf(e.Expect != "", "Expect", verbatim(e.Expect)),
		textKey("Reading", e.Reading.Value),
		textKey("Sentence", e.Sentence.Value),
		flagKey("Declined", e.Declined),
		keyIf(e.Accuracy > 0, "Accuracy", jen.Lit(e.Accuracy)),
		textKey("Data", slashed(e.Data)),
		intKey("Folds", e.Folds),
	)
}
