package foodweb

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb/webfile"
)

// labelPicture adds the labels that NAME.txt gives, if that lies beside the picture. It changes none of the input.
func labelPicture(ctx context.Context, draft *data.Draft, picture string, env *world.Env) (*world.Env, error) {
	path := strings.TrimSuffix(picture, filepath.Ext(picture)) + ".txt"
	content, err := importer.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return env, nil
	}
	if err != nil {
		return nil, err
	}
	web, err := webfile.ReadText(ctx, path, content)
	if err != nil {
		return nil, err
	}
	var e generated.Environment
	if err := json.Unmarshal([]byte(env.JSON), &e); err != nil {
		return nil, err
	}
	if missed := LabelByName(&e, web); len(missed) > 0 {
		draft.Notef("%s: no label of the picture was read as any of %q, so their links are left out", path, missed)
	}
	return e.Build()
}

// LabelByName marks what is true in env according to a web, and returns the web's names that no entity has.
// If several entities have one name, the web cannot say which has a link, and that link is left unlabelled.
func LabelByName(env *generated.Environment, web *webfile.Web) (missed []string) {
	standsFor := entitiesNamed(env.Entities, web.Names)
	organisms := []generated.OrganismLabel{}
	for i, ids := range standsFor {
		for _, id := range ids {
			organisms = append(organisms, generated.OrganismLabel{X: id})
		}
		if len(ids) == 0 {
			missed = append(missed, web.Names[i])
		}
	}
	var eats, open []generated.EatsLabel
	for _, link := range web.Links {
		labels := eatsLabels(standsFor[link.Eater], standsFor[link.Food])
		if len(labels) == 1 {
			eats = append(eats, labels...)
		} else {
			open = append(open, labels...)
		}
	}
	env.Labels = generated.Labels{Organism: withoutRepeats(organisms), Eats: withoutRepeats(eats)}
	env.Unlabelled.Eats = open
	return missed
}

// entitiesNamed gives the ids of the entities that have each name. An entity with none of the names is a misreading
// of a name that no entity has, if just one such is close to it.
func entitiesNamed(entities []generated.Entity, names []string) [][]string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = webfile.NameKey(name)
	}
	exact := make([][]string, len(names))
	var others []generated.Entity
	for _, entity := range entities {
		if i := slices.Index(keys, webfile.NameKey(entity.Name)); i >= 0 {
			exact[i] = append(exact[i], entity.ID)
		} else {
			others = append(others, entity)
		}
	}
	standsFor := slices.Clone(exact)
	for _, entity := range others {
		var near []int
		for i, key := range keys {
			if exact[i] == nil && isMisreading(webfile.NameKey(entity.Name), key) {
				near = append(near, i)
			}
		}
		if len(near) == 1 {
			standsFor[near[0]] = append(standsFor[near[0]], entity.ID)
		}
	}
	return standsFor
}

// lettersPerSlip is how many letters a name needs for each that may be misread.
const lettersPerSlip = 6

func isMisreading(read, name string) bool {
	return levenshtein.ComputeDistance(read, name) <= utf8.RuneCountInString(name)/lettersPerSlip
}
