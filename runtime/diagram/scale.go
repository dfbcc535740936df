package diagram

import (
	"context"
	"image"
	"math"

	"github.com/disintegration/imaging"

	"github.com/p3-lang/p3/runtime/diagram/internal/sight"
)

// The network knows letters of some sizes only. So a picture is first seen at a usual size, and then again if its
// letters turn out too small or too large.
const (
	fewestPixels, mostPixels = 300_000, 1_050_000
	// mostPixelsAgain is for a large picture with small letters.
	mostPixelsAgain = 3_000_000
	mostEnlarged    = 2.5

	smallestEm, bestEm, largestEm = 11.5, 17.0, 32.0
)

// view is a picture as it was seen. scale turns the pixels of that into the picture's own.
type view struct {
	maps  *sight.Maps
	texts []sight.Text
	scale float64
}

func see(ctx context.Context, picture *image.NRGBA) (view, error) {
	pixels := float64(picture.Rect.Dx() * picture.Rect.Dy())
	zoom := min(math.Sqrt(min(max(pixels, fewestPixels), mostPixels)/pixels), 1.5)
	v, err := seeAt(ctx, picture, zoom)
	if err != nil {
		return v, err
	}
	em := smallestEm / 2 // if no letters were seen, they may have been too small
	if len(v.texts) > 0 {
		em = sight.UsualEm(v.texts)
	}
	better := min(zoom*bestEm/em, math.Sqrt(mostPixelsAgain/pixels), mostEnlarged)
	if em > largestEm || em < smallestEm && better > 1.15*zoom {
		return seeAt(ctx, picture, better)
	}
	return v, nil
}

func seeAt(ctx context.Context, picture *image.NRGBA, zoom float64) (view, error) {
	side := func(own int) int { return max(int(math.Round(zoom*float64(own))), 1) }
	zoomed := imaging.Resize(picture, side(picture.Rect.Dx()), side(picture.Rect.Dy()), imaging.CatmullRom)
	maps, err := sight.See(ctx, zoomed)
	if err != nil {
		return view{}, err
	}
	return view{maps: maps, texts: maps.Texts(), scale: 1 / zoom}, nil
}
