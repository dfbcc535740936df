package modelfile_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/bench"
	"github.com/p3-lang/p3/runtime/internal/modelfile"
	"github.com/p3-lang/p3/runtime/internal/train"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

// trainedFile has every part of a model that its settings call for.
func trainedFile(t *testing.T, s settings.Settings) []byte {
	theory, set := testbed.KitchenSet(t, testbed.KitchenChoice(0, "which is hot", 0))
	return testbed.Must(modelfile.Encode(testbed.Must(train.Run(t.Context(), theory, set, s, train.Job{}))))
}

func version1File() []byte { return testbed.Must(os.ReadFile("../../model/testdata/v1-default.model")) }

func TestAFileIsWrittenBackByteForByte(t *testing.T) {
	theory, _ := testbed.Kitchen()
	for _, s := range []settings.Settings{settings.Default(), settings.Paper()} {
		file := trainedFile(t, s)
		model, changes, err := modelfile.Decode(theory, file)
		if err != nil || len(changes) > 0 {
			t.Fatal(err, changes)
		}
		if !bytes.Equal(testbed.Must(modelfile.Encode(model)), file) {
			t.Errorf("with the %s prior, the file changes", s.Prior)
		}
	}
}

func TestBadModelsAreRefusedWithTheReason(t *testing.T) {
	theory, _ := testbed.Kitchen()
	file := version1File()
	altered := slices.Clone(file)
	altered[len(altered)/2]++
	for reason, bad := range map[string][]byte{
		"truncated":         file[:len(file)-1],
		"altered":           altered,
		"not a p3 model":    []byte("hello"),
		"malformed":         modelfile.Seal(modelfile.Mark, []byte{9}),
		"format version 99": bytes.Replace(file, []byte("model 1"), []byte("model 99"), 1),
	} {
		_, _, err := modelfile.Decode(theory, bad)
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("want %q, got %v", reason, err)
		}
	}
	_, _, err := modelfile.Decode(bench.Theory(), file)
	if err == nil || !strings.Contains(err.Error(), `for the theory "kitchen"`) {
		t.Errorf("another theory: %v", err)
	}
}
