package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	generated "github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
)

// Each scene's folder has the first three files, and the lexicon lies beside the folders.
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
	draft := &data.Draft{}
	signature := generated.Theory().Signature
	scenes := 0
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		if !isScene(folder) {
			continue
		}
		r := sceneReader{
			draft:     draft,
			options:   options,
			signature: signature,
			entities:  map[string]generated.Entity{},
			pairs:     map[pairEnds]generated.Pair{},
		}
		if err := r.read(folder); err != nil {
			return nil, err
		}
		scenes++
	}
	if scenes == 0 {
		return nil, fmt.Errorf("%s has no folder with a file %s", dir, entitiesFile)
	}
	err = readLexicon(filepath.Join(dir, lexiconFile), signature, draft)
	if errors.Is(err, fs.ErrNotExist) {
		draft.Notef("%s has no %s, so training will learn a lexicon", dir, lexiconFile)
	} else if err != nil {
		return nil, err
	}
	return draft, nil
}

// isScene is content with any one of a scene's files, so that the lack of another is reported and not passed over.
func isScene(folder string) bool {
	for _, name := range []string{entitiesFile, relationsFile, examplesFile} {
		_, err := os.Stat(filepath.Join(folder, name))
		if err == nil {
			return true
		}
	}
	return false
}

// sceneReader adds one scene and its questions to a draft.
type sceneReader struct {
	draft     *data.Draft
	options   ImportOptions
	signature *logic.Signature

	env generated.Environment
	// entities, by importer.Key, and pairs are copies of those in env. A copy shares its map of features.
	entities  map[string]generated.Entity
	pairs     map[pairEnds]generated.Pair
	questions int
}

type pairEnds struct{ from, to string }

func (r *sceneReader) read(folder string) error {
	r.env.ID = filepath.Base(folder)
	if err := importer.EachTextLine(filepath.Join(folder, entitiesFile), r.readEntityFeature); err != nil {
		return err
	}
	if err := importer.EachTextLine(filepath.Join(folder, relationsFile), r.readRelationFeature); err != nil {
		return err
	}
	if err := importer.EachTextLine(filepath.Join(folder, examplesFile), r.readExample); err != nil {
		return err
	}
	env, err := r.env.Build()
	if err != nil {
		return fmt.Errorf("%s: %w", folder, err)
	}
	return r.draft.AddEnvironment(env)
}

// strayEnd is what the data leaves at the end of some lines and lists.
const strayEnd = "; \t"

// split cuts a line into trimmed fields.
func split(line, separator string) []string {
	fields := strings.Split(strings.TrimRight(line, strayEnd), separator)
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	return fields
}
