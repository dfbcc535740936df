package report

import (
	"context"
	"github.com/p3-lang/p3/runtime/model"
)

const Mark = "x"

func Write(context.Context, string, *model.Model, *model.Evaluation, model.Scoring) error { return nil }
