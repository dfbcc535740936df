package server

import (
	"cmp"
	"unicode/utf8"

	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// longestListed is the most bytes of an example that the description repeats.
const longestListed = 100_000

type example struct {
	Name string `json:"name"`
	// Text is left out if the file is large, or is no text.
	Text string `json:"text,omitempty"`
}

type description struct {
	Name     string    `json:"name"`
	Doc      string    `json:"doc"`
	Examples []example `json:"examples"`
	// Opens names the example that the playground opens on.
	Opens     string          `json:"opens,omitempty"`
	Questions []string        `json:"questions"`
	Drawing   machine.Drawing `json:"drawing"`
	// Values lists what each predicate can be.
	Values map[string][]string `json:"values"`
	// Arguments names those of each certain fact, in order.
	Arguments map[string][]string `json:"arguments"`
	Schema    *world.JSONSchema   `json:"environment_schema"`
	// MaxBytes lets a client refuse a file before it sends it.
	MaxBytes int64 `json:"max_bytes"`
	// ReadsPictures says that a file may be a picture.
	ReadsPictures bool `json:"reads_pictures"`
	// Writes says that a view can be had as the text of a file.
	Writes bool `json:"writes"`
	// Words are for completion, and Phrases has the English for each relation.
	Words   []string          `json:"words"`
	Phrases map[string]string `json:"phrases"`
}

func (s *server) describe() description {
	t := s.Model.Theory
	d := description{
		Name:      t.Name,
		Doc:       t.Doc,
		Examples:  []example{},
		Questions: append([]string{}, t.Questions...),
		Drawing:   t.Drawing,
		Values:    map[string][]string{},
		Arguments: map[string][]string{},
		Schema:    t.Schema.JSONSchema(),
		MaxBytes:  s.Limits.Bytes,
		Writes:    s.Write != nil,
		Words:     append([]string{}, s.Model.Words()...),
		Phrases:   s.Model.Phrases(),
	}
	d.ReadsPictures = t.ReadPicture != nil
	for _, source := range s.Examples {
		if s.HidesTexts || len(source.Text) > longestListed || !utf8.ValidString(source.Text) {
			source.Text = ""
		}
		d.Examples = append(d.Examples, example(source))
		d.Opens = cmp.Or(s.Opens, d.Opens, source.Name)
	}
	for _, predicate := range t.Schema.Predicates {
		d.Values[predicate.Name] = predicate.Result.ValueNames()
	}
	for _, fact := range t.Schema.Facts {
		for _, arg := range fact.Args {
			d.Arguments[fact.Name] = append(d.Arguments[fact.Name], arg.Name)
		}
	}
	return d
}
