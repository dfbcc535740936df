package detect

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/table"
	"github.com/p3-lang/p3/runtime/limit"
)

// names are a detector's classes.
type names struct {
	file string
	list []string
	// byID is complete once the names are numbered, by their file or else by numberNames.
	byID     map[string]string
	numbered bool
	// yolo says that they are from a data.yaml.
	yolo bool
	// images has the pictures that the same file lists, if any.
	images *Source
}

func (n *names) add(id, name string) error {
	if className(name) == "" {
		return errors.New("a class has no name")
	}
	if n.byID == nil {
		n.byID = map[string]string{}
	}
	if n.byID[classKey(id)] != "" {
		return fmt.Errorf("two classes have the id %.100s", id)
	}
	n.byID[classKey(id)] = name
	n.list = append(n.list, name)
	return nil
}

// numberNames settles whether a plain list counts from 0, as add has it, or from 1. YOLO counts from 0. Other tools
// differ, so the numbers that are used must show which.
func (s *Source) numberNames(used []int) error {
	n := s.names
	if s.table == nil {
		if n.byID["0"] == "" {
			return fmt.Errorf("YOLO counts its classes from 0, but %s has no class 0; give --names its list", n.file)
		}
		return nil
	}
	// YOLO's numbers may be one less than those of the COCO results that it writes.
	isSure := n.numbered && (!n.yolo || s.table.All("categoryid") == nil)
	if isSure || len(used) == 0 || slices.Min(used) == 0 || isBackground(n.list[0]) {
		return nil
	}
	if slices.Max(used) < len(n.list) {
		return fmt.Errorf(`%s does not say whether its first class is 0 or 1, and the detections fit both; `+
			`list each with its number, as in "1 %s"`, n.file, n.list[0])
	}
	n = &names{file: n.file, list: n.list, byID: map[string]string{}, numbered: true} // the truth may share the old one
	s.names = n
	for i, name := range n.list {
		n.byID[strconv.Itoa(i+1)] = name
	}
	return nil
}

// findNames takes the names from the first of these that has any: the option, the file itself, the truth, and a
// file nearby. It looks nearby only if it needs to.
func (s *Source) findNames(needed bool) (err error) {
	o := s.options
	switch {
	case s.names != nil && len(s.names.list) > 0 && (o.Names == "" || s.annotated):
		return nil
	case o.Names != "":
		s.names, err = readNames(o.Names)
	case needed && o.Truth != nil && o.Truth.names != nil && s.sharesNumbers(o.Truth.names):
		s.names = o.Truth.names
	case o.Beside && (needed || s.table == nil):
		s.names, err = s.namesNearby()
	default:
		s.names = nil
	}
	if s.names != nil && s.names.images != nil {
		s.known = s.names.images
	}
	return err
}

// sharesNumbers reports whether another file's names can serve this one. COCO's ids are seldom YOLO's.
func (s *Source) sharesNumbers(n *names) bool {
	return (s.table == nil) == (s.options.Truth.table == nil) && len(n.list) > 0
}

// These match the files in which tools keep their classes.
var (
	yoloNames = regexp.MustCompile(`(?i)^(classes\.txt|labels\.txt|data(set)?\.ya?ml|.*\.names)$`)
	cocoNames = regexp.MustCompile(`(?i)^(categories|.*annotations.*|instances.*)\.json$`)
)

// namesNearby looks beside the file. YOLO's may also be two directories up, as from labels/train.
func (s *Source) namesNearby() (*names, error) {
	dir := s.File
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	places, patterns := []string{dir}, []*regexp.Regexp{cocoNames, yoloNames}
	if s.table == nil {
		places = append(places, filepath.Join(dir, ".."), filepath.Join(dir, "..", ".."))
		patterns = []*regexp.Regexp{yoloNames}
	}
	for _, pattern := range patterns {
		for _, place := range places {
			found, err := namesIn(place, pattern, s.File)
			if found != nil {
				s.notef("took the classes' names from %s", found.file)
			}
			if found != nil || err != nil {
				return found, err
			}
		}
	}
	return nil, nil
}

