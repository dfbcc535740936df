package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/model"
)

func (d Domain) predictCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "predict --data DATASET",
		Short: "Answer each question of a data set, as a line of JSON",
		Args:  cobra.NoArgs,
		Example: d.usage(
			"predict --model my.model --data DATASET > answers.jsonl",
			"predict --model my.model --data DATASET --shard 0/4 > answers.0.jsonl",
		),
	}
	modelPath := modelFlag(c)
	dataDir := dataFlag(c)
	threads := threadsFlag(c)
	given := givenFlag(c)
	exact := exactFlag(c)
	margin := marginFlag(c)
	var shard wantedShard
	c.Flags().Var(&shard, "shard",
		"answer only part I of N, with I from 0 to N-1; the parts' outputs, joined in order, are the whole output")
	c.RunE = func(c *cobra.Command, _ []string) error {
		m, err := d.openModel(c, *modelPath)
		if err != nil {
			return err
		}
		p := &predictor{
			command: c,
			model:   m,
			shard:   shard.Shard,
			dataDir: *dataDir,
			given:   given,
			exact:   *exact,
			margin:  margin,
			out:     bufio.NewWriter(c.OutOrStdout()),
		}
		return p.run(*threads)
	}
	return c
}

// wantedShard is the pflag.Value of --shard.
type wantedShard struct {
	data.Shard
	written string
}

func (w *wantedShard) String() string { return w.written }
func (w *wantedShard) Type() string   { return "I/N" }

func (w *wantedShard) Set(written string) (err error) {
	w.written = written
	w.Shard, err = data.ParseShard(written)
	return err
}

// predictor answers a file of questions of any length in bounded memory. It is a pipeline of three steps: read
// cuts the file into chunks, answer runs on many threads, and write takes the chunks back in their order.
// Every question gets a line of output, even a faulty one, so that input and output stay in step.
type predictor struct {
	command *cobra.Command
	model   *model.Model
	shard   data.Shard
	dataDir string
	given   *givenLabels
	exact   bool
	margin  *wantedMargin

	// Only write touches these while the pipeline runs.
	out     *bufio.Writer
	faults  int
	notices data.Notices
}

// Questions go to the threads in chunks, so that handing them over costs little.
const chunkSize = 16

// inputLine is a question, or as much of it as could be read and the error in its line.
type inputLine struct {
	question *data.Question
	err      error
}

// outputLine is what is printed for a question.
type outputLine struct {
	ID *string `json:"id"`
	model.Prediction
	Error string `json:"error,omitempty"`
}

// answeredChunk has a chunk's output lines, encoded, and the errors of those that are faulty.
type answeredChunk struct {
	lines []byte
	errs  []error
	input []inputLine
}

func (p *predictor) run(threads int) error {
	streamErr := parallel.Stream(threads, p.read, p.answer, p.write)
	if err := errors.Join(streamErr, p.out.Flush()); err != nil {
		return err
	}
	if p.faults > 0 {
		return fmt.Errorf("%d of the lines could not be answered", p.faults)
	}
	return nil
}

func (p *predictor) read(yield func([]inputLine) bool) error {
	labels := data.NoLabels
	if p.given.has("logical-form") {
		labels = data.FormOnly
	}
	var chunk []inputLine
	err := data.Stream(p.model.Theory, p.dataDir, p.shard, labels, func(q *data.Question, err error) error {
		chunk = append(chunk, inputLine{question: q, err: err})
		if len(chunk) == chunkSize {
			if !yield(chunk) {
				return command.ErrReported // write has failed, and has the real error
			}
			chunk = nil
		}
		return p.command.Context().Err()
	})
	yield(chunk)
	return err
}

func (p *predictor) answer(chunk []inputLine) answeredChunk {
	var lines bytes.Buffer
	var errs []error
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, in := range chunk {
		prediction, fault := p.predict(p.command.Context(), in)
		line := outputLine{Prediction: prediction}
		if in.question.ID != "" {
			line.ID = &in.question.ID
		}
		if fault != nil {
			line.Error = fault.Error()
			line.Reason = fault.Error()
		}
		if err := errors.Join(fault, encoder.Encode(line)); err != nil {
			errs = append(errs, err)
		}
	}
	return answeredChunk{lines: lines.Bytes(), errs: errs, input: chunk}
}

func (p *predictor) predict(ctx context.Context, in inputLine) (model.Prediction, error) {
	if in.err != nil {
		return model.Prediction{}, in.err
	}
	query := model.QueryOf(in.question, p.given.names)
	query.Exact = p.exact
	p.margin.apply(&query)
	answer, err := p.model.Ask(ctx, query)
	if err != nil {
		return model.Prediction{}, fmt.Errorf("%s: %w", in.question.Place, err)
	}
	return answer.Prediction, nil
}

func (p *predictor) write(chunk answeredChunk) error {
	// After an interrupt, a chunk's errors are not the fault of its questions.
	if err := p.command.Context().Err(); err != nil {
		return err
	}
	for _, in := range chunk.input {
		printEach(p.command, p.notices.Of(in.question.Env))
	}
	for _, err := range chunk.errs {
		p.faults++
		p.command.PrintErrln(err)
	}
	_, err := p.out.Write(chunk.lines)
	return err
}

func printEach(c *cobra.Command, messages []string) {
	for _, message := range messages {
		c.PrintErrln(message)
	}
}
