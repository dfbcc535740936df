package scene_test

import (
	"testing"

	generated "github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/scene"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestEveryKindOfLexiconLine(t *testing.T) {
	theory := generated.Theory()
	for line, want := range map[string]string{
		`N,red 0`:                     "lambda x: category['red'](x)",
		`N/N,red 0 0`:                 "lambda f, x: f(x) and category['red'](x)",
		`P/N,by-rel 0 1`:              "lambda f, x: exists(lambda y: f(y) and relation['by'](x, y))",
		`P\N,by-rel 1 0`:              "lambda f, x: exists(lambda y: f(y) and relation['by'](y, x))",
		`N\N/N,by-rel 0 0 1`:          "lambda f, g, x: g(x) and exists(lambda y: f(y) and relation['by'](x, y))",
		`S/N/N,by-rel 0 1 0`:          "lambda f, g, x: f(x) and exists(lambda y: g(y) and relation['by'](x, y))",
		`N,kb-ignore 0`:               "lambda x: True",
		`N/N,kb-ignore 0 0`:           "lambda f, x: f(x)",
		`N/P,kb-equal 0 1`:            "lambda f, x: f(x)",
		`S\N/N,kb-ignore-equal 0 0 1`: "lambda f, g, x: f(x) and g(x)",
		`N,kb-Old_Mill 0`:             "lambda x: called(x, 'old mill')",
		`N/N,kb-Old_Mill 0 0`:         "lambda f, x: f(x) and called(x, 'old mill')",
	} {
		dir := town(t, entities(), relations, examples, "word,"+line)
		draft := testbed.Must(scene.Import(dir, scene.ImportOptions{}))
		theory.Language.Lexicon = testbed.Must(draft.Set(theory)).Lexicons
		entries := testbed.Must(model.New(theory, settings.Default())).Lexicon.Entries
		if len(entries) != 1 || !entries[0].Form.Equal(testbed.Must(theory.Signature.Parse(want))) {
			t.Errorf("%s: got %v, want %s", line, draft.Lexicon, want)
		}
	}
}
