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
	"strings"

	"github.com/p3-lang/p3/runtime/files"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/prior"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/weights"
)

// The format is described in docs/formats.md.
const (
	// FileMark begins every model file.
	FileMark      = "p3 model "
	formatVersion = 1
)

type header struct {
	Theory     string            `json:"theory"`
	Meaning    map[string]string `json:"meaning"`
	Settings   settings.Settings `json:"settings"`
	Summary    Summary           `json:"summary"`
	Columns    []storedColumns   `json:"columns,omitempty"`
	Mix        []float64         `json:"mix,omitempty"`
	Vocabulary []string          `json:"lstm_vocabulary,omitempty"`
}

type storedColumns struct {
	Field string    `json:"field"`
	Names []string  `json:"names"`
	Shift []float64 `json:"shift,omitempty"`
	Scale []float64 `json:"scale,omitempty"`
}

// seal puts a mark, a version, a length and a checksum before a payload.
func seal(mark string, payload []byte) []byte {
	return append(fmt.Appendf(nil, "%s%d %d %x\n", mark, formatVersion, len(payload), sha256.Sum256(payload)), payload...)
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
	case !bytes.Equal(file, seal(mark, payload)):
		return nil, errors.New("the file has been altered: its checksum does not match")
	}
	return payload, nil
}

// Encode returns the model's file.
func (m *Model) Encode() ([]byte, error) {
	h := header{Theory: m.Theory.Name, Meaning: m.Theory.Meaning, Settings: m.Settings, Summary: m.Summary, Mix: m.mix}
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
	if err := h.fits(theory); err != nil {
		return nil, err
	}
	m, err := newModel(theory, h.Settings, []machine.Source{{Name: "the model's lexicon", Text: string(sections[1])}})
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
	return m, nil
}

// fits says what has changed in the theory since training. A new function changes no old meaning.
func (h *header) fits(theory *machine.Theory) error {
	if h.Theory != theory.Name {
		return fmt.Errorf("the model is for the theory %q, not %q", h.Theory, theory.Name)
	}
	var changes []string
	for name, digest := range h.Meaning {
		if now, kept := theory.Meaning[name]; !kept {
			changes = append(changes, name+" was removed")
		} else if now != digest {
			changes = append(changes, name+" has changed")
		}
	}
	for name := range theory.Meaning {
		if _, known := h.Meaning[name]; !known && !strings.HasPrefix(name, "function ") {
			changes = append(changes, name+" was added")
		}
	}
	if slices.Sort(changes); len(changes) > 0 {
		return fmt.Errorf("the theory has changed since the model was trained: %s; train it again", strings.Join(changes, ", "))
	}
	return nil
}
