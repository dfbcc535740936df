package detect

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/table"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// Index finds pictures by what people call them: an id, or a file's name with or without its directory, its
// extension and any zeros in front. The zero Index is empty.
type Index struct {
	byID   map[string]*Image
	byStem map[string][]*Image
}

// Add adds a picture, whose ID must be new.
func (x *Index) Add(image *Image) {
	if x.byID == nil {
		x.byID, x.byStem = map[string]*Image{}, map[string][]*Image{}
	}
	x.byID[image.ID] = image
	_, key := splitName(image.name())
	x.byStem[key] = append(x.byStem[key], image)
}

// Find returns the picture that has a name, or nil. It fails if several do.
func (x *Index) Find(name string) (*Image, error) {
	if image := x.byID[name]; image != nil {
		return image, nil
	}
	dir, key := splitName(name)
	var fits []string
	for _, image := range x.byStem[key] {
		if image.File == name {
			return image, nil
		}
		other, _ := splitName(image.name())
		if strings.HasSuffix(dir, other) || strings.HasSuffix(other, dir) {
			fits = append(fits, image.ID)
		}
	}
	switch len(fits) {
	case 0:
		return nil, nil
	case 1:
		return x.byID[fits[0]], nil
	}
	return nil, fmt.Errorf("%.100q may be any of the images %s", name, table.List(fits))
}

// name is the picture's file if that is known, and otherwise its id.
func (image *Image) name() string {
	if image.File != "" {
		return image.File
	}
	return image.ID
}

var pictureExtensions = []string{".jpg", ".jpeg", ".png", ".bmp", ".gif", ".tif", ".tiff", ".webp"}

func isPicture(file string) bool {
	return slices.Contains(pictureExtensions, strings.ToLower(path.Ext(file)))
}

// splitName returns a name's directory, with a slash at each end, and what is left to tell it from others.
func splitName(name string) (dir, key string) {
	dir, key = path.Split(path.Clean("/" + strings.ReplaceAll(text.Key(name), `\`, "/")))
	if isPicture(key) || path.Ext(key) == ".txt" {
		key = stem(key)
	}
	if digits := wholeNumber(key); digits != "" {
		key = digits
	}
	return dir, key
}

// wholeNumber spells 007 and 7.0 as 7. It returns nothing for what is not a whole number.
func wholeNumber(written string) string {
	whole, fraction, _ := strings.Cut(written, ".")
	if whole == "" || strings.Trim(whole, "0123456789") != "" || strings.Trim(fraction, "0") != "" {
		return ""
	}
	return strings.TrimLeft(whole[:len(whole)-1], "0") + whole[len(whole)-1:]
}

// image returns the picture with an id, and adds it if it is new.
func (s *Source) image(id, file string) *Image {
	image := s.index.byID[id]
	if image == nil {
		image = &Image{ID: id, File: file}
		s.index.Add(image)
		s.Images = append(s.Images, image)
	}
	return image
}

// counterpart finds another source's picture among those of s, or returns nil.
func (s *Source) counterpart(image *Image) (*Image, error) {
	found, err := s.index.Find(image.name())
	if found != nil || err != nil {
		return found, err
	}
	// Two files may number their pictures differently, so ids count only if one of them has no name.
	if found = s.index.byID[image.ID]; found != nil && found.File == "" {
		return found, nil
	}
	return nil, nil
}

// catalogues are the other sources that list pictures.
func (s *Source) catalogues() []*Source {
	return slices.DeleteFunc([]*Source{s.options.Truth, s.known}, func(other *Source) bool { return other == nil })
}

// link finds each picture in the catalogues, and settles its size.
func (s *Source) link() error {
	s.own = map[*Image]*Image{}
	for _, image := range s.Images {
		image.Size = cmp.Or(s.options.Size, image.Size)
		for _, catalogue := range s.catalogues() {
			listed, err := catalogue.counterpart(image)
			if err != nil {
				return fmt.Errorf("%s: %w", catalogue.File, err)
			}
			if listed == nil {
				continue
			}
			if other := s.own[listed]; other != nil {
				return fmt.Errorf("the images %s and %s of %s are both %s of %s, one by its id or each by its name",
					other.ID, image.ID, s.File, listed.name(), catalogue.File)
			}
			s.own[listed] = image
			image.Size = cmp.Or(image.Size, listed.Size)
			image.listed = image.listed || listed.File != ""
		}
	}
	return nil
}

// Find returns the picture with an id or a file's name. One that is known to exist, though the detector's file has
// nothing on it, is added to Images.
func (s *Source) Find(name string) (*Image, error) {
	if image := s.index.byID[name]; image != nil {
		return image, nil
	}
	for _, catalogue := range s.catalogues() {
		listed, err := catalogue.index.Find(name)
		if err != nil {
			return nil, err
		}
		if listed != nil {
			return s.adopt(listed), nil
		}
	}
	image, err := s.index.Find(name)
	// An id that only looks like the name is no match if the picture is known to have another.
	if image != nil && (!image.listed || image.File != "") || err != nil {
		return image, err
	}
	return nil, fmt.Errorf("%s has no image %.100q; it has %s. "+
		"If nothing was detected in that one, give annotations that list it with --names", s.File, name, s.listImages())
}

// adopt returns the picture of s that is the same as a catalogue's, which it adds if there is none.
func (s *Source) adopt(listed *Image) *Image {
	if image := s.own[listed]; image != nil {
		return image
	}
	id := listed.ID
	for s.index.byID[id] != nil {
		id += " " + listed.name()
	}
	image := s.image(id, listed.File)
	image.Size = cmp.Or(s.options.Size, listed.Size)
	s.own[listed] = image
	s.notef("nothing was detected in the image %s, so its environment is empty", listed.name())
	return image
}

// Pick returns the picture with a name, or with no name the only one.
func (s *Source) Pick(name string) (*Image, error) {
	switch {
	case name != "":
		return s.Find(name)
	case len(s.Images) == 0:
		return s.image(stem(s.File), ""), nil
	case len(s.Images) == 1:
		return s.Images[0], nil
	}
	return nil, fmt.Errorf("%s has %d images; pick one with --image: %s", s.File, len(s.Images), s.listImages())
}

func (s *Source) listImages() string {
	if len(s.Images) == 0 {
		return "none"
	}
	ids := make([]string, len(s.Images))
	for i, image := range s.Images {
		ids[i] = image.ID
	}
	return table.List(ids)
}
