package write_test

import (
	"flag"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/generated/geoquery"
	"github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/internal/english/write"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/theory/testbed"
)

var update = flag.Bool("update", false, "rewrite the texts in testdata")

func words(phrases ...string) []string { return phrases }

// kitchen has attributes, prepositions and a measure, which the food web lacks.
func kitchen() *vm.Theory {
	theory, _ := testbed.Kitchen()
	worded := *theory
	worded.Language.Setting = words("kitchen")
	worded.Language.Words = []vm.Lexeme{
		{Name: "clean", Shape: vm.ShapeTest, Adjective: words("clean", "spotless"), Doc: "Whether x has been washed."},
		{Name: "seems", Member: "pot", Shape: vm.ShapeTest, Noun: words("pot", "pan")},
		{Name: "seems", Member: "dish", Shape: vm.ShapeTest, Noun: words("dish")},
		{Name: "on", Shape: vm.ShapeRelation, Preposition: words("on", "on top of")},
		{Name: "beside", Shape: vm.ShapeRelation, Preposition: words("beside"), SubjectNoun: words("neighbor")},
		{Name: "stacked", Shape: vm.ShapeRelation, Verb: words("carry", "hold")},
		{Name: "warmth", Shape: vm.ShapeAttribute, Noun: words("temperature")},
		{Name: "heat.cold", Shape: vm.ShapeValue, Adjective: words("cold", "chilly")},
		{Name: "heat.warm", Shape: vm.ShapeValue, Adjective: words("warm")},
		{Name: "heat.hot", Shape: vm.ShapeValue, Adjective: words("hot")},
		{
			Name: "burden", Shape: vm.ShapeMeasure,
			Noun: words("load"), More: words("heavy"), Less: words("light"), Unit: words("gram"),
		},
	}
	return &worded
}

// atlas is GeoQuery with a few words of the test's own: proper names, a function, and a reverse verb.
func atlas() *vm.Theory {
	theory := wordless(geoquery.Theory())
	theory.Language.ProperNames = new(true)
	theory.Language.Words = []vm.Lexeme{
		{Name: "state", Shape: vm.ShapeTest, Noun: words("state")},
		{Name: "city", Shape: vm.ShapeTest, Noun: words("city")},
		{Name: "river", Shape: vm.ShapeTest, Noun: words("river")},
		{Name: "major", Shape: vm.ShapeTest, Adjective: words("major")},
		{Name: "capital_of", Shape: vm.ShapeFunction, Noun: words("capital")},
		{Name: "next_to", Shape: vm.ShapeRelation, Verb: words("border"), Symmetric: true},
		{
			Name: "loc", Shape: vm.ShapeRelation,
			Verb: words("lie in"), Preposition: words("in"), ReverseVerb: words("contain"),
		},
		{Name: "population", Shape: vm.ShapeMeasure, Noun: words("population"), More: words("populous")},
		{Name: "area", Shape: vm.ShapeMeasure, Noun: words("area"), Unit: words("square mile")},
	}
	return theory
}

// wordless is a theory as an earlier release compiled it.
func wordless(theory *vm.Theory) *vm.Theory {
	old := *theory
	old.Language = vm.Language{Mentions: theory.Language.Mentions}
	return &old
}

var theories = map[string]*vm.Theory{
	"foodweb":           foodweb.Theory(),
	"geoquery":          atlas(),
	"kitchen":           kitchen(),
	"wordless-foodweb":  wordless(foodweb.Theory()),
	"wordless-geoquery": wordless(geoquery.Theory()),
	"wordless-scene":    wordless(scene.Theory()),
}

// example is a paragraph of a file in testdata: "FORM => DENOTATION", and then the reading and the sentence.
type example struct {
	heading, want string
	form          *logic.Term
	denotation    value.Datum
}

func examples(t testing.TB, name string) (all []example) {
	t.Helper()
	content := string(testbed.Must(os.ReadFile("testdata/" + name + ".txt")))
	for paragraph := range strings.SplitSeq(strings.TrimSpace(content), "\n\n") {
		heading, want, _ := strings.Cut(paragraph, "\n")
		source, denotation, _ := strings.Cut(heading, " => ")
		form, err := theories[name].Signature.Parse(source)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		all = append(all, example{heading: heading, want: want, form: form, denotation: datum(denotation)})
	}
	return all
}

// datum reads {a set}, [a list], a record as field=value&field=value, a :symbol, a number, a bool or an entity.
func datum(text string) value.Datum {
	if sort, ok := map[byte]value.Sort{'{': value.SortSet, '[': value.SortList}[text[0]]; ok {
		collection := value.Datum{Sort: sort}
		for item := range strings.FieldsFuncSeq(text[1:len(text)-1], func(r rune) bool { return r == ',' }) {
			collection.Items = append(collection.Items, datum(strings.TrimSpace(item)))
		}
		return collection
	}
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err == nil:
		return value.Datum{Sort: value.SortNumber, Number: number}
	case text == "true", text == "false":
		return value.Datum{Sort: value.SortBool, Number: value.Indicator(text == "true")}
	case text[0] == ':':
		return value.Datum{Sort: value.SortSymbol, Text: text[1:]}
	case !strings.Contains(text, "="):
		return value.Datum{Sort: value.SortEntity, Text: text}
	}
	record := value.Datum{Sort: value.SortRecord}
	for field := range strings.SplitSeq(text, "&") {
		name, item, _ := strings.Cut(field, "=")
		record.Fields = append(record.Fields, name)
		record.Items = append(record.Items, datum(item))
	}
	return record
}

// A reading that the theory has no words for is marked with a tilde.
func TestReadingsAndSentences(t *testing.T) {
	for name, theory := range theories {
		w := write.New(theory)
		var paragraphs []string
		for _, e := range examples(t, name) {
			reading, ok := w.Reading(e.form)
			if !ok {
				reading = "~ " + reading
			}
			got := reading + "\n" + w.Sentence(e.form, e.denotation)
			paragraphs = append(paragraphs, e.heading+"\n"+got+"\n")
			if got != e.want && !*update {
				t.Errorf("%s: %s\ngot:\n%s\nwant:\n%s", name, e.heading, got, e.want)
			}
		}
		if *update {
			if err := os.WriteFile("testdata/"+name+".txt", []byte(strings.Join(paragraphs, "\n")), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestAnUnsureAnswerSaysSo(t *testing.T) {
	theory := theories["foodweb"]
	for _, c := range []struct {
		form, denotation string
		probability      float64
		want             string
	}{
		{"producer(the('oak'))", "true", 0.9, "Yes. The oak is a producer."},
		{"producer(the('oak'))", "true", 0.7, "Probably yes. It seems that the oak is a producer."},
		{"producer(the('oak'))", "false", 0.7, "Probably not. It seems that the oak is not a producer."},
		{"lambda x: feeds_on(x, the('oak'))", "{vole}", 0.3, "Possibly, the vole eats the oak."},
	} {
		form := testbed.Must(theory.Signature.Parse(c.form))
		if got := write.New(theory).Hedged(form, datum(c.denotation), c.probability); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func BenchmarkReadingAndSentence(b *testing.B) {
	w, all := write.New(theories["foodweb"]), examples(b, "foodweb")
	for i := 0; b.Loop(); i++ {
		e := all[i%len(all)]
		w.Reading(e.form)
		w.Sentence(e.form, e.denotation)
	}
}
