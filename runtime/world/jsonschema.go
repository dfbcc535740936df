package world

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// JSONSchema is the part of JSON Schema that p3's formats need. Each field is the keyword in its tag.
type JSONSchema struct {
	Comment     string                 `json:"$comment,omitempty"`
	Dialect     string                 `json:"$schema,omitempty"`
	Description string                 `json:"description,omitempty"`
	Type        []string               `json:"type,omitempty"`
	Enum        []string               `json:"enum,omitempty"`
	Properties  map[string]*JSONSchema `json:"properties,omitempty"`
	Required    []string               `json:"required,omitempty"`
	Others      *JSONSchema            `json:"additionalProperties,omitempty"`
	Items       *JSONSchema            `json:"items,omitempty"`
	Prefix      []*JSONSchema          `json:"prefixItems,omitempty"`
	MinItems    int                    `json:"minItems,omitempty"`
	AnyOf       []*JSONSchema          `json:"anyOf,omitempty"`
	Not         *JSONSchema            `json:"not,omitempty"`
}

// Dialect is the version of JSON Schema that is written.
const Dialect = "https://json-schema.org/draft/2020-12/schema"

// nothing allows no value at all.
var nothing = &JSONSchema{Not: &JSONSchema{}}

// Of allows the named JSON types.
func Of(types ...string) *JSONSchema { return &JSONSchema{Type: types} }

// ListOf allows a list of items.
func ListOf(items *JSONSchema) *JSONSchema { return &JSONSchema{Type: []string{"array"}, Items: items} }

// MapOf allows an object with any keys.
func MapOf(values *JSONSchema) *JSONSchema {
	return &JSONSchema{Type: []string{"object"}, Others: values}
}

// ObjectOf allows an object with no other keys than these.
func ObjectOf(properties map[string]*JSONSchema, required ...string) *JSONSchema {
	return &JSONSchema{Type: []string{"object"}, Properties: properties, Required: required, Others: nothing}
}

// AnyOf allows what any of choices does.
func AnyOf(choices ...*JSONSchema) *JSONSchema { return &JSONSchema{AnyOf: choices} }

// JSONSchema describes the environments that Decode reads.
func (s *Schema) JSONSchema() *JSONSchema {
	label := typeSchema(logic.String)

	entity := fieldsSchema(s.Entity)
	entity.Properties["id"] = label
	entity.Properties["name"] = label
	entity.Properties["aliases"] = ListOf(label)
	entity.AnyOf = []*JSONSchema{{Required: []string{"name"}}, {Required: []string{"id"}}}

	pair := fieldsSchema(s.Pair)
	pair.Properties["from"] = label
	pair.Properties["to"] = label
	pair.Required = slices.Clone(PairKeys) // a pair may leave out any of the theory's fields

	values := fieldsSchema(s.Values)
	values.Required = fieldNames(nil, slices.DeleteFunc(slices.Clone(s.Values), func(f logic.Field) bool {
		return !s.needsValue(f)
	}))
	labels := relationsSchema(s.Predicates)
	root := ObjectOf(map[string]*JSONSchema{
		"$schema":    Of("string"),
		"id":         label,
		"group":      label,
		"entities":   ListOf(entity),
		"pairs":      ListOf(pair),
		"values":     values,
		"facts":      relationsSchema(s.Facts),
		"labels":     labels,
		"known":      labels,
		"unlabelled": labels,
	}, "entities")
	root.Dialect = Dialect
	for _, object := range []*JSONSchema{root, entity, pair, values} {
		object.Others = nil // what the theory does not declare is ignored
	}
	if len(s.Kinds) > 0 {
		entity.Properties[KindField] = &JSONSchema{Enum: s.kindNames()}
	}
	return root
}

func fieldsSchema(fields []logic.Field) *JSONSchema {
	object := ObjectOf(map[string]*JSONSchema{})
	for _, f := range fields {
		object.Properties[f.Name] = typeSchema(f.Type)
		if required(f) {
			object.Required = append(object.Required, f.Name)
		}
	}
	return object
}

// positionalSchema allows what the function positional reads.
func positionalSchema(fields []logic.Field) *JSONSchema {
	list := ListOf(nothing)
	list.MinItems = len(fields)
	for _, f := range fields {
		list.Prefix = append(list.Prefix, typeSchema(f.Type))
	}
	if len(fields) == 1 {
		return AnyOf(list.Prefix[0], list, fieldsSchema(fields))
	}
	return AnyOf(list, fieldsSchema(fields))
}

func relationsSchema(relations []Relation) *JSONSchema {
	object := ObjectOf(map[string]*JSONSchema{})
	for _, r := range relations {
		instances := ListOf(positionalSchema(r.LabelFields()))
		if r.Family {
			instances = MapOf(instances)
		}
		object.Properties[r.Name] = instances
	}
	return object
}

func typeSchema(t *logic.Type) *JSONSchema {
	switch t.Kind {
	case logic.KindBool:
		return Of("boolean")
	case logic.KindInt:
		return Of("integer")
	case logic.KindFloat:
		return Of("number")
	case logic.KindVector:
		return AnyOf(MapOf(Of("number")), ListOf(Of("number")))
	case logic.KindEnum:
		return &JSONSchema{Enum: t.Values}
	case logic.KindRecord:
		if isPoint(t) {
			return AnyOf(positionalSchema(t.Fields), positionalSchema(t.Fields[:2]))
		}
		return positionalSchema(t.Fields)
	case logic.KindList, logic.KindSet:
		return ListOf(typeSchema(t.Elem))
	case logic.KindOptional:
		return AnyOf(typeSchema(t.Elem), Of("null"))
	}
	return Of("string", "number") // a string or an entity's id, either of which may be written as a number
}
