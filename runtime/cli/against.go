package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/value"
)

// rival is what --against names: either a model, or the lines of an earlier run by their ids.
type rival struct {
	name  string
	model *model.Model
	lines map[string]earlierLine
}

// earlierLine is what a comparison reads of a scoredLine.
type earlierLine struct {
	scoredLine
	// These hide the prediction's own, whose types are lost in JSON.
	Denotation json.RawMessage `json:"denotation"`
	IDs        json.RawMessage `json:"denotation_ids"`

	source files.Line
}

// embedded stands for the embedded model, unless a file has that name.
const embedded = "embedded"

func (d Domain) openRival(c *cobra.Command, path string) (*rival, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) && path == embedded {
		m, err := d.openModel(c, "")
		return &rival{name: modelName(""), model: m}, err
	}
	if err != nil {
		return nil, fmt.Errorf("--against: %w", err)
	}
	defer file.Close()
	content := bufio.NewReader(file)
	head, _ := content.Peek(max(len(predictionsMark), len(model.FileMark))) // a short file is neither
	switch {
	case strings.HasPrefix(string(head), model.FileMark):
		m, err := d.openModel(c, path)
		return &rival{name: path, model: m}, err
	case strings.HasPrefix(string(head), predictionsMark):
		r := &rival{name: path, lines: map[string]earlierLine{}}
		return r, files.EachLine(path, content, r.addLine)
	}
	return nil, fmt.Errorf("--against: %s is neither a model nor what --predictions writes", path)
}

func modelName(path string) string {
	if path == "" {
		return "the embedded model"
	}
	return path
}

func (r *rival) addLine(source files.Line) error {
	line := earlierLine{source: source}
	if err := json.Unmarshal([]byte(source.Text), &line); err != nil {
		return source.Errorf("not a line of predictions: %w", err)
	}
	if line.ID == "" {
		return source.Errorf("the prediction has no id")
	}
	if first, isRepeated := r.lines[line.ID]; isRepeated {
		return source.Errorf("line %d has the id %q too", first.source.Number, line.ID)
	}
	r.lines[line.ID] = line
	return nil
}

// answers gives what the rival makes of some questions, by their ids. It leaves out those that it did not score.
func (r *rival) answers(
	ctx context.Context, graded []model.Graded, how model.Scoring,
) (map[string]report.Earlier, error) {
	var questions []*data.Question
	var isRight []bool
	for _, g := range graded {
		if g.Scored {
			questions, isRight = append(questions, g.Question), append(isRight, g.Correct)
		}
	}
	if r.model == nil {
		return r.recorded(questions, how.Metric)
	}
	own, err := r.model.Grade(ctx, questions, how)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.name, err)
	}
	// Grading does not put answers into words, and only those that either model gets wrong are ever shown.
	err = parallel.Each(how.Threads, len(own), func(_, i int) (err error) {
		if !isRight[i] || !own[i].Correct {
			own[i].Answer, err = r.model.Ask(ctx, model.QueryOf(questions[i], how.Given))
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.name, err)
	}
	earlier := map[string]report.Earlier{}
	for _, g := range own {
		if g.Scored {
			reply := report.Said(g.Question, how.Metric, g.Prediction)
			earlier[g.Question.ID] = report.Earlier{Reply: reply, Correct: g.Correct}
		}
	}
	return earlier, nil
}

func (r *rival) recorded(questions []*data.Question, metric string) (map[string]report.Earlier, error) {
	earlier := map[string]report.Earlier{}
	for _, q := range questions {
		line := r.lines[q.ID]
		if line.Correct == nil {
			continue
		}
		if err := line.check(q, metric); err != nil {
			return nil, err
		}
		prediction := line.Prediction
		var err error
		if prediction.Denotation, err = line.denotation(); err != nil {
			return nil, err
		}
		earlier[q.ID] = report.Earlier{Reply: report.Said(q, metric, prediction), Correct: *line.Correct}
	}
	return earlier, nil
}

// check refuses a line that shares only its id with a question, or was held to another label.
func (l earlierLine) check(q *data.Question, metric string) error {
	expected := report.Expected(q, metric)
	switch metric = report.MetricOf(q, metric); {
	case l.Text != q.Text:
		return l.source.Errorf("the question %s was %q, but is now %q", q.ID, l.Text, q.Text)
	case l.Metric != "" && l.Metric != metric:
		return l.source.Errorf("the question %s was scored on its %s, but now on its %s", q.ID, l.Metric, metric)
	case l.Expected == nil || *l.Expected != expected:
		return l.source.Errorf("the question %s now expects %q, but did not then", q.ID, expected)
	case l.Answer != nil && (*l.Answer < 0 || *l.Answer >= len(q.Options)):
		return l.source.Errorf("the question %s has no option %d", q.ID, *l.Answer)
	}
	return nil
}

// denotation reads the line's as a label, which is enough to show it.
func (l earlierLine) denotation() (*value.Datum, error) {
	if len(l.Denotation) == 0 || string(l.Denotation) == "null" {
		return nil, nil
	}
	node := jsonin.Parse(files.Line{File: l.source.File, Number: l.source.Number, Text: string(l.Denotation)})
	datum := node.Datum()
	return &datum, node.Err()
}
