package train_test

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/train"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestASetInPartsGivesOneModelFromDiskFromMemoryAndWhenResumed(t *testing.T) {
	theory, set := testbed.KitchenSet(t, testbed.KitchenChoices())
	s := settings.Default()
	s.Epochs, s.Held = 2, 30
	model := testbed.Must(train.Run(t.Context(), theory, set.Sample(s.Held), s, train.Job{Threads: 1}))
	if model.Summary.Questions != len(set.Questions) || model.Summary.Environments != 1 {
		t.Errorf("the summary counts %+v", model.Summary)
	}

	dir := filepath.Dir(set.Lexicons[0].Name)
	onDisk := testbed.Must(data.LoadSample(theory, dir, s.Held))
	if onDisk.Rest.Parts() < 3 {
		t.Fatalf("only %d parts", onDisk.Rest.Parts())
	}
	train.ReportEveryBatch(t)
	job := train.Job{Threads: 3, Checkpoint: filepath.Join(t.TempDir(), "checkpoint"), Resume: true}
	for _, stopAt := range []string{"epoch 1 of 2, 50% done", "epoch 2 of 2, 75% done"} {
		ctx, stop := context.WithCancel(t.Context())
		interrupted := job
		interrupted.Progress = func(p train.Progress) {
			if strings.HasPrefix(p.Stage, stopAt) {
				stop()
			}
		}
		_, err := train.Run(ctx, theory, onDisk, s, interrupted)
		stop()
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("stopping at %q: %v", stopAt, err)
		}
	}
	if !bytes.Equal(fileOf(train.Run(t.Context(), theory, onDisk, s, job)), fileOf(model, nil)) {
		t.Error("the model from disk differs from that from memory")
	}
}

func TestVisitsBoundTheEpochsButLeaveAtLeastOne(t *testing.T) {
	var got []int
	for _, visits := range []int{1, 4, 5, 12, 1000, 0} {
		s := settings.Default()
		s.Epochs, s.Visits = 4, visits
		model, _ := trained(t, s, "")
		got = append(got, len(model.Summary.Epochs))
	}
	if want := []int{1, 1, 2, 3, 4, 4}; !slices.Equal(got, want) {
		t.Errorf("four questions got %v epochs, want %v", got, want)
	}
}
