package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/detect"
	"github.com/p3-lang/p3/runtime/internal/questions"
	"github.com/p3-lang/p3/runtime/world"
)

// Importer reads a foreign data format for the import command.
type Importer struct {
	// Help says what the source is.
	Help string
	// Flags, if set, adds the importer's own flags to the command.
	Flags func(*pflag.FlagSet)
	// Read converts the file or directory that the user named. The command adds any questions from --questions to the
	// draft, prints its notes, and checks it before it writes it.
	// If the theory reads pictures, a directory of them is imported when Read fails with fs.ErrNotExist.
	Read func(source string) (*data.Draft, error)
	// LabelPicture, if set, returns a picture's environment with any labels that lie beside the picture's path.
	// It may add to the draft's notes.
	LabelPicture func(ctx context.Context, draft *data.Draft, path string, env *world.Env) (*world.Env, error)
}

// importFlags are the flags of import that p3 itself reads.
type importFlags struct {
	questions, truth string
	detector         detect.Options
}

const importHelp = "SOURCE is a detector's output: COCO's results or annotations, a CSV of boxes, or a directory of " +
	"YOLO's text files. Or it is a data set, which is checked and copied."

func (d Domain) importCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "import SOURCE --out DATASET",
		Short:   "Make a data set",
		Args:    command.Takes("source"),
		Example: d.usage("import SOURCE --out DATASET", "import SOURCE --questions questions.csv --out DATASET"),
	}
	out := c.Flags().String("out", "", "the data set's `directory`")
	command.Require(c, "out")
	flags := d.newImportFlags(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		draft, err := d.readSource(c.Context(), args[0], flags)
		if err != nil {
			return err
		}
		for _, note := range draft.Notes {
			c.PrintErrln(note)
		}
		// Environments alone are of use, since training can synthesize questions.
		contents, err := draft.Check(d.Theory)
		environments := len(contents.Environments)
		if err != nil && (!errors.Is(err, data.ErrNoQuestions) || environments == 0) {
			return err
		}
		if err := draft.Write(*out); err != nil {
			return err
		}
		c.PrintErrf("wrote %d environments and %d questions to %s\n", environments, contents.Questions, *out)
		return nil
	}
	return c
}

// newImportFlags also completes the command's help.
func (d Domain) newImportFlags(c *cobra.Command) *importFlags {
	flags := &importFlags{}
	if d.Importer == nil {
		c.Long = "Make a data set. " + importHelp
		detectorFlags(c.Flags(), &flags.detector)
		c.Flags().StringVar(&flags.truth, "truth", "", "a `file` or directory of true boxes, to label the detections")
	} else {
		c.Long = "Make a data set. " + d.Importer.Help
		if d.Importer.Flags != nil {
			d.Importer.Flags(c.Flags())
		}
	}
	if d.Theory.ReadPicture != nil {
		c.Long += picturesHelp
	}
	if c.Flags().Lookup("questions") == nil { // an importer may have its own
		c.Flags().StringVar(&flags.questions, "questions", "",
			"a `file` of questions to add, in CSV or JSONL, with an image, a question and an answer in each row")
	}
	return flags
}

func (d Domain) readSource(ctx context.Context, source string, flags *importFlags) (draft *data.Draft, err error) {
	isPictures := d.importsPictures(source)
	switch {
	case d.Importer != nil:
		draft, err = d.Importer.Read(source)
		if isPictures && errors.Is(err, fs.ErrNotExist) {
			return d.ImportPictures(ctx, source, flags.questions)
		}
	case isPictures && (flags.truth != "" || hasDetectorFlags(flags.detector)):
		err = fmt.Errorf("%s has pictures, and takes none of the flags for a detector's file", source)
	case isPictures:
		return d.ImportPictures(ctx, source, flags.questions)
	case !isDataSet(source):
		return d.importDetections(source, flags)
	case flags.truth != "" || hasDetectorFlags(flags.detector):
		err = fmt.Errorf("%s is a data set, and takes none of the flags for a detector's file", source)
	default:
		draft, err = d.copyDataSet(source)
	}
	if err != nil || flags.questions == "" {
		return draft, err
	}
	contents, err := draft.Check(d.Theory)
	if err != nil && !errors.Is(err, data.ErrNoQuestions) {
		return nil, err
	}
	return draft, d.addQuestions(draft, flags.questions, environmentFinder(contents.Environments))
}

func isDataSet(dir string) bool {
	return exists(filepath.Join(dir, data.EnvironmentsFile)) || exists(filepath.Join(dir, data.QuestionsFile))
}

func (d Domain) copyDataSet(dir string) (*data.Draft, error) {
	set, err := data.Load(d.Theory, dir)
	if err != nil && !errors.Is(err, data.ErrNoQuestions) {
		return nil, err
	}
	return set.Draft()
}

var errNoImageColumn = errors.New(`there are several images, and no column named "image" says which is meant`)

// environmentFinder finds environments among their ids, as a detector's images are found.
func environmentFinder(ids []string) func(name string) (string, error) {
	var index detect.Index
	for _, id := range ids {
		index.Add(&detect.Image{ID: id})
	}
	return func(name string) (string, error) {
		if name == "" && len(ids) == 1 {
			return ids[0], nil
		} else if name == "" {
			return "", errNoImageColumn
		}
		image, err := index.Find(name)
		if err != nil {
			return "", err
		} else if image == nil {
			return "", fmt.Errorf("unknown environment %.100q", name)
		}
		return image.ID, nil
	}
}

// addQuestions adds those of the file at path, if there is one. find gives the id of an image's environment.
func (d Domain) addQuestions(draft *data.Draft, path string, find func(image string) (string, error)) error {
	if path == "" {
		return nil
	}
	records, notes, err := questions.Reader{Environment: find, Signature: d.Theory.Signature}.Read(path)
	if err != nil {
		return err
	}
	draft.Notes = append(draft.Notes, notes...)
	for _, record := range records {
		if err := draft.AddQuestion(record); err != nil {
			return err
		}
	}
	return nil
}
