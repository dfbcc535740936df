package scene

import (
	"math"
	"slices"
	"strconv"
	"strings"

	generated "github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/importer"
)

// feature is a line of a file of features, such as "cup1,table2,T,above,0.9".
type feature struct {
	line     importer.Line
	entities []string
	name     string
	value    float64
}

// parseFeature reads a line of arity entities, T, a name that may have commas, and a value.
func parseFeature(line importer.Line, arity int) (feature, error) {
	fields := split(line.Text, ",")
	if len(fields) < arity+3 || !strings.EqualFold(fields[arity], "T") || slices.Contains(fields[:arity], "") {
		return feature{}, line.Errorf("expected %sT,feature,value", strings.Repeat("entity,", arity))
	}
	last := len(fields) - 1
	value, err := strconv.ParseFloat(fields[last], 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return feature{}, line.Errorf("the value %q is not a finite number", fields[last])
	}
	name := strings.Join(fields[arity+1:last], ",")
	return feature{line: line, entities: fields[:arity], name: name, value: value}, nil
}

// addTo allows a feature to be repeated only with the same value.
func (f feature) addTo(vector map[string]float64) error {
	old, repeated := vector[f.name]
	if repeated && old != f.value {
		return f.line.Errorf("the feature %q has the value %g already", f.name, old)
	}
	vector[f.name] = f.value
	return nil
}

func (r *sceneReader) readEntityFeature(line importer.Line) error {
	f, err := parseFeature(line, 1)
	if err != nil {
		return err
	}
	return f.addTo(r.entity(f.entities[0]).Features)
}

func (r *sceneReader) readRelationFeature(line importer.Line) error {
	f, err := parseFeature(line, 2)
	if err != nil {
		return err
	}
	from, to := f.entities[0], f.entities[1]
	if r.options.WithoutIDFeatures && f.name == from+"_"+to {
		return nil
	}
	return f.addTo(r.pair(from, to).Features)
}

// entity finds an entity, and adds it if it is new: with sparse vectors, one may first appear in a relation.
func (r *sceneReader) entity(name string) generated.Entity {
	key := importer.Key(name)
	e, known := r.entities[key]
	if !known {
		e = generated.Entity{Name: name, Features: map[string]float64{}}
		r.entities[key] = e
		r.env.Entities = append(r.env.Entities, e)
	}
	return e
}

// pair finds a pair, and adds it if it is new.
func (r *sceneReader) pair(from, to string) generated.Pair {
	ends := pairEnds{from: r.entity(from).Name, to: r.entity(to).Name}
	p, known := r.pairs[ends]
	if !known {
		p = generated.Pair{From: ends.from, To: ends.to, Features: map[string]float64{}}
		r.pairs[ends] = p
		r.env.Pairs = append(r.env.Pairs, p)
	}
	return p
}
