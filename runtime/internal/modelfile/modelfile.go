// Package modelfile writes a model as bytes, and reads it back for a theory that may have changed since.
//
// A file is a sealed payload of five sections, each after its length; docs/formats.md describes them. One model always
// gives the same bytes. Reading trusts nothing: a file that passes its checksum is still checked for shape, and is then
// compared with the theory, which must still have all that the model's weights and entries name.
package modelfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/prior"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
)

// Mark begins every model file.
const Mark = "p3 model "

// The sections, in order.
const (
	headerSection = iota
	lexiconSection
	weightsSection
	linearSection
	lstmSection
	sectionCount
)

type sections [sectionCount][]byte

// header is the first section, in JSON.
type header struct {
	Theory string `json:"theory"`
	// Meaning is the theory's own, as it was in training.
	Meaning map[string]string `json:"meaning"`
	// Types has the type of each predicate and feature. Version 1 lacks it, and LexiconDigest.
	Types map[string]string `json:"types"`
	// LexiconDigest identifies the theory's own lexicon, which the model's began from.
	LexiconDigest string            `json:"lexicon_digest"`
	Settings      settings.Settings `json:"settings"`
	Summary       params.Summary    `json:"summary"`
	Columns       []storedColumns   `json:"columns,omitempty"`
	Mix           []float64         `json:"mix,omitempty"`
	Vocabulary    []string          `json:"lstm_vocabulary,omitempty"`
	// Spare is the lexicon's, and null if that is nil.
	Spare []string `json:"spare_words"`
	// Gleaned is the lexicon's.
	Gleaned bool `json:"words_from_answers,omitempty"`
	// Members got their words from training's labels.
	Members []params.Member `json:"members,omitempty"`
}

// storedColumns is a weights.Columns.
type storedColumns struct {
	Field string    `json:"field"`
	Names []string  `json:"names"`
	Shift []float64 `json:"shift,omitempty"`
	Scale []float64 `json:"scale,omitempty"`
}

// Encode returns a model's file.
func Encode(p *params.Params) ([]byte, error) {
	h := header{
		Theory:        p.Theory.Name,
		Meaning:       p.Theory.Meaning,
		Types:         declaredTypes(p.Theory),
		LexiconDigest: lexiconDigest(p.Theory),
		Settings:      p.Settings,
		Summary:       p.Summary,
		Mix:           p.Mix,
		Members:       p.Members(),
		Gleaned:       p.Lexicon.Gleaned,
	}
	if p.Lexicon.Spare != nil {
		h.Spare = append([]string{}, slices.Sorted(maps.Keys(p.Lexicon.Spare))...)
	}
	for _, field := range slices.Sorted(maps.Keys(p.Inputs.Columns)) {
		c := p.Inputs.Columns[field]
		h.Columns = append(h.Columns, storedColumns{Field: field, Names: c.Names, Shift: c.Shift, Scale: c.Scale})
	}
	s := sections{
		lexiconSection: []byte(p.Lexicon.String()),
		weightsSection: p.Weights.Encode(),
		linearSection:  p.Linear.Weights.Encode(),
	}
	if p.LSTM != nil {
		h.Vocabulary = p.LSTM.Vocabulary
		s[lstmSection] = weights.AppendFloats(nil, p.LSTM.Parameters)
	}
	encoded, err := json.Marshal(h)
	if err != nil {
		return nil, err
	}
	s[headerSection] = encoded
	var payload []byte
	for _, section := range s {
		payload = binary.AppendUvarint(payload, uint64(len(section)))
		payload = append(payload, section...)
	}
	return Seal(Mark, payload), nil
}

var errMalformed = errors.New("the file is malformed")

