package diagram

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // imaging registers the other formats

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/limit"
)

// IsPicture reports whether a file starts as a PNG, JPEG, GIF or WebP does.
func IsPicture(raw []byte) bool { return files.IsPicture(raw) }

// decode returns a picture as it is shown: turned as its EXIF says, and on paper where it is transparent.
func decode(raw []byte) (*image.NRGBA, error) {
	header, _, err := image.DecodeConfig(bytes.NewReader(raw))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged: %w", err)
	}
	if err := limit.Pixels.Check(header.Width * header.Height); err != nil {
		return nil, fmt.Errorf("at %d by %d, it has %w", header.Width, header.Height, err)
	}
	decoded, err := imaging.Decode(bytes.NewReader(raw), imaging.AutoOrientation(true))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged: %w", err)
	}
	picture := imaging.Clone(decoded)
	if picture.Opaque() {
		return picture, nil
	}
	paper := imaging.New(picture.Rect.Dx(), picture.Rect.Dy(), paperFor(picture))
	return imaging.Overlay(paper, picture, image.Point{}, 1), nil
}

// paperFor is white, unless a picture has nothing dark in it, as one that was made for a dark page has not.
func paperFor(picture *image.NRGBA) color.Color {
	const dark = 140
	for p := range slices.Chunk(picture.Pix, 4) {
		if p[3] > 127 && min(p[0], p[1], p[2]) < dark {
			return color.White
		}
	}
	return color.Black
}
