package settings

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// paperPreset is the one preset that every theory has.
const paperPreset = "paper"

// defaultHeld keeps training to some hundreds of megabytes.
const defaultHeld = 10_000

// Default is our best general choice.
func Default() Settings {
	return Settings{
		Scoring:     "normalised",
		ParseBeam:   200,
		Forms:       10,
		FormMargin:  7,
		Beam:        100,
		Merge:       20_000,
		Certain:     1e-9,
		Composition: true,
		Grammar:     true,
		Decline:     true,
		SkipCost:    1,
		Share:       true,

		Supervision: "qa+env+lf",
		Lexicon:     "auto",
		Epochs:      8,
		Visits:      100_000,
		Held:        defaultHeld,
		FitEpochs:   10,
		Batch:       8,
		Optimiser:   "adagrad",
		Rate:        0.3,
		VectorRate:  2.5,
		Clip:        5,
		Average:     true,
		Standardise: true,
		Seed:        1,

		Prior:       "linear",
		PriorEpochs: 4,
		Mix:         "learned",
	}
}

// Paper is the published model and search.
func Paper() Settings {
	return Settings{
		Scoring:     "raw",
		EagerBodies: true,
		ParseBeam:   100,
		Forms:       10,
		Beam:        100,
		Composition: true,

		Supervision: "qa+env",
		Lexicon:     "auto",
		Epochs:      10,
		Held:        defaultHeld,
		Batch:       1,
		Optimiser:   "sgd",
		Rate:        1,
		VectorRate:  1,
		Clip:        1,
		Average:     true,
		Seed:        1,

		Prior:         "lstm",
		PriorEpochs:   5,
		Mix:           "even",
		CountMentions: true,
	}
}

// Preset returns a theory's named settings. presets is the theory's Training: the changes that each name makes,
// as a JSON object, with the theory's defaults under "".
//
// The preset "paper" changes [Paper], and ignores the theory's defaults. Any other changes those defaults,
// which themselves change [Default].
func Preset(presets map[string]string, name string) (Settings, error) {
	if name == paperPreset {
		return changed(Paper(), presets[name])
	}
	_, declared := presets[name]
	if !declared && name != "" {
		return Default(), fmt.Errorf("unknown preset %q; the presets are: %s", name, presetNames(presets))
	}
	return changed(Default(), presets[""], presets[name])
}

// changed applies JSON objects to s in turn. An empty text changes nothing.
func changed(s Settings, objects ...string) (Settings, error) {
	for _, object := range objects {
		if object == "" {
			continue
		}
		if err := json.Unmarshal([]byte(object), &s); err != nil {
			return s, err
		}
	}
	return s, nil
}

func presetNames(presets map[string]string) string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(presets)) {
		if name != "" && name != paperPreset {
			names = append(names, name)
		}
	}
	return strings.Join(append(names, paperPreset), ", ")
}
