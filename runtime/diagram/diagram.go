// Package diagram reads labels and arrows from a picture, whatever they are about.
//
// A small network marks the text, the shafts, the heads, the tails and the drawings (internal/sight). Tesseract reads
// the text (internal/ocr). Each head is followed back to the tails that it may have (internal/arrows), and each end is
// given to the labels that it may mean (internal/ends). No stage makes a final choice: an arrow comes with rival
// links and their probabilities, for a theory's model to weigh. All the networks are trained on pictures that we
// render (internal/teach).
package diagram

import (
	"context"
	"errors"
	"fmt"

	"github.com/p3-lang/p3/runtime/diagram/internal/arrows"
	"github.com/p3-lang/p3/runtime/diagram/internal/ends"
	"github.com/p3-lang/p3/runtime/diagram/internal/ocr"
)

// Read finds the labels and arrows of a picture. file only names it in messages. It is safe for concurrent use.
func Read(ctx context.Context, file string, raw []byte) (*Reading, error) {
	r, err := read(ctx, raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return r, nil
}

func read(ctx context.Context, raw []byte) (*Reading, error) {
	if err := ocr.Check(); err != nil {
		return nil, err
	}
	picture, err := decode(raw)
	if err != nil {
		return nil, err
	}
	v, err := see(ctx, picture)
	if err != nil {
		return nil, err
	}
	candidates, err := arrows.Trace(ctx, v.maps, v.texts)
	if err != nil {
		return nil, err
	}
	found := candidates.Arrows()
	if err := checkCounts(v.texts, found); err != nil {
		return nil, err
	}
	said, err := ocr.Read(ctx, picture, v.texts, v.scale)
	if err != nil {
		return nil, err
	}
	r := &Reading{Width: picture.Rect.Dx(), Height: picture.Rect.Dy()}
	texts := r.addLabels(v, said)
	if len(texts) < 2 {
		return nil, errors.New(noDiagram + "it has arrows, but fewer than two labels that can be read")
	}
	r.addArrows(found, ends.NewScene(v.maps, found, texts).Owners(), v.scale)
	return r, nil
}
