// Package settings lists what can be chosen about a model and its training.
// A theory's defaults, its presets and the --set flag all use the JSON names.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// Settings are stored in a model. The doc tags feed the schema and the help.
type Settings struct {
	Scoring     string   `json:"scoring" one:"normalised raw" doc:"whether an instance's scores are probabilities, or raw as in the paper, with every operand of a form evaluated"`
	EagerBodies bool     `json:"eager_bodies" doc:"function bodies too evaluate every operand that can make a choice, as in the paper"`
	ParseBeam   int      `json:"parse_beam" least:"1" doc:"parses kept for a question"`
	Forms       int      `json:"forms" least:"1" doc:"logical forms run for a question"`
	FormMargin  float64  `json:"form_margin" doc:"skip forms whose log score is this far below the best that ran; 0 skips none"`
	SkipCertain bool     `json:"skip_certain_forms" doc:"forms that make no choice do not count toward forms"`
	Beam        int      `json:"beam" doc:"executions kept at each step; 0 keeps all"`
	Merge       int      `json:"merge" doc:"the largest graph of machine states to explore for merging; 0 merges nothing"`
	Certain     float64  `json:"certain" most:"0.5" doc:"do not try values with a lower probability than this"`
	Composition bool     `json:"composition" doc:"let the parser compose as well as apply"`
	SkipCost    float64  `json:"skip_cost" doc:"what skipping a word costs before any training"`
	Share       bool     `json:"share" doc:"add parser features that entries and forms share, and read unknown words as known ones"`
	Without     []string `json:"without" doc:"features that do not fire: instance, global, denotation, or OWNER.NAME"`

	Supervision string   `json:"supervision" one:"qa qa+env qa+env+lf" doc:"the labels that training may see"`
	Given       []string `json:"given" one:"environment logical-form" doc:"labels that training takes as input"`
	Lexicon     string   `json:"lexicon" one:"auto written learned both" doc:"which lexicon to use; auto learns one only if none is written"`
	Epochs      int      `json:"epochs" doc:"passes over the questions"`
	FitEpochs   int      `json:"fit_epochs" doc:"passes that first fit the predicates to labelled environments"`
	Batch       int      `json:"batch" least:"1" doc:"examples in each update"`
	Optimiser   string   `json:"optimiser" one:"sgd adagrad" doc:"sgd takes steps of rate/sqrt(t)"`
	Rate        float64  `json:"rate" doc:"the step size"`
	VectorRate  float64  `json:"vector_rate" doc:"with adagrad, the step size for a vector's block of weights"`
	Clip        float64  `json:"clip" doc:"the largest norm of a step with sgd, and of a gradient with adagrad; 0 does not clip"`
	L2          float64  `json:"l2" doc:"the weight of the squared-norm penalty over one epoch"`
	Average     bool     `json:"average" doc:"return the mean of the weights over all steps"`
	Standardise bool     `json:"standardise" doc:"centre and scale vectors by their training values"`
	Seed        int      `json:"seed" doc:"fixes the order of examples"`

	Prior         string `json:"prior" one:"none linear lstm" doc:"the model that scores options from their text alone"`
	PriorEpochs   int    `json:"prior_epochs" doc:"passes that train it"`
	Mix           string `json:"mix" one:"learned even prior" doc:"how it joins the executions' answer: by learned weights, 50/50, or alone"`
	CountMentions bool   `json:"count_mentions" doc:"score an option by how much of the denotation it mentions, and nothing else, as in the paper"`

	// Baseline is empty for P³ itself. Package baseline has the others.
	Baseline string `json:"baseline" doc:"another model to train in place of P³, to compare with it"`
}

// Default is our best general choice.
func Default() Settings {
	return Settings{
		Scoring: "normalised", ParseBeam: 200, Forms: 10, FormMargin: 7, Beam: 100, Merge: 20_000, Certain: 1e-9,
		Composition: true, SkipCost: 1, Share: true, Supervision: "qa+env+lf", Lexicon: "auto",
		Epochs: 8, FitEpochs: 10, Batch: 8, Optimiser: "adagrad", Rate: 0.3, VectorRate: 2.5, Clip: 5, Average: true, Standardise: true,
		Seed: 1, Prior: "linear", PriorEpochs: 4, Mix: "learned",
	}
}

