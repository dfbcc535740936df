package model

import "context"

func (t *trainer) learnLexicon(ctx context.Context) error { return nil }
