package data

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/machine"
)

var errEnough = errors.New("enough environments have been read")

// FirstEnvironments returns up to n of a data set's environments as files, named by their ids and without their labels.
// It reads no further.
func FirstEnvironments(theory *machine.Theory, dir string, n int) (first []machine.Source, err error) {
	if err := checkDirectory(dir); err != nil {
		return nil, err
	}
	err = withFile(filepath.Join(dir, EnvironmentsFile), func(path string, r io.Reader) error {
		return files.EachLine(path, r, func(line files.Line) error {
			if len(first) == n {
				return errEnough
			}
			env, err := theory.Schema.Decode(jsonin.Parse(line))
			if err == nil {
				first = append(first, machine.Source{Name: env.ID + ".json", Text: withoutLabels(line.Text)})
			}
			return err
		})
	})
	if errors.Is(err, errEnough) {
		return first, nil
	}
	return first, err
}

func withoutLabels(environment string) string {
	var members []string
	for key, member := range gjson.Parse(environment).ForEach {
		if !strings.EqualFold(strings.TrimSpace(key.Str), "labels") {
			members = append(members, key.Raw+":"+member.Raw)
		}
	}
	return "{" + strings.Join(members, ",\n") + "}\n"
}
