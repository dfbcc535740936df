package cli_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/room"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/testbed"
)

// The detector confuses each of these classes with its neighbour: the first with the second, and so on.
var indoorClasses = []string{"chair", "stool", "table", "desk", "cup", "bowl", "lamp", "vase", "book", "laptop"}

// cocoBox is an annotation, or with a score a result.
type cocoBox struct {
	Image  int        `json:"image_id"`
	Class  int        `json:"category_id"`
	Box    [4]float64 `json:"bbox"`
	Score  float64    `json:"score,omitempty"`
	Scores []float64  `json:"scores,omitempty"`
}

// indoors invents rooms, a detector's view of them, and questions.
type indoors struct {
	*rand.Rand
	// everyScore has the detector give a score for each class, and not only for the top one.
	everyScore bool
	// sharpness multiplies its logits. At 2, the odds that it gives a class against its neighbour are the true ones.
	sharpness float64
}

// thing stands in its own slot of the picture, so that left and right are never in doubt.
func (g indoors) thing(image, slot int) cocoBox {
	box := [4]float64{float64(100*slot + 10), 300 * g.Float64(), 40 + 30*g.Float64(), 40 + 60*g.Float64()}
	return cocoBox{Image: image, Class: 1 + g.IntN(len(indoorClasses)), Box: box}
}

// detect scores a box with a noisy softmax over the classes and the background. evidence is the logit of its class.
func (g indoors) detect(thing cocoBox, evidence float64) cocoBox {
	weights := make([]float64, len(indoorClasses))
	total := math.Exp(g.sharpness * (2 + g.NormFloat64()))
	for i := range weights {
		logit := g.NormFloat64()
		if i == thing.Class-1 {
			logit += evidence
		} else if i^1 == thing.Class-1 {
			logit += evidence - 2
		}
		weights[i] = math.Exp(g.sharpness * logit)
		total += weights[i]
	}
	for i := range weights {
		weights[i] /= total
	}
	thing.Score = slices.Max(weights)
	thing.Class = 1 + slices.Index(weights, thing.Score)
	thing.Box[0] += 10*g.Float64() - 5
	if g.everyScore {
		thing.Scores = weights
	}
	return thing
}

// scene has three to eight things. The detector sees most, and some that are not there.
func (g indoors) scene(image int) (truth, detected []cocoBox) {
	const slots, leastScore = 10, 0.25 // the threshold is YOLO's
	things := 3 + g.IntN(6)
	for i, slot := range g.Perm(slots) {
		thing := g.thing(image, slot)
		if i < things {
			truth = append(truth, thing)
			detected = append(detected, g.detect(thing, 5))
		} else if g.Float64() < 0.15 {
			detected = append(detected, g.detect(thing, 2))
		}
	}
	return truth, slices.DeleteFunc(detected, func(b cocoBox) bool { return b.Score < leastScore })
}

// question words one of four kinds, and returns how to answer it from boxes that are taken as true.
func (g indoors) question(kind int, truth []cocoBox) (text string, answer func([]cocoBox) string) {
	a, b := truth[g.IntN(len(truth))].Class, truth[g.IntN(len(truth))].Class
	for b == a || kind == 1 && g.IntN(2) == 0 {
		b = 1 + g.IntN(len(indoorClasses))
	}
	of := func(class int, boxes []cocoBox) []cocoBox {
		return slices.DeleteFunc(slices.Clone(boxes), func(box cocoBox) bool { return box.Class != class })
	}
	texts := []string{
		"How many As are there?", "Is there a B?", "Are there more As than Bs?", "Is there a A to the left of a B?",
	}
	text = strings.NewReplacer("Are", "Are", "A", indoorClasses[a-1], "B", indoorClasses[b-1]).Replace(texts[kind])
	return text, func(boxes []cocoBox) string {
		as, bs := of(a, boxes), of(b, boxes)
		switch kind {
		case 0:
			return fmt.Sprint(len(as))
		case 1:
			return fmt.Sprint(len(bs) > 0)
		case 2:
			return fmt.Sprint(len(as) > len(bs))
		}
		return fmt.Sprint(slices.ContainsFunc(as, func(x cocoBox) bool {
			return slices.ContainsFunc(bs, func(y cocoBox) bool { return x.Box[0] < y.Box[0] })
		}))
	}
}

