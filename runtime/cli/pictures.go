package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/questions"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/world"
)

const picturesHelp = " Or it is a directory of pictures, perhaps with a " + data.QuestionsFile + " about them."

// mostReading bounds the pictures that import reads at once, since each takes much memory.
const mostReading = 4

var pictureExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".webp"}

// picturesIn lists the paths of a directory's pictures, in order.
func picturesIn(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		if name[0] != '.' && !entry.IsDir() && slices.Contains(pictureExtensions, strings.ToLower(filepath.Ext(name))) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths, err
}

// importsPictures reports whether source is a directory of pictures that the theory can read, and no data set.
func (d Domain) importsPictures(source string) bool {
	pictures, _ := picturesIn(source) // whatever reads it instead will report any fault
	return d.Theory.ReadPicture != nil && len(pictures) > 0 && !exists(filepath.Join(source, data.EnvironmentsFile))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// ImportPictures makes a data set of a directory's pictures, for a theory that reads them. It adds the questions of
// the directory's own questions.jsonl, whose answers are indexes, and those of the file asked, if that is not empty.
//
// A picture that cannot be read, or only doubtfully, is left out with a note. Its questions stay, with no environment.
func (d Domain) ImportPictures(ctx context.Context, dir, asked string) (*data.Draft, error) {
	if d.Theory.ReadPicture == nil {
		return nil, fmt.Errorf("%s: %s does not read pictures", dir, d.Theory.Name)
	}
	paths, err := picturesIn(dir)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, errors.New(dir + " has no pictures")
	}
	// The questions go first, since a fault in them is found in a moment, and pictures take seconds each.
	draft := &data.Draft{}
	records, err := d.readPictureQuestions(draft, dir, asked, paths)
	if err != nil {
		return nil, err
	}
	ids, err := d.addPictures(ctx, draft, paths)
	if err != nil {
		return nil, err
	}
	unread := 0
	for _, record := range records {
		record.Environment = ids[*record.Environment]
		if record.Environment == nil {
			unread++
		}
		if err := draft.AddQuestion(record); err != nil {
			return nil, err
		}
	}
	if unread > 0 {
		draft.Notef("questions about pictures that were left out have no environment: %d of %d", unread, len(records))
	}
	return draft, nil
}

// readPictureQuestions gives each question the name of its picture's file as its environment.
func (d Domain) readPictureQuestions(draft *data.Draft, dir, asked string, paths []string) ([]data.Record, error) {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = filepath.Base(path)
	}
	own := filepath.Join(dir, data.QuestionsFile)
	var sources []string
	if exists(own) {
		sources = append(sources, own)
	}
	if asked != "" && !isSameFile(asked, own) {
		sources = append(sources, asked)
	}
	var all []data.Record
	for _, source := range sources {
		reader := questions.Reader{Environment: environmentFinder(names), Signature: d.Theory.Signature}
		reader.Indexed = source == own
		records, notes, err := reader.Read(source)
		if err != nil {
			return nil, err
		}
		draft.Notes = append(draft.Notes, notes...)
		all = append(all, records...)
	}
	return all, nil
}

func isSameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// addPictures returns the id of each environment that it added, by the name of its picture's file.
func (d Domain) addPictures(ctx context.Context, draft *data.Draft, paths []string) (map[string]*string, error) {
	envs := make([]*world.Env, len(paths))
	faults := make([]error, len(paths))
	err := parallel.Each(min(parallel.Threads(0), mostReading), len(paths), func(_, i int) error {
		if ctx.Err() == nil {
			envs[i], faults[i] = d.readUsablePicture(ctx, paths[i])
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	if !slices.Contains(faults, nil) {
		return nil, fmt.Errorf("no picture could be used; %w", cmp.Or(faults...))
	}
	ids := map[string]*string{}
	for i, env := range envs {
		if faults[i] != nil {
			draft.Notef("left out %v", faults[i])
			continue
		}
		if d.Importer != nil && d.Importer.LabelPicture != nil {
			if env, err = d.Importer.LabelPicture(ctx, draft, paths[i], env); err != nil {
				return nil, err
			}
		}
		if err := draft.AddEnvironment(env); err != nil {
			return nil, err
		}
		ids[filepath.Base(paths[i])] = new(env.ID)
	}
	return ids, nil
}

func (d Domain) readUsablePicture(ctx context.Context, path string) (*world.Env, error) {
	raw, err := files.Read(path, limit.FileBytes)
	if err != nil {
		return nil, err
	}
	if !files.IsPicture(raw) {
		return nil, fmt.Errorf("%s: this is no PNG, JPEG, GIF or WebP", path)
	}
	env, err := d.Theory.ReadPicture(ctx, d.Theory.Schema, path, raw)
	if err != nil {
		return nil, err
	}
	if err := env.CheckDoubt(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return env, nil
}
