package sketch

import (
	"encoding/json"
	"errors"
	"image/png"
	"os"

	"github.com/disintegration/imaging"
)

// Save writes the picture, the mask of its drawings and the truth, to three files whose names start with path.
func (s *Sketch) Save(path string) error {
	truth, err := json.Marshal(s)
	if err != nil {
		return err
	}
	quickly := imaging.PNGCompressionLevel(png.BestSpeed)
	mask := imaging.Resize(s.Drawings, (s.Drawings.Bounds().Dx()+1)/2, (s.Drawings.Bounds().Dy()+1)/2, imaging.Box)
	return errors.Join( // the mask is in a format that is never taken for a diagram
		imaging.Save(s.Picture, path+".png", quickly),
		imaging.Save(mask, path+".mask.tif"),
		os.WriteFile(path+".json", truth, 0o600),
	)
}
