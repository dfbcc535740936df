package train

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/modelfile"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
)

const (
	// CheckpointMark begins every checkpoint file.
	CheckpointMark = "p3 checkpoint "
	// CheckpointInterval is the least time between checkpoints.
	CheckpointInterval = 300 * time.Millisecond
	// workPerSave keeps checkpoints to a fiftieth of the time.
	workPerSave = 50
)

// checkpoint is training between two updates. It is for the binary that wrote it, and no lasting format.
type checkpoint struct {
	// Inputs is the fingerprint of the data and settings.
	Inputs    [sha256.Size]byte
	Model     []byte
	Position  position
	Optimiser learn.State
}

// checkpoints keeps a job's checkpoint file, if it has one.
type checkpoints struct {
	job         Job
	theory      *machine.Theory
	fingerprint func() [sha256.Size]byte
	// lastSave is when the last save ended, and saveTime how long it took.
	lastSave time.Time
	saveTime time.Duration
}

func newCheckpoints(job Job, theory *machine.Theory, set *data.Set, s settings.Settings) *checkpoints {
	return &checkpoints{
		job:         job,
		theory:      theory,
		fingerprint: sync.OnceValue(func() [sha256.Size]byte { return fingerprint(theory, set, s) }),
		lastSave:    time.Now(),
	}
}

// fingerprint identifies all that the model depends on.
func fingerprint(theory *machine.Theory, set *data.Set, s settings.Settings) [sha256.Size]byte {
	h := sha256.New()
	fmt.Fprintln(h, s, theory.Language.Lexicon)
	h.Write(set.Digest())
	return [sha256.Size]byte(h.Sum(nil))
}

func (c *checkpoints) due() bool {
	return time.Since(c.lastSave) >= max(CheckpointInterval, workPerSave*c.saveTime)
}

// save replaces the file atomically, so an interruption leaves the last checkpoint whole.
func (c *checkpoints) save(model *params.Params, at position, optimiser learn.State) error {
	if c.job.Checkpoint == "" {
		return nil
	}
	began := time.Now()
	encoded, err := modelfile.Encode(model)
	if err != nil {
		return err
	}
	var payload bytes.Buffer
	saved := checkpoint{Inputs: c.fingerprint(), Model: encoded, Position: at, Optimiser: optimiser}
	if err := gob.NewEncoder(&payload).Encode(saved); err != nil {
		return err
	}
	if err := files.Write(c.job.Checkpoint, modelfile.Seal(CheckpointMark, payload.Bytes())); err != nil {
		return err
	}
	c.lastSave = time.Now()
	c.saveTime = c.lastSave.Sub(began)
	return nil
}

// load returns the checkpoint to resume from, with its model. It returns none if training is to start afresh.
func (c *checkpoints) load() (*params.Params, *checkpoint, error) {
	path := c.job.Checkpoint
	if path == "" {
		return nil, nil, nil
	}
	if err := files.Claim(path, CheckpointMark); err != nil {
		return nil, nil, err
	}
	if !c.job.Resume {
		return nil, nil, nil
	}
	model, saved, err := c.read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		c.job.report(Progress{Stage: "found no checkpoint, so starting from the beginning"})
		return nil, nil, nil
	case err != nil:
		return nil, nil, fmt.Errorf("cannot resume from %s: %w", path, err)
	}
	c.job.report(Progress{Stage: fmt.Sprintf("resuming after %d updates", saved.Optimiser.Steps)})
	return model, saved, nil
}

func (c *checkpoints) read(path string) (*params.Params, *checkpoint, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	payload, _, err := modelfile.Unseal(CheckpointMark, file)
	if err != nil {
		return nil, nil, err
	}
	var saved checkpoint
	if err := gob.NewDecoder(bytes.NewReader(payload)).Decode(&saved); err != nil {
		return nil, nil, err
	}
	if saved.Inputs != c.fingerprint() {
		return nil, nil, errors.New("it is from other data or settings; give the same ones, or train without resuming")
	}
	model, _, err := modelfile.Decode(c.theory, saved.Model)
	return model, &saved, err
}
