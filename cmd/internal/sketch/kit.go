package sketch

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/disintegration/imaging"
	"golang.org/x/image/font/opentype"
)

// Kit has the fonts and the clip art that pictures are made of. It is safe for concurrent use.
type Kit struct {
	fonts []*opentype.Font
	// Each piece of art is loaded when it is first used, and is nil if it will not do.
	animals, plants []func() *image.NRGBA
}

// Where Debian keeps fonts and its package openclipart-png, which is in the public domain.
const (
	fontsDir = "/usr/share/fonts"
	artDir   = "/usr/share/openclipart/png"
)

var (
	fontFile = regexp.MustCompile(`\.(ttf|otf)$`)
	// Some fonts cannot be read, and italics would be too many.
	passedOver = regexp.MustCompile(`Emoji|Math|Symbols|D050000L|Z003|Hairline|Thin|ExtraLight|` +
		`Lato-.*Italic|OpenSans-.*boldItalic|DejaVu.*Oblique`)
)

// OpenKit finds the machine's fonts and clip art.
func OpenKit() (*Kit, error) {
	k := &Kit{animals: findArt("animals"), plants: findArt("plants", "food/vegetables")}
	for _, file := range filesUnder(fontsDir) {
		if !fontFile.MatchString(file) || passedOver.MatchString(file) {
			continue
		}
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if font, err := opentype.Parse(content); err == nil {
			k.fonts = append(k.fonts, font)
		}
	}
	if len(k.fonts) == 0 {
		return nil, errors.New("there is no font in " + fontsDir)
	}
	if len(k.animals) == 0 || len(k.plants) == 0 {
		return nil, fmt.Errorf("there is no clip art in %s; install openclipart-png", artDir)
	}
	return k, nil
}

// filesUnder lists what can be read of a directory.
func filesUnder(dir string) (files []string) {
	_ = filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files = append(files, file)
		}
		return nil
	})
	return files
}

func findArt(folders ...string) (art []func() *image.NRGBA) {
	for _, folder := range folders {
		for _, file := range filesUnder(filepath.Join(artDir, folder)) {
			art = append(art, sync.OnceValue(func() *image.NRGBA { return loadArt(file) }))
		}
	}
	return art
}

// loadArt cuts a picture down to what is opaque in it. It is nil for one that is too large to be worth decoding, or
// that has no outline of its own.
func loadArt(file string) *image.NRGBA {
	const mostBytes, side = 250_000, 320
	if info, err := os.Stat(file); err != nil || info.Size() > mostBytes {
		return nil
	}
	whole, err := imaging.Open(file)
	if err != nil {
		return nil
	}
	small := imaging.Fit(whole, 2*side, 2*side, imaging.Box)
	var bounds image.Rectangle
	opaque := 0
	for i := range len(small.Pix) / 4 {
		if small.Pix[4*i+3] > 127 {
			x, y := i%small.Rect.Dx(), i/small.Rect.Dx()
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			opaque++
		}
	}
	filled := float64(opaque) / float64(max(bounds.Dx()*bounds.Dy(), 1))
	if min(bounds.Dx(), bounds.Dy()) < 40 || filled < 0.15 || filled > 0.9 {
		return nil
	}
	return imaging.Fit(imaging.Crop(small, bounds), side, side, imaging.Box)
}
