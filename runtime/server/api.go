package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
)

var errNoEnvironment = errors.New("this server has no example, so the request needs an environment")

func (j *job) ask(ctx context.Context, request jsonin.Node) (string, error) {
	return j.answer(ctx, request, j.firstExample())
}

func (j *job) answer(ctx context.Context, request jsonin.Node, fallback *world.Env) (string, error) {
	q, from := j.query(request)
	if request.Err() != nil {
		return "", request.Err()
	}
	env, err := j.requiredEnvironment(ctx, from, fallback)
	if err != nil {
		return "", err
	}
	q.Env = env
	q.Threads = j.turn.threads()
	answer, err := j.Model.Ask(ctx, q)
	if err != nil {
		return "", err
	}
	return encodeWithin(answer, j.Limits.ReplyBytes)
}

// batch gives a faulty question an error of its own, and answers the rest. It encodes each answer at once,
// so that it holds one question's environment at a time and can stop when the reply is too large.
func (j *job) batch(ctx context.Context, request jsonin.Node) (string, error) {
	fields, from := fieldsAndSource(request, "questions")
	tooMany := fmt.Errorf("more than %d questions; --max-batch raises the limit", j.Limits.Batch)
	questions := fields["questions"].ItemsUpTo(j.Limits.Batch, tooMany)
	fields["questions"].Expect(len(questions) > 0, "a list of questions")
	if request.Err() != nil {
		return "", request.Err()
	}
	shared, err := j.environment(ctx, from, j.firstExample())
	if err != nil {
		return "", err
	}
	var answers []string
	size := len(`{"answers":[]}`) - len(",")
	for _, question := range questions {
		answer, err := j.answer(ctx, question.Apart(), shared)
		if err := cmp.Or(ctx.Err(), j.lostTurn); err != nil {
			return "", err
		}
		if err != nil {
			answer = refusal(http.StatusBadRequest, "%v", err).body
		}
		size += len(answer) + len(",")
		if int64(size) > j.Limits.ReplyBytes {
			return "", replyLimit(j.Limits.ReplyBytes)
		}
		answers = append(answers, answer)
	}
	return `{"answers":[` + strings.Join(answers, ",") + "]}", nil
}

func (j *job) view(ctx context.Context, request jsonin.Node) (string, error) {
	fields, from := fieldsAndSource(request, "force", "typed")
	how := model.ViewOptions{Force: facts(fields["force"]), Whole: isTrue(fields["typed"]) && j.Write != nil}
	if request.Err() != nil {
		return "", request.Err()
	}
	env, err := j.requiredEnvironment(ctx, from, j.firstExample())
	if err != nil {
		return "", err
	}
	view, err := j.Model.ViewWith(ctx, env, how)
	if err != nil {
		return "", err
	}
	if view.Picture != nil {
		view.Picture = new(*view.Picture) // the environment's own is shared
		view.Picture.ID = from.picture
	}
	if j.Write != nil && (how.Whole || view.Picture != nil) {
		view.Typed = j.Write(view)
	}
	return encodeWithin(view, j.Limits.ReplyBytes)
}

func (j *job) suggest(ctx context.Context, request jsonin.Node) (string, error) {
	fields, from := fieldsAndSource(request, "force", "count")
	force := facts(fields["force"])
	count := model.DefaultSuggested
	if n := fields["count"]; n.Present() {
		count = int(n.Num)
		isValid := n.Type == gjson.Number && n.Num == float64(count) && count >= 1 && count <= model.MostSuggested
		n.Expect(isValid, fmt.Sprintf("a whole number from 1 to %d", model.MostSuggested))
	}
	if request.Err() != nil {
		return "", request.Err()
	}
	env, err := j.requiredEnvironment(ctx, from, j.firstExample())
	if err != nil {
		return "", err
	}
	questions, err := j.Model.Suggest(ctx, env, force, count)
	if err != nil {
		return "", err
	}
	return encodeWithin(map[string][]string{"questions": append([]string{}, questions...)}, j.Limits.ReplyBytes)
}

func (j *job) requiredEnvironment(ctx context.Context, from source, fallback *world.Env) (*world.Env, error) {
	env, err := j.environment(ctx, from, fallback)
	if err == nil && env == nil {
		return nil, errNoEnvironment
	}
	return env, err
}
