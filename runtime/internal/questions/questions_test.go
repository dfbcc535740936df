package questions_test

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/bench"
	"github.com/p3-lang/p3/runtime/internal/questions"
	"github.com/p3-lang/p3/theory/testbed"
)

// read returns a file's records as JSON, or else the error. Only the image a exists.
func read(t *testing.T, content string) string {
	t.Helper()
	reader := questions.Reader{Signature: bench.Theory().Signature, Environment: func(image string) (string, error) {
		if image != "a" {
			return "", errors.New("no such image")
		}
		return "A", nil
	}}
	records, _, err := reader.Read(filepath.Join(testbed.Write(t, "q.txt", content), "q.txt"))
	if err != nil {
		return err.Error()
	}
	return string(testbed.Must(json.Marshal(records)))
}

func TestEveryFormatGivesTheSameQuestion(t *testing.T) {
	const want = `[{"id":"q-1","environment":"A","text":"Is it red, or not?","denotation":true}]`
	for _, content := range []string{
		"image,question,answer\na,\"Is it red, or not?\",yes",
		"\ufeffSheet 1\r\nImage ID; Text; Label\r\n\r\na; Is it red, or not? ;TRUE;;\r\n",
		"environment\ttext\tdenotation\na\tIs it red, or not?\tYes.",
		`{"image_id": "a", "question": "Is it red, or not?", "answer": "yes"}`,
		`[{"image": "a", "sentence": "Is it red, or not?", "label": true}]`,
		`{"questions": [{"question_id": "q-1", "image": "a", "question": "Is it red, or not?", "answer": "true"}]}`,
	} {
		if got := read(t, content); got != want {
			t.Errorf("%q: got %s", content, got)
		}
	}
}

func TestAnswers(t *testing.T) {
	const plain, choice = "image,question,answer\na,Q,", "image,question,options,answer\na,Q,"
	for content, want := range map[string]string{
		plain + "3":                `"denotation":3}`,
		plain + "dining table":     `"denotation":"dining table"}`,
		plain + `"cup, book"`:      `"denotation":["cup","book"]}`,
		plain + `"['cup', 'jar']"`: `"denotation":["cup","jar"]}`,
		plain + "[]":               `"denotation":[]}`,
		plain + `"2,5"`:            `"denotation":2.5}`,
		plain:                      `"text":"Q"}`,
		choice + "cup|jar,Jar":     `"options":["cup","jar"],"answer":1}`,
		choice + "2|1|0,0":         `"answer":2}`,
		choice + "cup|jar,(B)":     `"answer":1}`,
		choice + ",7":              `"denotation":7}`,
		"image,question,A,B,C,answer\na,Q,cup,jar,,a":                           `"options":["cup","jar"],"answer":0}`,
		`{"environment": "a", "text": "Q", "options": ["1", "0"], "answer": 1}`: `"answer":1}`,

		choice + "cup|jar,1":                           "q.txt:2: answer: expected the text or the letter of an option",
		plain + `"1,200"`:                              "may set off thousands",
		plain + "1\nb,Q,1":                             "q.txt:3: no such image",
		plain + "1\na,,1":                              "q.txt:3: question: expected a question, found nothing",
		plain + "cup,book":                             "q.txt:2: the row has 4 cells",
		"image,question,answer":                        "there are no questions",
		"a,Is it red?,yes":                             "no row is a header of questions",
		`{"image": "a", "q": 1}`:                       `expected the key "question" or "text"`,
		"id,image,text\n1,a,Q\n1,a,R":                  `q.txt:3: repeated id "1"`,
		"image,text,answer,label\na,Q,yes,no":          `both "answer" and "label" could be the answer`,
		"image,text,logical form\na,Q,count(entitles)": "q.txt:2: logical form:",
	} {
		if got := read(t, content); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}

func TestAnswersThatMayBeMisreadGetANote(t *testing.T) {
	reader := questions.Reader{Environment: func(string) (string, error) { return "A", nil }}
	for answers, want := range map[string]string{
		"cup/Nothing./none": `"Nothing.", first for the question "q-2", are read as names; for an empty list`,
		"Y":                 "the whole word",
		"NaN":               "leave it empty",
		"jar|the cup":       "no article",
		"cup and jar":       "cup|book",
		"1/0/1":             "every answer is 0 or 1",
		"1/0/yes":           "",
		"1/0/2":             "",
		"ant/theatre/sand":  "",
	} {
		content := "question,answer\nQ," + strings.ReplaceAll(answers, "/", "\nQ,")
		_, notes, err := reader.Read(filepath.Join(testbed.Write(t, "q.csv", content), "q.csv"))
		if err != nil || len(notes) != min(len(want), 1) || !strings.Contains(strings.Join(notes, ""), want) {
			t.Errorf("%s: got %q and %v, want %q", answers, notes, err, want)
		}
	}
}
