package detect

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/p3-lang/p3/runtime/internal/table"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// part is what a standard field holds. Any other field holds the column of its name.
type part int

const (
	ownColumn part = iota
	theBox
	theScore
	theClass
	theClasses
)

// partOf goes by a field's name and its type, so that a theory may use one of these names for something else.
func (s *Source) partOf(f logic.Field) part {
	switch t := required(f.Type); {
	case (f.Name == "box" || f.Name == "bbox") && t == logic.Box:
		return theBox
	case f.Name == "score" && t.Is(logic.KindFloat):
		return theScore
	case f.Name == "label" && t.Is(logic.KindString, logic.KindEnum):
		return theClass
	case (f.Name == "classes" || "entity."+f.Name == s.pickOne.Field) && t.Is(logic.KindVector):
		return theClasses
	}
	return ownColumn
}

// required is a type without its optional.
func required(t *logic.Type) *logic.Type {
	if t.Is(logic.KindOptional) {
		return t.Elem
	}
	return t
}

// findFields finds the column of each entity field that is not a standard one, and lists them.
func (s *Source) findFields(t *table.Table) (found []int, err error) {
	s.fields = map[string]int{}
	for _, f := range s.options.Schema.Entity {
		if s.partOf(f) != ownColumn {
			continue
		}
		column, err := t.One("the field "+f.Name, table.Key(f.Name), "attributes"+table.Key(f.Name))
		if err != nil {
			return nil, err
		}
		if column != table.None {
			s.fields[f.Name] = column
			found = append(found, column)
		}
	}
	return found, nil
}

// lacks says what the file would need to fill a field, or nothing if it has that.
func (s *Source) lacks(f logic.Field) string {
	_, hasColumn := s.fields[f.Name]
	switch p := s.partOf(f); {
	case p == theBox && !s.hasBoxes:
		return "boxes (xmin, ymin, xmax and ymax, or left, top, width and height, or a bbox)"
	case p == theScore && !s.hasScores && !s.annotated:
		return "scores (a column or key named score or confidence)"
	case (p == theClass || p == theClasses) && !s.hasClasses:
		return "classes (a column or key named label, class or category_id)"
	case p == ownColumn && !hasColumn:
		return "column or key of that name"
	}
	return ""
}

// Fit checks that the file can fill the theory's fields, and notes what the theory has no use for.
func (s *Source) Fit() error {
	if !slices.ContainsFunc(s.Images, func(image *Image) bool { return len(image.objects) > 0 }) {
		s.notef("there are no objects")
		return nil
	}
	takes := map[part]bool{}
	for _, f := range s.options.Schema.Entity {
		takes[s.partOf(f)] = true
		if lacking := s.lacks(f); lacking != "" && !f.Type.Is(logic.KindOptional) {
			return fmt.Errorf("%s: the theory needs the field %q of each entity, and the file has no %s; "+
				"add that, or declare the field optional", s.File, f.Name, lacking)
		}
	}
	if s.pickOne.Scores == world.Logits && !s.hasClassScores && s.hasScores {
		return fmt.Errorf("%s: the theory says `scores: logits`, and the file has no score for each class", s.File)
	}
	ignored := slices.Clone(s.unread)
	if s.hasBoxes && !takes[theBox] && len(s.fields) == 0 {
		ignored = append(ignored, "box")
	}
	takesScores := takes[theScore] || takes[theClasses]
	if s.hasScores && !takesScores {
		ignored = append(ignored, "score")
	}
	if len(ignored) > 0 {
		s.notef("ignored what the theory does not declare: %s", table.List(ignored))
	}
	if !s.hasScores && takesScores {
		s.notef("there are no scores, so each object is taken as certain")
	}
	if s.fractions && takes[theBox] {
		s.notef("boxes run from 0 to 1 across the picture; for pixels, give --image-size")
	}
	if crowds := s.drop(func(o *object) bool { return o.crowd }); crowds > 0 {
		s.notef("left out %s, since a crowd is not one thing", count(crowds, "crowd"))
	}
	return nil
}

// field returns an object's value for a field, or nil if it has none.
func (s *Source) field(o *object, f logic.Field) (json.RawMessage, error) {
	if s.lacks(f) != "" {
		return nil, nil
	}
	t := required(f.Type)
	switch s.partOf(f) {
	case theBox:
		return json.Marshal(o.box)
	case theScore:
		return json.Marshal(o.score)
	case theClasses:
		scores := map[string]float64{}
		for _, c := range o.classes {
			scores[c.class] += c.score // several may stand for the background
		}
		return json.Marshal(scores)
	case theClass:
		return word(o, f.Name, o.class, t)
	}
	column := s.fields[f.Name]
	if o.row.Text(column) == "" && f.Type.Is(logic.KindOptional) {
		return nil, nil
	}
	return cell(o, f.Name, column, t)
}

// word writes a string, or a value of an enum.
func word(o *object, field, written string, t *logic.Type) (json.RawMessage, error) {
	if !t.Is(logic.KindEnum) {
		return json.Marshal(written)
	}
	i := slices.IndexFunc(t.Values, func(v string) bool { return classKey(v) == classKey(written) })
	if i < 0 {
		values := table.List(t.Values)
		return nil, o.place("%s: %.60q is not a value of %s; its values are %s", field, written, t, values)
	}
	return json.Marshal(t.Values[i])
}

// cell writes a cell as a value of type t.
func cell(o *object, field string, column int, t *logic.Type) (json.RawMessage, error) {
	row := o.row
	switch {
	case t.IsCollection() && t.Elem.Is(logic.KindString, logic.KindEnum):
		items, err := row.Items(column, "|;,")
		if err != nil {
			return nil, err
		}
		return json.Marshal(append([]string{}, items...))
	case row.Text(column) == "":
		return nil, row.Expected(column, "a value, since the field is not optional")
	case t.Is(logic.KindString, logic.KindEnum, logic.KindEntity):
		return word(o, field, row.Text(column), t)
	case t.Is(logic.KindBool):
		truth, err := row.Flag(column)
		return strconv.AppendBool(nil, truth), err
	case t.IsNumber():
		n, err := row.Number(column)
		if t.Is(logic.KindInt) && n != math.Trunc(n) {
			err = row.Expected(column, "a whole number")
		}
		return strconv.AppendFloat(nil, n, 'g', -1, 64), err
	}
	compound := row.JSON(column)
	if compound.Err() != nil {
		return nil, row.Expected(column, fmt.Sprintf("a %s in JSON", t))
	}
	return json.RawMessage(compound.Raw), nil
}
