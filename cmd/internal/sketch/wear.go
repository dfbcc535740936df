package sketch

import (
	"bytes"
	"image"
	"image/jpeg"

	"github.com/disintegration/imaging"
)

// worn is a picture as it may reach the reader: shrunk, noisy, compressed, and enlarged again.
func (s *sketcher) worn(clean image.Image) image.Image {
	const smallestText = 9.5
	width, height := clean.Bounds().Dx(), clean.Bounds().Dy()
	picture := imaging.Clone(clean)
	if least := max(smallestText/s.style.text.size, 0.5); least < 1 && s.chance(0.5) {
		picture = imaging.Resize(picture, int(float64(width)*s.between(least, 1)), 0, imaging.CatmullRom)
	}
	if s.chance(0.08) {
		picture = imaging.Blur(picture, s.between(0.4, 0.8))
	}
	if s.chance(0.12) {
		s.addGrain(picture, s.between(1, 7))
	}
	if s.chance(0.45) {
		var file bytes.Buffer
		_ = jpeg.Encode(&file, picture, &jpeg.Options{Quality: 40 + s.IntN(55)}) // a buffer takes all
		compressed, _ := jpeg.Decode(&file)
		picture = imaging.Clone(compressed)
	}
	return imaging.Resize(picture, width, height, imaging.CatmullRom)
}
