package links_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/cmd/internal/links"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed"
	"github.com/p3-lang/p3/theory/testbed/drawn"
)

func TestALinkNeedsBothNamesAndItsDirection(t *testing.T) {
	var s links.Score
	found := links.Set{{"grass", "fieldmouse"}: true, {"owl", "fieldmouse"}: true}
	s.Add(found, "Grass -> field mouse\nfield mouse -> owl\n")
	if s.F1() != 0.5 {
		t.Errorf("got %g", s.F1())
	}
}

func TestTextbookPicturesAreRead(t *testing.T) {
	dir := testbed.RealData(t, "pictures")
	drawn.NeedTesseract(t)
	d := foodweb.Domain()
	m := testbed.Must(d.LoadModel(""))
	var score links.Score
	for _, file := range testbed.Must(filepath.Glob(filepath.Join(dir, "*.png"))) {
		env := testbed.Must(d.ParseEnvironment(t.Context(), file, testbed.Must(os.ReadFile(file))))
		typed := testbed.Must(os.ReadFile(strings.TrimSuffix(file, "png") + "txt"))
		score.Add(links.Likely(testbed.Must(m.View(t.Context(), env))), string(typed))
	}
	if !(score.F1() >= 0.85) {
		t.Errorf("the links' F1 is %.3f", score.F1())
	}
	set := testbed.Must(testbed.Must(d.ImportPictures(t.Context(), dir, "")).Set(d.Theory))
	right := 0
	for _, q := range set.Questions {
		if a := testbed.Must(m.Ask(t.Context(), model.QueryOf(q, nil))); a.Answer != nil && *a.Answer == *q.Answer {
			right++
		}
	}
	if 4*right < 3*len(set.Questions) {
		t.Errorf("%d of %d exam questions are right", right, len(set.Questions))
	}
}
