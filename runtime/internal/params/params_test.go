package params_test

import (
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestSettingsAreCheckedAgainstTheTheory(t *testing.T) {
	theory, _ := testbed.Kitchen()
	for culprit, spoil := range map[string]func(*settings.Settings){
		"forms":       func(s *settings.Settings) { s.Forms = 0 },
		"clean.shine": func(s *settings.Settings) { s.Without = []string{"clean.size", "clean.shine"} },
		"vqa":         func(s *settings.Settings) { s.Baseline = "vqa" },
	} {
		s := settings.Default()
		spoil(&s)
		_, err := params.New(theory, s, nil)
		if err == nil || !strings.Contains(err.Error(), culprit) {
			t.Errorf("want an error about %s, got %v", culprit, err)
		}
	}
}
