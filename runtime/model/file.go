package model

import (
	"fmt"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/modelfile"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/machine"
)

// FileMark begins every model file. The format is described in docs/formats.md.
const FileMark = modelfile.Mark

// Encode returns the model's file.
func (m *Model) Encode() ([]byte, error) { return modelfile.Encode(m.params()) }

// Save writes the model atomically. It will not replace a file that is not a model.
func (m *Model) Save(path string) error {
	encoded, err := m.Encode()
	if err != nil {
		return err
	}
	if err := files.Claim(path, FileMark); err != nil {
		return err
	}
	return files.Write(path, encoded)
}

// Load reads a model of theory from a file, as Decode does.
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

// Decode reads a model of theory from a file's bytes, such as an embedded one's. It fails if the theory has lost
// something that the model uses, and lists any other change to the theory in the model's Changes.
func Decode(theory *machine.Theory, file []byte) (*Model, error) {
	p, changes, err := modelfile.Decode(theory, file)
	if err != nil {
		return nil, err
	}
	m := wrap(p)
	m.Changes = changes
	return m, nil
}
