package synth_test

import (
	"os"
	"testing"

	"github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/generated/geoquery"
	"github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/generated/testbed/market"
	"github.com/p3-lang/p3/runtime/internal/synth"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestAReadingParsesToItsForm(t *testing.T) {
	for file, theory := range map[string]*machine.Theory{
		"foodweb/meadow.json":        foodweb.Theory(),
		"geoquery/islands.json":      geoquery.Theory(),
		"scene/desk.json":            scene.Theory(),
		"testbed/market/square.json": market.Theory(),
	} {
		t.Run(theory.Name, func(t *testing.T) {
			content := testbed.Must(os.ReadFile("../../../theory/" + file))
			env := testbed.Must(theory.Schema.Parse(file, string(content)))
			trips := testbed.Must(synth.New(theory, nil)).RoundTrips(t.Context(), env, 200, 1)
			same, harmless := 0, 0
			for _, trip := range trips {
				if trip.Back != nil && trip.Back.Equal(trip.Form) {
					same++
				}
				if trip.Harmless {
					harmless++
				} else {
					t.Logf("\n%s", trip)
				}
			}
			// The parser is untrained, and English leaves a few long readings open.
			if len(trips) < 10 || same*100 < 85*len(trips) || harmless*100 < 97*len(trips) {
				t.Errorf("of %d readings, %d give their form, and %d their answer", len(trips), same, harmless)
			}
		})
	}
}
