package world

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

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

func (d *decoder) facts(n jsonin.Node) {
	d.Facts = make([]value.Table, len(d.Schema.Facts))
	for i, list := range relationNodes(n, d.Schema.Facts) {
		args := d.Schema.Facts[i].Args
		for _, item := range list.Each() {
			d.Facts[i].Intern(d.record(list.Name, positional(item, args), args, true))
		}
	}
}

func (d *decoder) labels(n jsonin.Node) []*Labels {
	all := make([]*Labels, len(d.Schema.Predicates))
	for i, given := range relationNodes(n, d.Schema.Predicates) {
		if !given.Present() {
			continue
		}
		predicate := d.Schema.Predicates[i]
		all[i] = &Labels{closed: predicate.Result.Is(logic.KindBool)}
		if !predicate.Family {
			d.instances(all[i], predicate, nil, given)
			continue
		}
		given.Entries(func(list jsonin.Node) {
			d.instances(all[i], predicate, []value.Word{d.Heap.String(text.Key(list.Name))}, list)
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

func (d *decoder) instances(labels *Labels, predicate Relation, word []value.Word, list jsonin.Node) {
	fields := predicate.LabelFields()
	for _, item := range list.Each() {
		row := append(d.record(predicate.Name, positional(item, fields), fields, true), value.True)
		label := row[len(predicate.Args)]
		if i, added := labels.Keys.Intern(slices.Concat(word, row[:len(predicate.Args)])); added {
			labels.Values = append(labels.Values, label)
		} else if labels.Values[i] != label {
			item.Fail("%s has two different labels for these arguments", predicate.Name)
		}
	}
}
