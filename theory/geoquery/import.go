package geoquery

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	generated "github.com/p3-lang/p3/generated/geoquery"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
)

// Import reads geobase, np-list.lex and every *.ccg file in dir.
func Import(dir string) (*data.Draft, error) {
	db := newDatabase()
	if err := importer.EachTextLine(filepath.Join(dir, "geobase"), db.readFact); err != nil {
		return nil, err
	}
	db.locateAllInCountry()
	if err := importer.EachTextLine(filepath.Join(dir, "np-list.lex"), db.readAlias); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	draft := &data.Draft{}
	forms := translator{db: db, signature: generated.Theory().Signature}
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), ".ccg") {
			continue
		}
		if err := readQuestions(filepath.Join(dir, entry.Name()), forms, draft); err != nil {
			return nil, err
		}
	}
	env, err := db.env.Build()
	if err != nil {
		return nil, err
	}
	return draft, draft.AddEnvironment(env)
}

// readQuestions reads a file in which each question has a line, and its logical form, if any, has the next.
func readQuestions(path string, forms translator, draft *data.Draft) error {
	base := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	var questions []data.Record
	awaitsForm := false
	err := importer.EachTextLine(path, func(line importer.Line) error {
		if !isForm(line.Text) {
			id := fmt.Sprintf("%s-%d", base, len(questions)+1)
			questions = append(questions, data.Record{ID: id, Environment: &forms.db.env.ID, Text: line.Text})
			awaitsForm = true
			return nil
		}
		if !awaitsForm {
			return line.Errorf("this logical form follows no question")
		}
		awaitsForm = false
		form, err := forms.translate(line.Text)
		if err != nil {
			draft.Notef("%s: kept the question without its logical form: %v", line.Place(), err)
		}
		questions[len(questions)-1].Form = form
		return nil
	})
	if err != nil {
		return err
	}
	for _, q := range questions {
		if err := draft.AddQuestion(q); err != nil {
			return err
		}
	}
	return nil
}

// isForm recognises a list, and a lone name with its type.
func isForm(line string) bool {
	return line[0] == '(' || (strings.Contains(line, ":") && !strings.Contains(line, " "))
}
