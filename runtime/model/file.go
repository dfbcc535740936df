package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/prior"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
)

// The format is described in docs/formats.md.
const (
	// FileMark begins every model file.
	FileMark      = "p3 model "
	formatVersion = 2
)

type header struct {
	Theory  string            `json:"theory"`
	Meaning map[string]string `json:"meaning"`
	// Types has the type of each predicate and feature. Version 1 lacks it, and LexiconDigest.
	Types map[string]string `json:"types"`
	// LexiconDigest identifies the theory's own lexicon, which the model's began from.
	LexiconDigest string            `json:"lexicon_digest"`
	Settings      settings.Settings `json:"settings"`
	Summary       Summary           `json:"summary"`
	Columns       []storedColumns   `json:"columns,omitempty"`
	Mix           []float64         `json:"mix,omitempty"`
	Vocabulary    []string          `json:"lstm_vocabulary,omitempty"`
}

type storedColumns struct {
	Field string    `json:"field"`
	Names []string  `json:"names"`
	Shift []float64 `json:"shift,omitempty"`
	Scale []float64 `json:"scale,omitempty"`
}

// seal puts a mark, a version, a length and a checksum before a payload.
func seal(mark string, payload []byte) []byte { return sealAs(formatVersion, mark, payload) }

func sealAs(version int, mark string, payload []byte) []byte {
	return append(fmt.Appendf(nil, "%s%d %d %x\n", mark, version, len(payload), sha256.Sum256(payload)), payload...)
}

func unseal(mark string, file []byte) ([]byte, error) {
	first, payload, _ := bytes.Cut(file, []byte("\n"))
	if !bytes.HasPrefix(first, []byte(mark)) {
		return nil, fmt.Errorf("this is not a %sfile", mark)
	}
	var version, length int
	var sum string
	n, _ := fmt.Sscan(string(first[len(mark):]), &version, &length, &sum) // n says how far it got
	switch {
	case n > 0 && version > formatVersion:
		return nil, fmt.Errorf("the file has format version %d, and this release reads up to %d; use a newer one", version, formatVersion)
	case n < 3 || len(payload) < length:
		return nil, errors.New("the file is truncated")
	case !bytes.Equal(file, sealAs(version, mark, payload)):
		return nil, errors.New("the file has been altered: its checksum does not match")
	}
	return payload, nil
}

// Encode returns the model's file.
func (m *Model) Encode() ([]byte, error) {
	h := header{Theory: m.Theory.Name, Meaning: m.Theory.Meaning, Settings: m.Settings, Summary: m.Summary, Mix: m.mix}
	h.Types = declaredTypes(m.Theory)
	h.LexiconDigest = lexiconDigest(m.Theory)
	for _, field := range slices.Sorted(maps.Keys(m.inputs.Columns)) {
		c := m.inputs.Columns[field]
		h.Columns = append(h.Columns, storedColumns{field, c.Names, c.Shift, c.Scale})
	}
	var parameters []float64
	if m.lstm != nil {
		h.Vocabulary, parameters = m.lstm.Vocabulary, m.lstm.Parameters
	}
	encoded, err := json.Marshal(h)
	var payload []byte
	for _, section := range [][]byte{encoded, []byte(m.Lexicon.String()), m.Weights.Encode(), m.linear.Weights.Encode(), weights.AppendFloats(nil, parameters)} {
		payload = append(binary.AppendUvarint(payload, uint64(len(section))), section...)
	}
	return seal(FileMark, payload), err
}

// Save writes the model atomically. It will not replace a file that is not a model.
func (m *Model) Save(path string) error {
	encoded, err := m.Encode()
	if err = errors.Join(err, files.Claim(path, FileMark)); err != nil {
		return err
	}
	return files.Write(path, encoded)
}

// Load reads a model of theory from a file.
func Load(theory *machine.Theory, path string) (*Model, error) {
	file, err := files.Read(path, limit.FileBytes)
	if err != nil {
		return nil, err
	}
	m, err := Decode(theory, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

var errMalformed = errors.New("the file is malformed")

// Decode reads a model of theory from a file's bytes, such as an embedded one's.
func Decode(theory *machine.Theory, file []byte) (*Model, error) {
	payload, err := unseal(FileMark, file)
	if err != nil {
		return nil, err
	}
	var sections [5][]byte
	for i := range sections {
		length, n := binary.Uvarint(payload)
		if n <= 0 || length > uint64(len(payload)-n) {
			return nil, errMalformed
		}
		sections[i], payload = payload[n:n+int(length)], payload[n+int(length):]
	}
	var h header
	if err := json.Unmarshal(sections[0], &h); err != nil {
		return nil, fmt.Errorf("%w: %w", errMalformed, err)
	}
	if bytes.HasPrefix(file, []byte(FileMark+"1 ")) {
		h.migrateFrom1(sections[0])
	}
	if h.Theory != theory.Name {
		return nil, fmt.Errorf("the model is for the theory %q, not %q", h.Theory, theory.Name)
	}
	// A feature that was off has no weights, so it does not matter if it has gone.
	h.Settings.Without = slices.DeleteFunc(h.Settings.Without, func(name string) bool {
		return theory.CheckSwitch(name) != nil
	})
	m, err := newModel(theory, h.Settings, []machine.Source{{Name: "its lexicon", Text: string(sections[1])}})
	if fault := (*ccg.Fault)(nil); errors.As(err, &fault) {
		return nil, outdated(fmt.Sprintf("the entry %q no longer fits: %s", fault.Text, fault.Message))
	}
	if err != nil {
		return nil, err
	}
	m.Summary, m.mix, m.inputs.Columns = h.Summary, h.Mix, map[string]*weights.Columns{}
	sound := len(h.Mix) <= evidenceKinds
	for _, stored := range h.Columns {
		c := weights.NewColumns(stored.Field, stored.Names)
		c.Shift, c.Scale, m.inputs.Columns[stored.Field] = stored.Shift, stored.Scale, c
		sound = sound && (c.Shift == nil || len(c.Shift) == len(c.Names)) && (c.Scale == nil || len(c.Scale) == len(c.Names))
	}
	if parameters := weights.Floats(sections[4]); len(parameters) > 0 {
		m.lstm = &prior.LSTM{Vocabulary: h.Vocabulary, Parameters: parameters}
		sound = sound && m.lstm.Valid() && !slices.ContainsFunc(parameters, func(p float64) bool { return math.IsNaN(p - p) })
	}
	if m.Weights = weights.Decode(sections[2], m.inputs.Columns); len(sections[3]) > 0 {
		m.linear.Weights = weights.Decode(sections[3], nil)
		sound = sound && m.linear.Weights != nil
	}
	if !sound || m.Weights == nil {
		return nil, errMalformed
	}
	if err := m.compare(&h); err != nil {
		return nil, err
	}
	return m, nil
}

// migrateFrom1 names the baseline, which version 1 spelled in other settings.
func (h *header) migrateFrom1(encoded []byte) {
	switch {
	case h.Settings.Prior == "random":
		h.Settings.Baseline, h.Settings.Prior = "random", "none"
	case gjson.GetBytes(encoded, "settings.worlds").Bool():
		h.Settings.Baseline = "worlds"
	}
}
