package scene_test

import (
	"fmt"
	"strings"
	"testing"

	generated "github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/scene"
	"github.com/p3-lang/p3/theory/testbed"
)

const (
	relations = "Site 0,Site 1,T,close,1;\n"
	examples  = `# a town
*pond;Site 0,Site 2;
*by-rel;Site 0#Site 1
pond;Site 0,Site 2;0;(lambda $x (and (pond $x)))
pond by harbour;Site 0;1;(lambda $x (exists $y (and (pond $x) (by-rel $x $y) (kb-Site_1 $y))))
moon;;0;
`
	lexicon = "pond,N,pond 0\npond,N,pond 0\nharbour,N,kb-Site_1 0\nby,N\\N/N,by-rel 0 0 1\n"
)

// entities has a dozen, with sparse features.
func entities() (lines string) {
	for i := range 12 {
		feature := "roof"
		if i == 0 || i == 2 {
			feature = "open water"
		}
		lines += fmt.Sprintf("Site %d,T,%s,1\n", i, feature)
	}
	return lines
}

func town(t *testing.T, entities, relations, examples, lexicon string) string {
	return testbed.Write(t, "town/osm_kb.domain.entities", entities, "town/osm_kb.domain.relations", relations,
		"town/training.annotated.txt", examples, "lexicon.filtered.txt", lexicon)
}

func TestNamedEntitiesImportTrainAndAnswer(t *testing.T) {
	domain := scene.Domain()
	draft := testbed.Must(scene.Import(town(t, entities(), relations, examples, lexicon), scene.ImportOptions{}))
	set := testbed.Must(draft.Set(domain.Theory))
	q := set.Questions
	if len(draft.Notes) > 0 || len(q) != 3 || q[1].Form == nil || len(q[2].Denotation.Items) != 0 {
		t.Fatalf("notes %v, questions %+v", draft.Notes, q)
	}
	settings := testbed.Must(model.Decode(domain.Theory, domain.Model)).Settings
	m := testbed.Must(model.Train(t.Context(), domain.Theory, set, settings, model.Job{}))
	a := testbed.Must(m.Ask(t.Context(), model.Query{Env: set.Envs[0], Text: "pond by harbour"}))
	if a.Denotation == nil || len(a.Denotation.Items) != 1 || a.Denotation.Items[0].Text != "Site 0" {
		t.Errorf("got %v %s", a.Denotation, a.Reason)
	}
}

func TestFaultyFeatureHasFileAndLine(t *testing.T) {
	for _, line := range []string{"a,T,g,NaN", "a,T,f,2", "a,f,1"} {
		_, err := scene.Import(town(t, "a,T,f,1\n"+line, "", "", ""), scene.ImportOptions{})
		if err == nil || !strings.Contains(err.Error(), "osm_kb.domain.entities:2") {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(entities(), relations, examples, lexicon)
	f.Add(entities(), relations, "moon;\n", lexicon) // a text alone, with an empty denotation
	f.Fuzz(func(t *testing.T, entities, relations, examples, lexicon string) {
		draft, err := scene.Import(town(t, entities, relations, examples, lexicon), scene.ImportOptions{})
		if err != nil {
			return
		}
		set, err := draft.Set(generated.Theory())
		if err == nil && len(set.Envs) != 1 {
			t.Errorf("one scene gave %d environments", len(set.Envs))
		}
	})
}
