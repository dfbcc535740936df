package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
)

// CheckpointMark begins every checkpoint file.
const CheckpointMark = "p3 checkpoint "

// checkpoint is training between two updates. It is for the binary that wrote it, and no lasting format.
type checkpoint struct {
	Inputs    [sha256.Size]byte
	Model     []byte
	Position  position
	Optimiser learn.State
}

// fingerprint identifies all that the model depends on.
func (t *trainer) fingerprint(theory *machine.Theory, s settings.Settings) (sum [sha256.Size]byte) {
	h := sha256.New()
	fmt.Fprintln(h, s, theory.Language.Lexicon)
	for _, source := range t.set.Lexicons {
		fmt.Fprintln(h, source.Text)
	}
	for _, env := range t.set.Envs {
		fmt.Fprintln(h, env.JSON)
	}
	for _, q := range t.set.Questions {
		fmt.Fprintf(h, "%q %q %q %v %v\n", q.ID, q.Text, q.Options, q.Denotation, q.Form)
		if q.Answer != nil {
			fmt.Fprintln(h, *q.Answer)
		}
		if q.Env != nil {
			fmt.Fprintln(h, q.Env.ID)
		}
	}
	h.Sum(sum[:0])
	return sum
}

// saveIfDue spends at most a fiftieth of the time on checkpoints.
func (t *trainer) saveIfDue() error {
	if time.Since(t.saved) < max(CheckpointInterval, 50*t.saveTime) {
		return nil
	}
	return t.save()
}

// CheckpointInterval is the least time between checkpoints.
const CheckpointInterval = 300 * time.Millisecond

func (t *trainer) save() error {
	if t.Checkpoint == "" {
		return nil
	}
	began := time.Now()
	defer func() { t.saved, t.saveTime = time.Now(), time.Since(began) }()
	model, err := t.Encode()
	if err != nil {
		return err
	}
	var payload bytes.Buffer
	if err := gob.NewEncoder(&payload).Encode(checkpoint{t.fingerprint(t.Theory, t.Settings), model, t.position, t.optimiser.State}); err != nil {
		return err
	}
	return files.Write(t.Checkpoint, seal(CheckpointMark, payload.Bytes()))
}

// restore reports whether there was a checkpoint to resume from. With none, training starts afresh.
func (t *trainer) restore(theory *machine.Theory, s settings.Settings) (bool, error) {
	if t.Checkpoint == "" {
		return false, nil
	}
	if err := files.Claim(t.Checkpoint, CheckpointMark); err != nil || !t.Resume {
		return false, err
	}
	file, err := os.ReadFile(t.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) {
		t.report(Progress{Stage: "found no checkpoint, so starting from the beginning"})
		return false, nil
	}
	var saved checkpoint
	if err == nil {
		file, err = unseal(CheckpointMark, file)
	}
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(file)).Decode(&saved)
	}
	if err == nil && saved.Inputs != t.fingerprint(theory, s) {
		err = errors.New("it is from other data or settings; give the same ones, or train without resuming")
	}
	if err == nil {
		t.Model, err = Decode(theory, saved.Model)
	}
	if err != nil {
		return false, fmt.Errorf("cannot resume from %s: %w", t.Checkpoint, err)
	}
	t.position, t.optimiser = saved.Position, learn.New(t.Weights, t.baseline.Steps(s))
	t.optimiser.State = saved.Optimiser
	t.report(Progress{Stage: fmt.Sprintf("resuming after %d updates", saved.Optimiser.Steps)})
	return true, nil
}
