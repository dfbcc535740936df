package detect_test

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/detect"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

func schema(more ...logic.Field) *world.Schema {
	fields := []logic.Field{{Name: "box", Type: logic.Box}, {Name: "classes", Type: logic.Vector}}
	return &world.Schema{Entity: append(fields, more...)}
}

// read opens the first of some files, given as names and contents in turn. It returns the JSON of each environment
// and the notes, or else the error.
func read(t *testing.T, o detect.Options, files ...string) string {
	t.Helper()
	dir := testbed.Write(t, files...)
	t.Chdir(dir)
	o.Beside = true
	if o.Schema == nil {
		o.Schema = schema()
	}
	source, _, _ := strings.Cut(files[0], "/")
	s, err := detect.Open(source, o)
	if err == nil {
		err = s.Fit()
	}
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, picture := range s.Images {
		env, err := s.Environment(picture)
		if err != nil {
			return err.Error()
		}
		lines = append(lines, env.JSON)
	}
	return filepath.ToSlash(strings.Join(append(lines, s.Notes...), "\n"))
}

const (
	categories = `[{"id": 3, "name": "cup"}, {"id": 7, "name": "dining_table"}]`
	results    = `[{"image_id": 1, "category_id": 7, "bbox": [10, 20, 30, 40], "score": 0.9}]`
	header     = "image,label,score,xmin,ymin,xmax,ymax\n"
	row        = "1,dining table,0.9,10,20,40,60\n"
	yolo       = "1 0.25 0.2 0.3 0.2 0.9\n"
	plainNames = "cup\ndining table\n"
)

