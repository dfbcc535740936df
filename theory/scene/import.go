package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	generated "github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

const (
	entitiesFile  = "osm_kb.domain.entities"
	relationsFile = "osm_kb.domain.relations"
	examplesFile  = "training.annotated.txt"
	lexiconFile   = "lexicon.filtered.txt"
)

// ImportOptions are the choices in reading SCENE's format.
type ImportOptions struct {
	// WithoutIDFeatures drops relation features named like mug1_table3, which give away an object's class.
	WithoutIDFeatures bool
}

// Import reads a directory in SCENE's format.
func Import(dir string, options ImportOptions) (*data.Draft, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	draft, signature, scenes := &data.Draft{}, generated.Theory().Signature, 0
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		if !slices.ContainsFunc([]string{entitiesFile, relationsFile, examplesFile}, func(name string) bool {
			_, err := os.Stat(filepath.Join(folder, name))
			return err == nil
		}) {
			continue
		}
		r := sceneReader{Draft: draft, ImportOptions: options, signature: signature, index: map[string]int{}, pairs: map[[2]string]int{}}
		if err := r.read(folder); err != nil {
			return nil, err
		}
		scenes++
	}
	if scenes == 0 {
		return nil, fmt.Errorf("%s has no folder with a file %s", dir, entitiesFile)
	}
	if err := readLexicon(filepath.Join(dir, lexiconFile), signature, draft); errors.Is(err, fs.ErrNotExist) {
		draft.Notef("%s has no %s, so training will learn a lexicon", dir, lexiconFile)
	} else if err != nil {
		return nil, err
	}
	return draft, nil
}

type sceneReader struct {
	*data.Draft
	ImportOptions
	signature *logic.Signature
	env       generated.Environment
	index     map[string]int // entities, by importer.Key
	pairs     map[[2]string]int
	questions int
}

func (r *sceneReader) read(folder string) error {
	r.env.ID = filepath.Base(folder)
	for _, part := range []struct {
		name string
		read func(importer.Line) error
	}{{entitiesFile, r.entityFeature}, {relationsFile, r.relationFeature}, {examplesFile, r.example}} {
		if err := importer.EachTextLine(filepath.Join(folder, part.name), part.read); err != nil {
			return err
		}
	}
	env, err := r.env.Build()
	if err != nil {
		return fmt.Errorf("%s: %w", folder, err)
	}
	return r.AddEnvironment(env)
}

// split cuts a line into trimmed fields, without any stray ; at its end.
func split(line, separator string) []string {
	fields := strings.Split(strings.TrimRight(line, "; \t"), separator)
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	return fields
}

// feature reads a line of n entities, T, a name and a value.
func feature(line importer.Line, n int) (entities []string, name string, x float64, err error) {
	fields := split(line.Text, ",")
	if len(fields) < n+3 || !strings.EqualFold(fields[n], "T") || slices.Contains(fields[:n], "") {
		return nil, "", 0, line.Errorf("expected %sT,feature,value", strings.Repeat("entity,", n))
	}
	last := len(fields) - 1
	if x, err = strconv.ParseFloat(fields[last], 64); err != nil || math.IsNaN(x-x) {
		return nil, "", 0, line.Errorf("the value %q is not a finite number", fields[last])
	}
	return fields[:n], strings.Join(fields[n+1:last], ","), x, nil
}

func set(line importer.Line, features map[string]float64, name string, x float64) error {
	if old, repeated := features[name]; repeated && old != x {
		return line.Errorf("the feature %q has the value %g already", name, old)
	}
	features[name] = x
	return nil
}

// entity returns an entity's position, and adds it if it is new: with sparse vectors, one may have no feature line.
func (r *sceneReader) entity(name string) int {
	key := importer.Key(name)
	if _, known := r.index[key]; !known {
		r.index[key], r.env.Entities = len(r.env.Entities), append(r.env.Entities, generated.Entity{Name: name, Features: map[string]float64{}})
	}
	return r.index[key]
}