// Paper is the published model and search.
func Paper() Settings {
	return Settings{
		Scoring: "raw", EagerBodies: true, ParseBeam: 100, Forms: 10, Beam: 100, Composition: true,
		Supervision: "qa+env", Lexicon: "auto",
		Epochs: 10, Batch: 1, Optimiser: "sgd", Rate: 1, VectorRate: 1, Clip: 1, Average: true, Seed: 1,
		Prior: "lstm", PriorEpochs: 5, Mix: "even", CountMentions: true,
	}
}

// Preset returns a theory's named settings, given its JSON for each preset.
// "paper" changes Paper; any other changes the theory's defaults, which are "".
func Preset(theory map[string]string, name string) (Settings, error) {
	s, layers := Default(), []string{theory[""], theory[name]}
	if name == "paper" {
		s, layers = Paper(), layers[1:]
	} else if _, ok := theory[name]; !ok && name != "" {
		known := slices.DeleteFunc(slices.Sorted(maps.Keys(theory)), func(n string) bool { return n == "" || n == "paper" })
		return s, fmt.Errorf("unknown preset %q; the presets are: %s", name, strings.Join(append(known, "paper"), ", "))
	}
	for _, layer := range layers {
		if err := json.Unmarshal([]byte(layer), &s); layer != "" && err != nil {
			return s, err
		}
	}
	return s, nil
}

// Field describes one setting.
type Field struct {
	Name, Doc string
	Kind      reflect.Kind
	Choices   []string
}

// Fields lists the settings.
func Fields() (fields []Field) {
	for f := range reflect.TypeFor[Settings]().Fields() {
		fields = append(fields, Field{f.Tag.Get("json"), f.Tag.Get("doc"), f.Type.Kind(), strings.Fields(f.Tag.Get("one"))})
	}
	return fields
}

// Set changes a setting from text, with commas between the items of a list. It
// returns the new value as JSON.
func (s *Settings) Set(name, given string) (json.RawMessage, error) {
	fields := Fields()
	i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
	if i < 0 {
		var names []string
		for _, f := range fields {
			names = append(names, f.Name)
		}
		return nil, fmt.Errorf("unknown setting %q%s", name, text.Suggest(name, names))
	}
	target, tag := reflect.ValueOf(s).Elem().Field(i), reflect.TypeFor[Settings]().Field(i).Tag
	given = strings.TrimSpace(given)
	switch fields[i].Kind {
	case reflect.String:
		target.SetString(strings.ToLower(given))
	case reflect.Slice:
		target.Set(reflect.ValueOf(strings.Fields(strings.ReplaceAll(given, ",", " "))))
	default:
		if strings.HasPrefix(given, ".") {
			given = "0" + given
		}
		if given == "null" || json.Unmarshal([]byte(strings.ToLower(given)), target.Addr().Interface()) != nil {
			return nil, fmt.Errorf("%s: expected %s, found %q", name, expected[fields[i].Kind], given)
		}
	}
	if err := validate(fields[i], target, tag); err != nil {
		return nil, err
	}
	return json.Marshal(target.Interface())
}

var expected = map[reflect.Kind]string{reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Float64: "a number"}

func validate(f Field, v reflect.Value, tag reflect.StructTag) error {
	var words []string
	switch f.Kind {
	case reflect.String:
		words = []string{v.String()}
	case reflect.Slice:
		words = v.Interface().([]string)
	case reflect.Int, reflect.Float64:
		least, most := 0.0, 1e9
		_, _ = fmt.Sscan(tag.Get("least"), &least) // an absent tag leaves the default
		_, _ = fmt.Sscan(tag.Get("most"), &most)
		if n := v.Convert(reflect.TypeFor[float64]()).Float(); n < least || n > most && f.Name != "seed" {
			return fmt.Errorf("%s: %g is not between %g and %g", f.Name, n, least, most)
		}
	}
	for _, word := range words {
		if len(f.Choices) > 0 && !slices.Contains(f.Choices, word) {
			return fmt.Errorf("%s: %q is not one of: %s", f.Name, word, strings.Join(f.Choices, ", "))
		}
	}
	return nil
}

// Validate checks settings that a program filled in itself.
func (s Settings) Validate() (err error) {
	for i, f := range Fields() {
		err = errors.Join(err, validate(f, reflect.ValueOf(s).Field(i), reflect.TypeFor[Settings]().Field(i).Tag))
	}
	return err
}

// Normalised reports whether scores are log probabilities.
func (s Settings) Normalised() bool { return s.Scoring == "normalised" }
