package detect

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// members are those of a JSON object.
type members map[string]json.RawMessage

// environment has the JSON form of one. A label is an entity's id and its class, which is null for none.
type environment struct {
	ID       string                  `json:"id"`
	Entities []members               `json:"entities"`
	Values   members                 `json:"values,omitempty"`
	Labels   map[string][][2]*string `json:"labels,omitempty"`
}

// Environment makes an environment of a picture. Call Fit first, and Label if there is a truth.
//
// An entity's name is its top class, so that an answer reads "the cup", and its id has a number too: "cup 2".
func (s *Source) Environment(image *Image) (*world.Env, error) {
	if err := limit.Entities.Check(len(image.objects)); err != nil {
		return nil, fmt.Errorf("%s: the image %s has %w", s.File, image.ID, err)
	}
	values, err := s.values(image)
	if err != nil {
		return nil, err
	}
	env := environment{ID: image.ID, Entities: []members{}, Values: values}
	labels := [][2]*string{}
	namesakes := map[string]int{}
	for _, o := range image.objects {
		name := cmp.Or(o.name, o.class, "object")
		namesakes[name]++
		id := fmt.Sprint(name, " ", namesakes[name])
		entity, err := s.entity(o, id, name)
		if err != nil {
			return nil, err
		}
		env.Entities = append(env.Entities, entity)
		if o.truth != "" {
			labels = append(labels, [2]*string{&id, &o.truth})
		} else if !o.unsure {
			labels = append(labels, [2]*string{&id, nil})
		}
	}
	if image.labelled {
		predicate, err := ClassPredicate(s.options.Schema)
		if err != nil {
			return nil, err
		}
		env.Labels = map[string][][2]*string{predicate: labels}
	}
	built, err := world.Build(s.options.Schema, env)
	if err != nil {
		return nil, fmt.Errorf("%s: the image %s does not fit the theory: %w", s.File, image.ID, err)
	}
	return built, nil
}

func (s *Source) entity(o *object, id, name string) (members, error) {
	entity := members{"id": encode(id), "name": encode(name)}
	for _, f := range s.options.Schema.Entity {
		value, err := s.field(o, f)
		if err != nil {
			return nil, err
		}
		if value != nil {
			entity[f.Name] = value
		}
	}
	return entity, nil
}

// values fills the fields of the whole environment.
func (s *Source) values(image *Image) (members, error) {
	known := members{"vocabulary": encode(append([]string{}, s.Vocabulary...))}
	if image.Size != (Size{}) {
		known["width"], known["height"] = encode(image.Size.Width), encode(image.Size.Height)
	}
	values := members{}
	for _, f := range s.options.Schema.Values {
		switch {
		case known[f.Name] != nil:
			values[f.Name] = known[f.Name]
		case f.Type.Is(logic.KindOptional):
		case f.Name == "width" || f.Name == "height":
			return nil, fmt.Errorf("%s: the theory needs the %s of the image %s; give --image-size",
				s.File, f.Name, image.ID)
		default:
			return nil, fmt.Errorf("%s: the theory needs the value %q, and a detector's file gives only "+
				"vocabulary, width and height; declare it optional", s.File, f.Name)
		}
	}
	return values, nil
}

// encode cannot fail, since every number that is read is finite.
func encode[T string | []string | float64](v T) json.RawMessage {
	encoded, _ := json.Marshal(v)
	return encoded
}

// ClassPredicate names the predicate that true classes label: the one that picks a string for an entity, or of
// several such, the one named category.
func ClassPredicate(schema *world.Schema) (string, error) {
	var found []string
	for _, p := range schema.Predicates {
		ofEntity := len(p.Args) == 1 && p.Args[0].Type.Is(logic.KindEntity)
		if ofEntity && required(p.Result).Is(logic.KindString) {
			found = append(found, p.Name)
		}
	}
	switch {
	case slices.Contains(found, "category"):
		return "category", nil
	case len(found) == 1:
		return found[0], nil
	case len(found) == 0:
		return "", fmt.Errorf("the theory has no predicate for true classes to label; declare one, as in %s",
			"category: {args: {x: entity}, one_of: x.classes}")
	}
	return "", fmt.Errorf("true classes could label any of the predicates %q; name the right one category", found)
}
