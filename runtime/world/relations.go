package world

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Labels are the true values of one predicate's instances. A nil *Labels has none.
type Labels struct {
	// Keys numbers the instances that are listed. A key is the family's word, if any, and then the arguments.
	Keys value.Table
	// Values has a value for each key.
	Values []value.Word
	closed bool
	// unlabelled has the instances that are not false for want of a label.
	unlabelled value.Table
}

// NewLabels returns labels for a predicate that list nothing yet.
func NewLabels(predicate Relation) *Labels {
	return &Labels{closed: predicate.Result.Is(logic.KindBool)}
}

// Value returns an instance's label. A boolean instance that is not listed is false, unless it is
// listed as unlabelled.
func (l *Labels) Value(key []value.Word) (label value.Word, ok bool) {
	if l == nil {
		return 0, false
	}
	i := l.Keys.Find(key)
	if i >= 0 {
		return l.Values[i], true
	}
	return value.False, l.closed && l.unlabelled.Find(key) < 0
}

// Closed reports whether there are labels, and whatever they do not list is false.
func (l *Labels) Closed() bool { return l != nil && l.closed }

// relationNodes returns the member of n for each relation, or nil if n is absent.
func relationNodes(n jsonin.Node, relations []Relation) []jsonin.Node {
	if !n.Present() {
		return nil
	}
	names := make([]string, len(relations))
	for i, r := range relations {
		names[i] = r.Name
	}
	return n.Fields(names...)
}

func (d *decoder) readFacts(n jsonin.Node) {
	d.Facts = make([]value.Table, len(d.Schema.Facts))
	for i, list := range relationNodes(n, d.Schema.Facts) {
		args := d.Schema.Facts[i].Args
		for _, item := range list.Each() {
			row := d.record(list.Name, positional(item, args), args)
			d.checkKinds(d.Schema.Facts[i], row, item)
			d.Facts[i].Intern(row)
		}
	}
}

// labels reads an object with a list of instances for each predicate, or for each word of a family.
func (d *decoder) labels(n jsonin.Node) []*Labels {
	all := make([]*Labels, len(d.Schema.Predicates))
	for i, given := range relationNodes(n, d.Schema.Predicates) {
		if !given.Present() {
			continue
		}
		predicate := d.Schema.Predicates[i]
		all[i] = NewLabels(predicate)
		if !predicate.Family {
			d.addInstances(all[i], predicate, nil, given)
			continue
		}
		given.Entries(func(list jsonin.Node) {
			word := d.Heap.String(text.Key(list.Name))
			d.addInstances(all[i], predicate, []value.Word{word}, list)
		})
	}
	return all
}

// LabelFields are the parts of one label: the arguments, and the value unless it is boolean.
func (r Relation) LabelFields() []logic.Field {
	if r.Result.Is(logic.KindBool) {
		return r.Args
	}
	return append(slices.Clone(r.Args), logic.Field{Name: r.valueKey(), Type: r.Result})
}

// valueKey names a label's value: "value", with as many underscores after it as set it apart from the arguments.
func (r Relation) valueKey() string {
	key := "value"
	for slices.ContainsFunc(r.Args, func(arg logic.Field) bool { return arg.Name == key }) {
		key += "_"
	}
	return key
}

// addInstances reads a list of labels. Each key starts with prefix, which is a family's word or empty.
func (d *decoder) addInstances(labels *Labels, predicate Relation, prefix []value.Word, list jsonin.Node) {
	fields := predicate.LabelFields()
	arity := len(predicate.Args)
	for _, item := range list.Each() {
		row := d.record(predicate.Name, positional(item, fields), fields)
		label := value.True // a boolean instance is listed only if it is true
		if len(row) > arity {
			label = row[arity]
		}
		if predicate.OneOf != nil && label != value.None && item.Err() == nil {
			label = d.class(d.Heap.Text(label))
		}
		if label != value.None {
			d.checkKinds(predicate, row, item)
		}
		i, added := labels.Keys.Intern(slices.Concat(prefix, row[:arity]))
		if added {
			labels.Values = append(labels.Values, label)
		} else if labels.Values[i] != label {
			item.Fail("%s has two different labels for these arguments", predicate.Name)
		}
	}
}

// OfEntities reports whether the arguments are one or two entities.
func (r Relation) OfEntities() bool {
	isEntity := func(i int) bool { return r.Args[i].Type.Is(logic.KindEntity) }
	return len(r.Args) == 1 && isEntity(0) || len(r.Args) == 2 && isEntity(0) && isEntity(1)
}