// namesIn reads the files in dir that match, but for one. They must agree.
func namesIn(dir string, pattern *regexp.Regexp, except string) (found *names, err error) {
	entries, _ := os.ReadDir(dir) // one that cannot be listed has no names to give
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if entry.IsDir() || !pattern.MatchString(entry.Name()) || path == filepath.Clean(except) {
			continue
		}
		n, err := readNames(path)
		switch {
		case err != nil:
			return nil, fmt.Errorf("looking for the classes' names, which --names can give: %w", err)
		case found != nil && !maps.Equal(found.byID, n.byID):
			return nil, fmt.Errorf("%s and %s name the classes differently; pick one with --names", found.file, path)
		case found == nil || found.images == nil:
			found = n
		}
	}
	return found, nil
}

// readNames reads COCO's annotations or categories, YOLO's data.yaml, or a text with a name on each line.
func readNames(path string) (n *names, err error) {
	content, err := files.ReadText(path)
	if err != nil {
		return nil, err
	}
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case extension == ".yaml" || extension == ".yml":
		n, err = namesFromYAML(path, content)
	case table.IsJSON(content):
		n, err = namesFromJSON(path, content)
	default:
		n, err = namesFromLines(path, content)
	}
	if err == nil && len(n.list) == 0 {
		err = fmt.Errorf("%s names no classes", path)
	}
	return n, err
}

// namesFromJSON also takes a list of names, and an object of names by id.
func namesFromJSON(path, content string) (*names, error) {
	root := jsonin.Parse(files.Line{File: path, Number: 1, Text: content})
	n := &names{file: path, numbered: root.IsObject()}
	add := func(id string, name jsonin.Node) {
		if err := n.add(id, name.Text()); err != nil {
			name.Fail("%w", err)
		}
	}
	switch {
	case hasKey(content, "categories", "images"):
		members := root.Pick("categories", "images")
		n = readCategories(path, members[0])
		n.images = &Source{File: path}
		n.images.readImages(members[1])
	case root.IsObject():
		root.Entries(func(member jsonin.Node) { add(member.Name, member) })
	case root.Get("0").IsObject():
		n = readCategories(path, root)
	default:
		for i, item := range root.Each() {
			add(strconv.Itoa(i), item)
		}
	}
	return n, root.Err()
}

// namesFromYAML reads the key names, which is a list or a mapping from ids.
func namesFromYAML(path, content string) (*names, error) {
	if err := limit.YAMLBytes.Check(len(content)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var document struct{ Names yaml.Node }
	if err := yaml.Unmarshal([]byte(content), &document); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	n := &names{file: path, numbered: document.Names.Kind == yaml.MappingNode, yolo: true}
	items := document.Names.Content
	for i, item := range items {
		id := strconv.Itoa(i)
		if n.numbered {
			if i%2 == 0 {
				continue
			}
			id = items[i-1].Value
		}
		if err := n.add(id, item.Value); err != nil {
			return nil, files.Line{File: path, Number: item.Line}.Errorf("%w", err)
		}
	}
	return n, nil
}

var numberedLine = regexp.MustCompile(`^(\d+)[\s:,;]+(\S.*)$`)

// namesFromLines takes the lines as numbered if all start with a number, since a name such as "30 limit" may.
func namesFromLines(path, content string) (*names, error) {
	var lines []files.Line
	err := files.EachLine(path, strings.NewReader(content), func(line files.Line) error {
		lines = append(lines, line)
		return nil
	})
	if err != nil {
		return nil, err
	}
	isPlain := func(line files.Line) bool { return !numberedLine.MatchString(line.Text) }
	n := &names{file: path, numbered: !slices.ContainsFunc(lines, isPlain)}
	for i, line := range lines {
		id, name := strconv.Itoa(i), line.Text
		if n.numbered {
			match := numberedLine.FindStringSubmatch(line.Text)
			id, name = match[1], match[2]
		}
		if err := n.add(id, name); err != nil {
			return nil, line.Errorf("%w", err)
		}
	}
	return n, nil
}