func TestEveryFormatGivesTheSameEnvironment(t *testing.T) {
	const want = `{"id":"1","entities":[{"box":[10,20,40,60],"classes":{"dining table":0.9},` +
		`"id":"1","name":"dining table"}]}`
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 100, 200))); err != nil {
		t.Fatal(err)
	}
	for name, files := range map[string][]string{
		"results":          {"r.json", results, "categories.json", categories},
		"results as lines": {"r.jsonl", strings.Trim(results, "[]") + "\n", "categories.json", categories},
		"names by id":      {"r.json", results, "classes.txt", "3 cup\n7: dining table"},
		"names from 1":     {"r.json", strings.Replace(results, "7", "2", 1), "classes.txt", plainNames},
		"annotations": {"a.json", `{"images": [{"id": 1}], "categories": ` + categories +
			`, "annotations": ` + results + `}`},
		"nested box": {"1.json",
			`[{"name": "dining table", "class": 60, "confidence": 0.9,
			"box": {"x1": 10, "y1": 20, "x2": 40, "y2": 60}}]`},
		"csv":        {"b.csv", header + row},
		"saved csv":  {"b.csv", "\ufeffMy boxes\r\n\r\n" + strings.ToUpper(header) + ",,,\r\n " + row + header},
		"semicolons": {"b.csv", "File Name;Class;Conf;Left;Top;Width;Height\n1;dining_table;0,9;10;20;30;40"},
		"tabs":       {"b.txt", "frame\tclass\tscore\tcx\tcy\tw\th\n1.0\tdining table\t90%\t25\t40\t30\t40"},
		"x0 to x1":   {"1.csv", "label,score,x0,y0,x1,y1\ndining table,.9,10,20,40,60"},
		"x and y":    {"1.csv", "label,score,x,y,width,height\ndining table,.9,10,20,30,40"},
		"image size": {"b.csv",
			"filename,width,height,class,score,xmin,ymin,xmax,ymax\n1,99,99,dining table,.9,10,20,40,60"},
		"shares": {"1.csv",
			"label,score,xmin,xmax,ymin,ymax,image_width,image_height\ndining table,.9,.1,.4,.1,.3,100,200"},
		"yolo": {"d/1.txt", yolo, "d/classes.txt", plainNames, "d/1.png", picture.String()},
		"yolo data set": {"d/labels/1.txt", yolo, "d/data.yaml", "names: {0: cup, 1: dining table}",
			"d/images/1.png", picture.String()},
		"yolo list": {"1.txt", yolo, "data.yaml", "nc: 2\nnames: ['cup', 'dining table']", "1.png", picture.String()},
	} {
		t.Run(name, func(t *testing.T) {
			if got, _, _ := strings.Cut(read(t, detect.Options{}, files...), "\n"); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

func TestScoresOfSeveralClasses(t *testing.T) {
	const want = `"classes":{"cup":0.2,"dining table":0.7},"id":"1","name":"dining table"`
	const box = `"image_id": 1, "bbox": [1, 2, 3, 4], `
	for name, content := range map[string]string{
		"bare.csv":   "x1,y1,x2,y2,cup,dining table,occluded\n1,2,4,6,0.2,0.7,1",
		"marked.csv": "x1,y1,x2,y2,label,p(cup),score_dining_table,blur\n1,2,4,6,dining table,0.2,0.7,0.4",
		"list.json":  `[{` + box + `"category_id": 7, "scores": [0.2, 0.7]}]`,
		"named.json": `[{` + box + `"category_id": 7, "score": 0.7, "scores": {"Cup": 0.2, "7": 0.7}}]`,
		"twice.json": `[{` + box + `"category_id": 3, "score": 0.2}, {` + box + `"category_id": 7, "score": 0.7}]`,
	} {
		t.Run(name, func(t *testing.T) {
			got := read(t, detect.Options{}, name, content, "categories.json", categories)
			if !strings.Contains(got, want) || strings.Count(got, `"box"`) != 1 {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestTheTheorySaysWhereScoresGoAndWhatTheyAre(t *testing.T) {
	s := &world.Schema{
		Entity: []logic.Field{{Name: "guesses", Type: logic.Vector}},
		Predicates: []world.Relation{{
			Name:   "kind",
			Args:   []logic.Field{{Name: "x", Type: logic.Entity}},
			Result: logic.Optional(logic.String),
			OneOf:  &world.OneOf{Field: "entity.guesses", Scores: world.Logits},
		}},
	}
	got := read(t, detect.Options{Schema: s}, "b.csv", "x1,y1,x2,y2,cup,jar,__background__\n1,2,4,6,-2,3,4")
	if want := `"guesses":{"cup":-2,"jar":3,"none":4},"id":"1","name":"jar"`; !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDeclaredFieldsAreFilledAndOthersNoted(t *testing.T) {
	s := schema(
		logic.Field{Name: "score", Type: logic.Float},
		logic.Field{Name: "label", Type: logic.Enum("kind", "cup", "dining_table")},
		logic.Field{Name: "is_dirty", Type: logic.Bool},
		logic.Field{Name: "tags", Type: logic.Set(logic.String)},
		logic.Field{Name: "depth", Type: logic.Optional(logic.Float)},
	)
	s.Values = []logic.Field{{Name: "vocabulary", Type: logic.List(logic.String)}}
	got := read(t, detect.Options{Schema: s, Names: "n.txt", MinScore: 0.5}, "b.csv",
		"Is Dirty,tags,camera,run,"+header+"yes,old|oak,c1,7,"+row+"no,,c1,7,1,cup,0.1,1,1,2,2\n,,,,2.jpg",
		"n.txt", plainNames)
	const values = `"values":{"vocabulary":["cup","dining table"]}}`
	want := `{"id":"1","entities":[{"box":[10,20,40,60],"classes":{"dining table":0.9},"id":"1",` +
		`"is_dirty":true,"label":"dining_table","name":"dining table","score":0.9,"tags":["old","oak"]}],` + values +
		"\n" + `{"id":"2.jpg","entities":[],` + values + `
b.csv: left out 1 object with a score below 0.5
b.csv: ignored what the theory does not declare: camera, run`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	got = read(t, detect.Options{Schema: s}, "b.csv", header+row)
	if !strings.Contains(got, `the theory needs the field "is_dirty"`) {
		t.Errorf("got %s", got)
	}
}

func TestFaultsAndDoubtsAreNamed(t *testing.T) {
	for want, files := range map[string][]string{
		"r.json:1:2: the classes are numbers, and nothing names them": {"r.json", results},
		"the class 7 is not among the 1 that":                         {"r.json", results, "classes.txt", "1 cup"},
		"does not say whether its first class is 0 or 1": {
			"r.json", strings.Replace(results, "7", "1", 1), "classes.txt", plainNames},
		"YOLO counts its classes from 0":   {"1.txt", yolo, "classes.txt", "1 cup\n2 jar"},
		"b.csv:3: xmin: expected a number": {"b.csv", header + row + "Total"},
		"name the classes differently":     {"1.txt", yolo, "classes.txt", plainNames, "data.yaml", "names: [a, b]"},
		"there are 3 scores, but": {
			"r.json", `[{"category_id": 3, "bbox": [1, 2, 3, 4], "scores": [0, 1, 0]}]`, "categories.json", categories},
		`the image "1" is not among`: {
			"a.json", `{"images": [{"id": 2}], "annotations": ` + results + `}`},
		"r.json:1:75: not valid JSON":                        {"r.json", results[:len(results)-1] + ","},
		`"box" does not say what its four numbers are`:       {"r.json", `[{"label": "cup", "box": [1, 2, 3, 4]}]`},
		"x and y are as often the centre":                    {"b.csv", "label,x,y,w,h\ncup,.5,.5,.2,.2"},
		`both "label" and "class" could be the class`:        {"b.csv", "class," + header + "jar," + row},
		`both "score" and "conf" could be the score`:         {"b.csv", "conf," + header + "0.1," + row},
		`b.csv:2: score: expected a score from 0 to 1`:       {"b.csv", header + "1,cup,93,1,2,3,4"},
		`b.csv:3: ymax: expected a number, found nothing`:    {"b.csv", header + row + "1,cup,0.9,1,2,3"},
		`b.csv:2: xmin: expected a number, found "NaN"`:      {"b.csv", header + "1,cup,0.9,NaN,2,3,4"},
		"b.csv:2: the box [5 2 3 4], read as xyxy, has a":    {"b.csv", header + "1,cup,0.9,5,2,3,4"},
		"b.csv:2: the row has 8 cells, and the header 7":     {"b.csv", header + "1,cup,0,9,1,2,3,4"},
		"b.csv:2: a quote is not closed":                     {"b.csv", header + `1,"cup,0.9,1,2,3,4` + "\n" + row},
		`the mark in "1,234" may be a decimal one`:           {"b.csv", header + `1,cup,0.9,1,2,"1,234",4`},
		`b.csv starts with "1,dining table,0.9,10,20,40,60"`: {"b.csv", row},
		"the file has no boxes":                              {"b.csv", "label,xmin,ymin,xmax\ncup,1,2,3"},
		"1.txt:1: 40 is not from 0 to 1":                     {"1.txt", "0 0.9 40 50 60 70"},
		"1.txt:1: expected 5 or 6 numbers":                   {"1.txt", "0 .1 .1 .2 .1 .2 .2 .1 .2"},
		"1.txt:2: some lines have a confidence":              {"1.txt", yolo + "0 .5 .5 .1 .1"},
		"only if the confidence comes before":                {"1.txt", "0 0.97 0.5 0.5 0.2 0.2"},
		"has none of YOLO's .txt files":                      {"d/notes.md", ""},
	} {
		t.Run(want, func(t *testing.T) {
			if got := read(t, detect.Options{}, files...); !strings.Contains(got, want) {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestAnImageIsFoundByItsIDOrItsFile(t *testing.T) {
	const images = `{"images": [{"id": 1, "file_name": "val/0002.jpg"}, {"id": 2, "file_name": "a/x.png"},
		{"id": 3, "file_name": "b/x.png"}], "annotations": []}`
	s := testbed.Must(detect.Parse("a.json", images, detect.Options{Schema: schema()}))
	for name, want := range map[string]string{
		"2": "2", "0002.JPG": "1", `C:\photos\val\0002.jpg`: "1", "b/x": "3",
		"x.png":          `"x.png" may be any of the images 2, 3`,
		"train/0002.jpg": `a.json has no image "train/0002.jpg"`,
		"":               "a.json has 3 images; pick one with --image: 1, 2, 3",
	} {
		picture, err := s.Pick(name)
		if err == nil && picture.ID != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %s", name, picture, err, want)
		}
	}
}

func TestAFilesNumberIsNotTakenForAnID(t *testing.T) {
	const listed = `{"categories": ` + categories + `,
		"images": [{"id": 1, "file_name": "5.jpg"}, {"id": 2, "file_name": "1.png"}]}`
	o := detect.Options{Schema: schema(), Names: filepath.Join(testbed.Write(t, "a.json", listed), "a.json")}
	s := testbed.Must(detect.Parse("r.json", results, o))
	for name, want := range map[string]string{"1": "1", "5.jpg": "1", "1.png": "2"} {
		if got := testbed.Must(s.Find(name)).ID; got != want {
			t.Errorf("%s is the image %s, want %s", name, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	annotations := `{"categories": ` + categories + `, "annotations": ` + results + `}`
	for _, seed := range []string{results, annotations, header + row, yolo} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		s, err := detect.Parse("f.csv", content, detect.Options{Schema: schema()})
		if err != nil || s.Fit() != nil {
			return
		}
		for _, picture := range s.Images {
			if env, err := s.Environment(picture); (env == nil) == (err == nil) {
				t.Errorf("got %v and %v", env, err)
			}
		}
	})
}

func TestARepeatedRowIsNotCountedSilently(t *testing.T) {
	got := read(t, detect.Options{}, "d.csv", header+row+row)
	if !strings.Contains(got, "kept 1 row with the very box and class of another") {
		t.Errorf("got %s", got)
	}
}
