package inflect

import (
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/vm"
)

// checkForms takes rows that commas divide. Each has a phrase, and what each function makes of it.
func checkForms(t *testing.T, rows string, functions ...func(string) string) {
	t.Helper()
	for row := range strings.SplitSeq(rows, ",") {
		forms := strings.Split(strings.TrimSpace(row), "/")
		for i, function := range functions {
			if got := function(forms[0]); got != forms[i+1] {
				t.Errorf("%q gives %q, want %q", forms[0], got, forms[i+1])
			}
		}
	}
}

func TestPlural(t *testing.T) {
	checkForms(t, `source of energy/sources of energy, living thing/living things, field mouse/field mice,
		fungus/fungi, leaf/leaves, gray wolf/gray wolves, prey/prey, species/species, jellyfish/jellyfish, deer/deer,
		city/cities, day/days, box/boxes, finch/finches, grass/grasses, human/humans, meat-eater/meat-eaters,
		plants/plants, people/people, octopus/octopuses, photo/photos, potato/potatoes, thesis/theses, gas/gases,
		number of people in town/numbers of people in town, roof/roofs, /`, Table{}.Plural)
}

func TestVerbs(t *testing.T) {
	var table Table
	checkForms(t, `feed on/feeds on/fed on/fed on/feeding on, have/has/had/had/having,
		be in/is in/was in/been in/being in,
		do/does/did/done/doing, eat/eats/ate/eaten/eating, prey on/preys on/preyed on/preyed on/preying on,
		die out/dies out/died out/died out/dying out, rely on/relies on/relied on/relied on/relying on,
		drop/drops/dropped/dropped/dropping, border/borders/bordered/bordered/bordering,
		occur/occurs/occurred/occurred/occurring, touch/touches/touched/touched/touching, fix/fixes/fixed/fixed/fixing,
		outgrow/outgrows/outgrew/outgrown/outgrowing, behave/behaves/behaved/behaved/behaving,
		flow/flows/flowed/flowed/flowing, flee/flees/fled/fled/fleeing, mimic/mimics/mimicked/mimicked/mimicking,
		run through/runs through/ran through/run through/running through, quit/quits/quit/quit/quitting,
		need/needs/needed/needed/needing, visit/visits/visited/visited/visiting, ////`,
		table.Third, table.Past, table.Participle, table.Gerund)
}

func TestDegrees(t *testing.T) {
	var table Table
	checkForms(t, `big/bigger/biggest, large/larger/largest, heavy/heavier/heaviest, good/better/best, low/lower/lowest,
		populous/more populous/most populous, narrow/narrower/narrowest, close to/closer to/closest to,
		few/fewer/fewest,
		densely populated/more densely populated/most densely populated, dry/drier/driest, deep/deeper/deepest,
		stable/more stable/most stable, //`, table.Comparative, table.Superlative)
}

func TestCorrections(t *testing.T) {
	table := New(map[string]vm.Inflection{
		"cherub": {Plural: "cherubim"}, "court martial": {Plural: "courts martial"},
		"dive": {Past: "dove"}, "old": {Comparative: "elder"},
	})
	checkForms(t, "small cherub/small cherubim, court martial/courts martial", table.Plural)
	checkForms(t, "dive for/dove for/dived for", table.Past, table.Participle)
	checkForms(t, "old/elder/oldest", table.Comparative, table.Superlative)
}

func TestArticle(t *testing.T) {
	checkForms(t, `owl/an, fox/a, hour/an, unit/a, urchin/an, user/a, European hare/a, one-way street/a, onion/an, x/an,
		b/a, unimportant thing/an, 8/an, 12/a, herbivore/a, yak/a, uneven line/an, x-ray/an, /a`, Article)
}

func TestIsPlural(t *testing.T) {
	for noun, want := range map[string]bool{
		"mice": true, "Green Plants": true, "algae": true, "birds of prey": true, "nuts and fruit": true, "emus": true,
		"grass": false, "octopus": false, "fish": false, "praying mantis": false, "rhinoceros": false, "s": false,
		"bag of seeds": false, "species": false, "": false,
	} {
		if IsPlural(noun) != want {
			t.Errorf("IsPlural(%q) is %v", noun, !want)
		}
	}
}
