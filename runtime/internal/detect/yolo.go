package detect

import (
	"fmt"
	"image"
	_ "image/jpeg" // for the size in a picture's header
	_ "image/png"  // likewise
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/table"
)

const yoloLine = "class, centre x, centre y, width, height and perhaps a confidence"

// isYOLO reports whether a text's first line is numbers with spaces between. An empty .txt file has no objects.
func isYOLO(file, content string) bool {
	parts := strings.Fields(table.FirstLine(content))
	if len(parts) == 0 {
		return isText(file)
	}
	return len(parts) > 1 && wholeNumber(parts[0]) != "" && strings.Trim(parts[1], "0123456789.,-+eE") == ""
}

func isText(file string) bool { return strings.EqualFold(filepath.Ext(file), ".txt") }

// readYOLODirectory reads a file for each picture, from dir or else from the directory labels within it.
func (s *Source) readYOLODirectory(dir string) error {
	for _, place := range []string{dir, filepath.Join(dir, "labels")} {
		entries, _ := os.ReadDir(place) // one that cannot be listed gets the error below
		for _, entry := range entries {
			name := entry.Name()
			if entry.IsDir() || !isText(name) || yoloNames.MatchString(name) || isAside(name) {
				continue
			}
			content, err := files.ReadText(filepath.Join(place, name))
			if err != nil {
				return err
			}
			if err := s.readYOLO(filepath.Join(place, name), content); err != nil {
				return err
			}
		}
		if len(s.Images) > 0 {
			return nil
		}
	}
	return fmt.Errorf("%s is not a data set, and has none of YOLO's .txt files; "+
		"name the directory that has them, or a detector's file", dir)
}

// isAside reports whether a text is one that tools leave among the labels: a hidden file, a README or a list of paths.
func isAside(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "readme") ||
		slices.Contains([]string{"train.txt", "val.txt", "valid.txt", "test.txt"}, name)
}

// readYOLO reads the objects of one picture, which has the file's name.
func (s *Source) readYOLO(file, content string) error {
	s.hasBoxes, s.hasClasses, s.annotated, s.fractions = true, true, true, true
	if s.options.Beside && s.known == nil {
		s.known = picturesNear(filepath.Dir(file))
	}
	picture := s.image(stem(file), filepath.Base(file))
	if s.known != nil {
		if listed, _ := s.known.counterpart(picture); listed != nil { // link reports a name that fits several
			listed.Size = pictureSize(filepath.Join(s.known.File, listed.File))
		}
	}
	if hasConfidenceFirst(content) {
		return fmt.Errorf("%s: the boxes fit the image only if the confidence comes before them; a line has the %s",
			file, yoloLine)
	}
	return files.EachLine(file, strings.NewReader(content), func(line files.Line) error {
		o, scored, err := yoloObject(line)
		if err != nil {
			return err
		}
		if s.yoloLines > 0 && scored != s.hasScores {
			return line.Errorf("some lines have a confidence, and some have none")
		}
		s.yoloLines++
		s.hasScores = scored
		picture.objects = append(picture.objects, o)
		return nil
	})
}

// hasConfidenceFirst reports whether a file is in the order of some other tools: all its boxes lie in the image if
// they follow the confidence, and most do not otherwise.
func hasConfidenceFirst(content string) bool {
	const slack = 0.05
	fits := func(box []float64) bool {
		return math.Abs(box[0]-0.5)+box[2]/2 <= 0.5+slack && math.Abs(box[1]-0.5)+box[3]/2 <= 0.5+slack
	}
	lines, misfits := 0, 0
	for line := range strings.Lines(content) {
		var numbers []float64
		for part := range strings.FieldsSeq(line) {
			n, _ := table.ParseNumber(part) // yoloObject reports one that is none
			numbers = append(numbers, n)
		}
		if len(numbers) == 0 {
			continue
		}
		if len(numbers) != 6 || !fits(numbers[2:]) {
			return false
		}
		lines++
		if !fits(numbers[1:]) {
			misfits++
		}
	}
	return 2*misfits > lines
}

func yoloObject(line files.Line) (o *object, scored bool, err error) {
	parts := strings.Fields(line.Text)
	if len(parts) != 5 && len(parts) != 6 {
		return nil, false, line.Errorf("expected 5 or 6 numbers (%s), found %d; "+
			"outlines, turned boxes, key points and tracks are not read", yoloLine, len(parts))
	}
	if wholeNumber(parts[0]) == "" {
		return nil, false, line.Errorf("expected the number of a class, found %.40q", parts[0])
	}
	numbers := [5]float64{4: 1}
	for i, part := range parts[1:] {
		n, ok := table.ParseNumber(part)
		if !ok {
			return nil, false, line.Errorf("expected a number, found %.40q", part)
		}
		if n > mostFraction || n < 1-mostFraction || i == 4 && !isScore(n) {
			return nil, false, line.Errorf("%s is not from 0 to 1; a line has the %s, and no pixels", part, yoloLine)
		}
		numbers[i] = n
	}
	b, err := newBox(centred, [4]float64(numbers[:4]))
	if err != nil {
		return nil, false, line.Errorf("%w", err)
	}
	return &object{class: parts[0], box: b, score: min(numbers[4], 1), place: line.Errorf}, len(parts) == 6, nil
}

// picturesNear lists the pictures that go with a directory of labels. They are in it, or where its path has "images"
// in place of the last "labels", or in the directory above, where YOLO saves them as it predicts.
func picturesNear(dir string) *Source {
	places := []string{dir}
	absolute, _ := filepath.Abs(dir) // if that fails, there is just less to look in
	parts := strings.Split(absolute, string(filepath.Separator))
	for i, part := range slices.Backward(parts) {
		if part == "labels" {
			parts[i] = "images"
			places = append(places, strings.Join(parts, string(filepath.Separator)), filepath.Dir(absolute))
			break
		}
	}
	pictures := &Source{}
	for _, place := range places {
		entries, _ := os.ReadDir(place) // most of these places do not exist
		for _, entry := range entries {
			if isPicture(entry.Name()) && !entry.IsDir() {
				pictures.image(stem(entry.Name()), entry.Name())
			}
		}
		if len(pictures.Images) > 0 {
			pictures.File = place
			break
		}
	}
	return pictures
}

// pictureSize reads the header of a JPEG or a PNG. The size of any other file is not known.
func pictureSize(path string) Size {
	f, err := os.Open(path)
	if err != nil {
		return Size{}
	}
	defer f.Close()
	header, _, err := image.DecodeConfig(f)
	if err != nil {
		return Size{}
	}
	return newSize(float64(header.Width), float64(header.Height))
}
