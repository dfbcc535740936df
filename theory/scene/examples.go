package scene

import (
	"fmt"
	"strconv"
	"strings"

	generated "github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/value"
)

// readExample reads a line of the examples file: a predicate's labels after a star, or else a question.
// A label that makes no sense is left out with a note, and the rest of its line is kept.
func (r *sceneReader) readExample(line importer.Line) error {
	if labels, ok := strings.CutPrefix(line.Text, "*"); ok {
		r.readLabels(line, labels)
		return nil
	}
	return r.readQuestion(line)
}

// readLabels reads what a predicate is true of, as in "cup;a,b" or "on-rel;a#c,b#c".
func (r *sceneReader) readLabels(line importer.Line, text string) {
	predicate, list, _ := strings.Cut(text, ";")
	word, isRelation := wordOf(predicate)
	arity := 1
	if isRelation {
		arity = 2
	}
	// One label makes the scene a labelled one, in which all that is not listed is false.
	labels := &r.env.Labels
	if labels.Category == nil {
		labels.Category = map[string][]generated.CategoryLabel{}
		labels.Relation = map[string][]generated.RelationLabel{}
	}
	for _, member := range members(list) {
		names, err := r.names(member, arity)
		switch {
		case err != nil:
			r.draft.Notef("%s: left out a label of %s: %v", line.Place(), predicate, err)
		case isRelation:
			labels.Relation[word] = append(labels.Relation[word], generated.RelationLabel{X: names[0], Y: names[1]})
		default:
			labels.Category[word] = append(labels.Category[word], generated.CategoryLabel{X: names[0]})
		}
	}
}

// readQuestion reads "text;denotation;level;logical form". Any of the last three may be empty.
func (r *sceneReader) readQuestion(line importer.Line) error {
	const expected = "expected text;denotation;level;logical form"
	if !strings.Contains(line.Text, ";") {
		return line.Errorf(expected)
	}
	var fields [5]string
	copy(fields[:], split(line.Text, ";"))
	text, denotation, level, form, excess := fields[0], fields[1], fields[2], fields[3], fields[4]
	// The level is not used, but it shows whether the other fields are in their places.
	_, err := strconv.Atoi(level)
	if (level != "" && err != nil) || excess != "" {
		return line.Errorf(expected + ", with a number as the level and no ; in the text")
	}
	r.questions++
	q := data.Record{ID: fmt.Sprintf("%s-%d", r.env.ID, r.questions), Environment: &r.env.ID, Text: text}
	q.Denotation, err = r.denotation(denotation)
	if err != nil {
		r.draft.Notef("%s: kept the question without its denotation: %v", line.Place(), err)
	}
	if form != "" {
		q.Form, err = translate(form, r.signature)
		if err != nil {
			r.draft.Notef("%s: kept the question without its logical form: %v", line.Place(), err)
		}
	}
	return r.draft.AddQuestion(q)
}

func (r *sceneReader) denotation(list string) (*value.Datum, error) {
	set := &value.Datum{Sort: value.SortSet}
	for _, member := range members(list) {
		names, err := r.names(member, 1)
		if err != nil {
			return nil, err
		}
		set.Items = append(set.Items, value.Datum{Sort: value.SortString, Text: names[0]})
	}
	return set, nil
}

// members splits a list at its commas, and drops what is empty.
func members(list string) []string {
	var found []string
	for _, member := range split(list, ",") {
		member = strings.TrimRight(member, strayEnd)
		if member != "" {
			found = append(found, member)
		}
	}
	return found
}

// names reads an entity, or a pair written a#b, and spells each as the scene does.
func (r *sceneReader) names(member string, arity int) ([]string, error) {
	names := split(member, "#")
	if len(names) != arity {
		return nil, fmt.Errorf("%q should name %d entities", member, arity)
	}
	for i, name := range names {
		entity, known := r.entities[importer.Key(name)]
		if !known {
			return nil, fmt.Errorf("the scene has no entity %q", name)
		}
		names[i] = entity.Name
	}
	return names, nil
}
