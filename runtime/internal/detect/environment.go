package detect

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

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
// An entity's name is its top class, so that an answer reads "the cup", and its id is its place in the picture.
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
	for i, o := range image.objects {
		id := strconv.Itoa(i + 1)
		entity, err := s.entity(o, id)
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
		env.Labels = map[string][][2]*string{predicate.Name: labels}
	}
	built, err := world.Build(s.options.Schema, env)
	if err != nil {
		return nil, fmt.Errorf("%s: the image %s does not fit the theory: %w", s.File, image.ID, err)
	}
	return built, nil
}

func (s *Source) entity(o *object, id string) (members, error) {
	entity := members{"id": encode(id), "name": encode(cmp.Or(o.name, o.class, "object"))}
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
	vocabulary := []string{}
	// The classes that one picture happens to have are not all that its detector knows.
	if s.names != nil || len(s.Images) > 1 {
		vocabulary = append(vocabulary, s.Vocabulary...)
	}
	known := members{"vocabulary": encode(vocabulary)}
	known[s.pickOne.Vocabulary] = known["vocabulary"]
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

// ClassPredicate finds the pick-one predicate that a detector's classes are for: the only one, or else the one that
// reads the field classes, or else the one named category.
func ClassPredicate(schema *world.Schema) (world.Relation, error) {
	found := slices.DeleteFunc(slices.Clone(schema.Predicates), func(p world.Relation) bool {
		return p.OneOf == nil || p.OneOf.Adjectives || len(p.Args) != 1
	})
	if len(found) == 0 {
		return world.Relation{}, errors.New("the theory has no predicate for true classes to label; " +
			"declare one, as in category: {args: {x: entity}, one_of: x.classes}")
	}
	i := slices.IndexFunc(found, func(p world.Relation) bool { return p.OneOf.Field == "entity.classes" })
	if i < 0 {
		i = slices.IndexFunc(found, func(p world.Relation) bool { return len(found) == 1 || p.Name == "category" })
	}
	if i < 0 {
		return world.Relation{}, errors.New("true classes could label several predicates; name the right one category")
	}
	return found[i], nil
}