// write saves the files of some scenes in a new directory. It counts the questions that the top classes get right.
func (g indoors) write(t *testing.T, scenes int) (dir string, byTopClasses int) {
	var annotations, results []cocoBox
	var images, categories []string
	questions := "image,question,answer\n"
	for image := range scenes {
		truth, detected := g.scene(image)
		annotations, results = append(annotations, truth...), append(results, detected...)
		images = append(images, fmt.Sprintf(`{"id": %d}`, image))
		for kind := range 4 {
			text, answer := g.question(kind, truth)
			questions += fmt.Sprintf("%d,%s,%s\n", image, text, answer(truth))
			if answer(detected) == answer(truth) {
				byTopClasses++
			}
		}
	}
	for i, name := range indoorClasses {
		categories = append(categories, fmt.Sprintf(`{"id": %d, "name": %q}`, i+1, name))
	}
	truth := fmt.Sprintf(`{"images": [%s], "categories": [%s], "annotations": %s}`,
		strings.Join(images, ","), strings.Join(categories, ","), testbed.Must(json.Marshal(annotations)))
	return testbed.Write(t,
		"results.json", string(testbed.Must(json.Marshal(results))),
		"annotations.json", truth,
		"questions.csv", questions,
	), byTopClasses
}

// inRoom runs a command of a binary that has no model and no Go, and returns its output and its messages.
func inRoom(t *testing.T, args ...string) (out, messages string) {
	t.Helper()
	out, messages, err := execute(t.Context(), cli.Domain{Theory: room.Theory()}, args...)
	if err != nil {
		t.Fatalf("%q: %v", args, err)
	}
	return out, messages
}

// score imports the files in the working directory, and evaluates a model or none.
func score(t *testing.T, flags ...string) (result model.Evaluation) {
	inRoom(t, "import", "results.json", "--questions", "questions.csv", "--out", "data")
	out, _ := inRoom(t, append([]string{"eval", "--data", "data", "--json"}, flags...)...)
	if err := json.Unmarshal([]byte(out), &result); err != nil {
		t.Fatal(err)
	}
	return result
}

// A detector that understates its odds gives an untrained model wrong probabilities. Training corrects them.
func TestTrainingCalibratesATimidDetector(t *testing.T) {
	timid := indoors{rand.New(rand.NewPCG(1, 0)), true, 1}
	unseen, byTopClasses := timid.write(t, 500)
	seen, _ := timid.write(t, 100)
	t.Chdir(seen)
	inRoom(t, "import", "results.json", "--truth", "annotations.json", "--questions", "questions.csv", "--out", "data")
	trained := filepath.Join(seen, "room.model")
	inRoom(t, "train", "--data", "data", "--out", trained, "--use-lexicon", "written", "--epochs", "2")
	t.Chdir(unseen)
	before, after := score(t), score(t, "--model", trained)
	t.Logf("of 2000, p3 has %d untrained and %d trained, and the top classes %d",
		before.Correct, after.Correct, byTopClasses)
	t.Logf("calibration error %.3f untrained, and %.3f trained", before.CalibrationError, after.CalibrationError)
	const slack = 30 // a point and a half
	if after.CalibrationError >= before.CalibrationError || after.Correct < byTopClasses-slack {
		t.Error("training did not calibrate it")
	}
}

func TestWithNoTrainingAnswersAreAsGoodAsTheTopClasses(t *testing.T) {
	for _, everyScore := range []bool{true, false} {
		dir, byTopClasses := indoors{rand.New(rand.NewPCG(1, 0)), everyScore, 2}.write(t, 500)
		t.Chdir(dir)
		result := score(t)
		t.Logf("every score %t: of 2000, p3 has %d and the top classes %d; calibration error %.3f",
			everyScore, result.Correct, byTopClasses, result.CalibrationError)
		const slack = 10 // half a point, since the two differ only where they are near a toss-up
		if result.Correct < byTopClasses-slack {
			t.Error("p3 is behind the detector")
		}
	}
}