// Decode reads a model of theory. The changes say, a sentence each, how the theory differs from the one in training.
func Decode(theory *machine.Theory, file []byte) (p *params.Params, changes []string, err error) {
	payload, version, err := Unseal(Mark, file)
	if err != nil {
		return nil, nil, err
	}
	s, err := split(payload)
	if err != nil {
		return nil, nil, err
	}
	h, err := readHeader(theory, s[headerSection], version)
	if err != nil {
		return nil, nil, err
	}
	numbers := parallel.Start(func() (*params.Params, error) { return readNumbers(h, s) })
	theory = params.WithMembers(theory, h.Members)
	p, err = params.New(theory, h.Settings, []machine.Source{{Name: "its lexicon", Text: string(s[lexiconSection])}})
	if fault, ok := errors.AsType[*ccg.Fault](err); ok {
		return nil, nil, outdated(fmt.Sprintf("the entry %q no longer fits: %s", fault.Text, fault.Message))
	}
	if err != nil {
		return nil, nil, err
	}
	p.Summary = h.Summary
	p.Lexicon.Gleaned = h.Gleaned
	if h.Spare != nil {
		p.Lexicon.Spare = text.WordSet(strings.Join(h.Spare, " "))
	}
	learned, err := numbers()
	if err != nil {
		return nil, nil, err
	}
	p.Inputs, p.Weights, p.Mix = learned.Inputs, learned.Weights, learned.Mix
	p.Linear, p.LSTM = learned.Linear, learned.LSTM
	changes, err = compare(p, h)
	if err != nil {
		return nil, nil, err
	}
	return p, changes, nil
}

func split(payload []byte) (*sections, error) {
	var s sections
	for i := range s {
		length, n := binary.Uvarint(payload)
		if n <= 0 || length > uint64(len(payload)-n) {
			return nil, errMalformed
		}
		end := n + int(length)
		s[i] = payload[n:end]
		payload = payload[end:]
	}
	return &s, nil
}

// readHeader brings a header of any version up to date, and checks that it is for this theory.
func readHeader(theory *machine.Theory, encoded []byte, version int) (*header, error) {
	var h header
	if err := json.Unmarshal(encoded, &h); err != nil {
		return nil, fmt.Errorf("%w: %w", errMalformed, err)
	}
	if version == 1 {
		h.migrateFrom1(encoded)
	}
	if h.Theory != theory.Name {
		return nil, fmt.Errorf("the model is for the theory %q, not %q", h.Theory, theory.Name)
	}
	// A feature that was off has no weights, so it does not matter if it has gone.
	h.Settings.Without = slices.DeleteFunc(h.Settings.Without, func(name string) bool {
		return theory.CheckSwitch(name) != nil
	})
	return &h, nil
}

// migrateFrom1 names the baseline, which version 1 spelled in other settings.
func (h *header) migrateFrom1(encoded []byte) {
	switch {
	case h.Settings.Prior == "random":
		h.Settings.Baseline = "random"
		h.Settings.Prior = "none"
	case gjson.GetBytes(encoded, "settings.worlds").Bool():
		h.Settings.Baseline = "worlds"
	}
}

// readNumbers returns a model that has only its inputs, weights, priors and mix.
func readNumbers(h *header, s *sections) (*params.Params, error) {
	p := &params.Params{Inputs: &vm.Inputs{}}
	if !readWeights(p, h, s) || !readPriors(p, h, s) {
		return nil, errMalformed
	}
	return p, nil
}

// readWeights fills in the model's inputs and weights, and reports whether they are sound.
func readWeights(p *params.Params, h *header, s *sections) bool {
	p.Inputs.Columns = map[string]*weights.Columns{}
	for _, stored := range h.Columns {
		fits := func(values []float64) bool { return values == nil || len(values) == len(stored.Names) }
		if !fits(stored.Shift) || !fits(stored.Scale) {
			return false
		}
		columns := weights.NewColumns(stored.Field, stored.Names)
		columns.Shift = stored.Shift
		columns.Scale = stored.Scale
		p.Inputs.Columns[stored.Field] = columns
	}
	p.Weights = weights.Decode(s[weightsSection], p.Inputs.Columns)
	return p.Weights != nil
}

// readPriors fills in the model's answer prior and mix, and reports whether they are sound.
func readPriors(p *params.Params, h *header, s *sections) bool {
	if len(s[linearSection]) > 0 {
		p.Linear.Weights = weights.Freeze(bytes.Clone(s[linearSection]))
		if p.Linear.Weights == nil {
			return false
		}
	}
	parameters := weights.Floats(s[lstmSection])
	if len(parameters) > 0 {
		p.LSTM = &prior.LSTM{Vocabulary: h.Vocabulary, Parameters: parameters}
		if !p.LSTM.Valid() {
			return false
		}
	}
	p.Mix = h.Mix
	return len(p.Mix) <= answer.EvidenceKinds
}
