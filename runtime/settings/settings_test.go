package settings_test

import (
	"errors"
	"testing"

	"github.com/p3-lang/p3/runtime/settings"
)

func TestSetGivesJSONOrSaysWhatIsWrong(t *testing.T) {
	for _, c := range []struct{ name, given, want string }{
		{"average", " False", "false"},
		{"optimiser", "SGD", `"sgd"`},
		{"given", "environment, logical-form", `["environment","logical-form"]`},
		{"seed", "2000000000", "2000000000"},
		{"epochs", "2000000000", "epochs: 2e+09 is not between 0 and 1e+09"},
		{"epochs", "1.5", `epochs: expected a whole number, found "1.5"`},
		{"rate", "null", `rate: expected a number, found "null"`},
		{"batch", "0", "batch: 0 is not between 1 and 1e+09"},
		{"certain", ".6", "certain: 0.6 is not between 0 and 0.5"},
		{"optimiser", "adam", `optimiser: "adam" is not one of: sgd, adagrad`},
	} {
		s := settings.Default()
		encoded, err := s.Set(c.name, c.given)
		got := string(encoded)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s=%s gave %s, want %s", c.name, c.given, got, c.want)
		}
	}
}

func TestValidateReportsEveryFault(t *testing.T) {
	if err := errors.Join(settings.Default().Validate(), settings.Paper().Validate()); err != nil {
		t.Error(err)
	}
	s := settings.Default()
	s.Forms = 0
	s.Given = []string{"answer"}
	want := "forms: 0 is not between 1 and 1e+09\n" + `given: "answer" is not one of: environment, logical-form`
	err := s.Validate()
	if err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestAnUnknownPresetListsTheOthers(t *testing.T) {
	_, err := settings.Preset(map[string]string{"": "{}", "paper": "{}", "quick": "{}"}, "slow")
	want := `unknown preset "slow"; the presets are: quick, paper`
	if err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
