package logic_test

import (
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/theory/testbed"
)

var signature = func() *logic.Signature {
	theory, _ := testbed.Kitchen()
	return theory.Signature
}()

func parse(source string) *logic.Term { return testbed.Must(signature.Parse(source)) }

func TestEqualFormsAreOneTerm(t *testing.T) {
	for _, group := range [][]string{
		{
			"lambda x: clean(x)", "clean", "lambda other: (clean)(other)", "(lambda f: f)(clean)",
			"lambda x: clean(x) and True and clean(x)",
		},
		{
			"lambda x: clean(x) and is_hot(x) and seems['a'](x)",
			`lambda y: (seems["A"](y) and clean(y)) and is_hot(y)`,
		},
		{"lambda x: on(entity('cup'), x)", "on(entity(‘cup’))"},
		{"lambda x: lambda y: on(y, x)", "lambda y, x: on(x, y)"},
		{"lambda x: stacked(x)", "lambda x, y: stacked(x)(y)"},
		{"choose([1, 2])", "choose(1, 2.0)"},
		{"hot", "heat.hot"},
	} {
		for _, source := range group {
			term := parse(source)
			if term.String() != group[0] || !term.Equal(parse(group[0])) {
				t.Errorf("%s gave %s, want %s", source, term, group[0])
			}
		}
	}
	if parse("coin and coin").Equal(parse("coin")) {
		t.Error("two tosses of a coin became one")
	}
}

func TestSubstitutionCapturesNoVariable(t *testing.T) {
	that := parse("lambda f, g, x: g(x) and exists(lambda y: f(y) and on(x, y))")
	inner := logic.Apply(that, parse("is_hot"), parse("clean"))
	want := parse("lambda a: clean(a) and " +
		"exists(lambda b: clean(b) and on(a, b) and exists(lambda c: is_hot(c) and on(b, c)))")
	if got := logic.Apply(that, inner, parse("clean")); !got.Equal(want) {
		t.Errorf("got %s", got)
	}
}

func TestTypes(t *testing.T) {
	for source, want := range map[string]string{
		"clean":                                 "set[entity]",
		"count(clean) + 1":                      "int",
		"count(clean) / 2":                      "float",
		"1 + 0.5":                               "float",
		"stacked(entity('a'))(entity('b'))":     "bool",
		"lambda f: f(entity('a'))":              "set[func[entity, bool]]",
		"argmax(clean, lambda x: count(on(x)))": "entity",
		"lambda h: h != hot":                    "set[heat]",
		"some(clean, stacked(entity('a')))":     "bool",
		"clean(1)":                              "expected entity, found int",
		"lambda n: n > 1":                       "declares no domain",
		"on":                                    "type mismatch",
		"clean(entity('a'), 2)":                 "too many arguments",
		"lambda f: f(f)":                        "type mismatch",
		"hot + 1":                               "type mismatch",
	} {
		typed, err := signature.Check(parse(source))
		if err == nil && typed.Type.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want %s", source, typed, err, want)
		}
	}
}

func TestFaultyForms(t *testing.T) {
	for source, want := range map[string]string{
		"count(claen)":                       `column 7: unknown name "claen" (did you mean "clean"?)`,
		"count(":                             "syntax error",
		"seems(1)":                           "needs a word",
		"":                                   "expected one expression",
		"[x for x in entities]":              "put this in a function",
		"(lambda x: x(x))(lambda x: x(x))":   "cannot be applied",
		strings.Repeat("not ", 999) + "coin": "P3_MAX_NESTING",
	} {
		_, err := signature.Parse(source)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", source, err, want)
		}
	}
}

// FuzzForm checks that whatever parses prints as itself, and can be checked without a panic.
func FuzzForm(f *testing.F) {
	for _, seed := range []string{
		"lambda x: not (clean(x) or on(x, entity('a \"b'))) and 1 - (2 - -3.5) >= count(seems['é'])",
		"choose(hot, cold) in [warm]",
		"lambda f, g: f(g)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		term, err := signature.Parse(source)
		if err != nil {
			return
		}
		if _, err := signature.Check(term); err != nil {
			return
		}
		again, err := signature.Parse(term.String())
		if err != nil && !strings.Contains(err.Error(), "P3_MAX") || err == nil && !again.Equal(term) {
			t.Errorf("%q prints as %s, which reads as %v, %v", source, term, again, err)
		}
	})
}

func TestUnusedKeywordsAreNames(t *testing.T) {
	for _, name := range strings.Fields("as class def from is load with yield") {
		typ := logic.Func(logic.String, logic.String, logic.Bool)
		takesTwo := &logic.Const{Name: name, Type: typ, Arity: 2, Entry: 1}
		own := logic.NewSignature([]*logic.Const{takesTwo}, nil)
		call := name + "('load', \"it's " + name + "\")"
		for source, want := range map[string]string{call: call, "lambda " + name + ": " + name: "lambda x: x"} {
			term, err := own.Parse(source)
			if err != nil || term.String() != want {
				t.Errorf("%s: got %v, %v", source, term, err)
			}
		}
	}
}

func TestDecomposedAccentsMeanTheSameAsComposedOnes(t *testing.T) {
	typ := logic.Func(logic.String, logic.Bool)
	own := logic.NewSignature([]*logic.Const{{Name: "pr\u00eat", Type: typ, Arity: 1, Entry: 1}}, nil)
	for source, want := range map[string]string{
		"pre\u0302t('cafe\u0301')":           "pr\u00eat('caf\u00e9')",
		"pre\u0302t(‘cafe\u0301’)":           "pr\u00eat('caf\u00e9')",
		"pre\u0302t('cafe\\u0301')":          "pr\u00eat('caf\u00e9')",
		"lambda e\u0301: pre\u0302t(\u00e9)": "lambda x: pr\u00eat(x)",
		// The tilde does not join the letter of the escape.
		"pre\u0302t('\\n\u0303')": "pr\u00eat('\\n\u0303')",
	} {
		term, err := own.Parse(source)
		if err != nil || term.String() != want {
			t.Errorf("%+q: got %+q, %v", source, term, err)
		}
	}
}