func (r *sceneReader) entityFeature(line importer.Line) error {
	entities, name, x, err := feature(line, 1)
	if err != nil {
		return err
	}
	i := r.entity(entities[0])
	return set(line, r.env.Entities[i].Features, name, x)
}

func (r *sceneReader) relationFeature(line importer.Line) error {
	entities, name, x, err := feature(line, 2)
	if err != nil || r.WithoutIDFeatures && name == entities[0]+"_"+entities[1] {
		return err
	}
	from, to := r.entity(entities[0]), r.entity(entities[1])
	pair := [2]string{r.env.Entities[from].Name, r.env.Entities[to].Name}
	if _, known := r.pairs[pair]; !known {
		r.pairs[pair], r.env.Pairs = len(r.env.Pairs), append(r.env.Pairs, generated.Pair{From: pair[0], To: pair[1], Features: map[string]float64{}})
	}
	return set(line, r.env.Pairs[r.pairs[pair]].Features, name, x)
}

// members reads a list of entities, or of pairs written a#b. It fails on a name that the scene lacks.
func (r *sceneReader) members(list string, arity int) (members [][]string, err error) {
	for _, member := range split(list, ",") {
		if member == "" {
			continue
		}
		names := split(member, "#")
		if len(names) != arity {
			return nil, fmt.Errorf("%q should name %d entities", member, arity)
		}
		for i, name := range names {
			at, known := r.index[importer.Key(name)]
			if !known {
				return nil, fmt.Errorf("the scene has no entity %q", name)
			}
			names[i] = r.env.Entities[at].Name
		}
		members = append(members, names)
	}
	return members, nil
}

func (r *sceneReader) label(line importer.Line) error {
	written, list, _ := strings.Cut(line.Text[1:], ";")
	word, isRelation := strings.CutSuffix(importer.Key(written), "-rel")
	labels := &r.env.Labels
	if labels.Category == nil {
		labels.Category, labels.Relation = map[string][]generated.CategoryLabel{}, map[string][]generated.RelationLabel{}
	}
	for _, item := range split(list, ",") {
		members, err := r.members(item, 1+int(value.Bool(isRelation)))
		if err != nil {
			r.Notef("%s: left out a label of %s: %v", line.Place(), written, err)
		}
		for _, names := range members {
			if isRelation {
				labels.Relation[word] = append(labels.Relation[word], generated.RelationLabel{X: names[0], Y: names[1]})
			} else {
				labels.Category[word] = append(labels.Category[word], generated.CategoryLabel{X: names[0]})
			}
		}
	}
	return nil
}

func (r *sceneReader) example(line importer.Line) error {
	if line.Text[0] == '*' {
		return r.label(line)
	}
	if !strings.Contains(line.Text, ";") {
		return line.Errorf("expected text;denotation;level;logical form")
	}
	fields := append(split(line.Text, ";"), "", "", "", "")
	if _, err := strconv.Atoi(fields[2]); err != nil && fields[2] != "" || fields[4] != "" {
		return line.Errorf("expected text;denotation;level;logical form, with a number as the level and no ; in the text")
	}
	r.questions++
	q := data.Record{ID: fmt.Sprintf("%s-%d", r.env.ID, r.questions), Environment: &r.env.ID, Text: fields[0]}
	if members, err := r.members(fields[1], 1); err != nil {
		r.Notef("%s: kept the question without its denotation: %v", line.Place(), err)
	} else {
		q.Denotation = &value.Datum{Sort: value.SortSet}
		for _, names := range members {
			q.Denotation.Items = append(q.Denotation.Items, value.Datum{Sort: value.SortString, Text: names[0]})
		}
	}
	if fields[3] != "" {
		var err error
		if q.Form, err = translate(fields[3], r.signature); err != nil {
			r.Notef("%s: kept the question without its logical form: %v", line.Place(), err)
		}
	}
	return r.AddQuestion(q)
}
