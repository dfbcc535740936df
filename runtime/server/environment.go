package server

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/world"
)

// source is where a request's environment comes from: an example, a file's name and bytes, or nowhere.
type source struct {
	example *string
	file    string
	raw     []byte
	// picture is the id of the file if that is a picture, or with no file that of a picture sent earlier.
	picture string
}

// fieldsAndSource reads an object that has the named fields, and may give an environment in one of four ways.
func fieldsAndSource(request jsonin.Node, names ...string) (map[string]jsonin.Node, source) {
	names = append(names, "environment", "file", "example", "picture")
	fields := fieldsOf(request, names...)
	var sources []source
	inline := fields["environment"]
	if inline.Present() {
		sources = append(sources, inlineSource(inline))
	}
	file := fields["file"]
	if file.Present() {
		sources = append(sources, fileSource(file))
	}
	example := fields["example"]
	if example.Present() {
		sources = append(sources, source{example: new(example.Verbatim())})
	}
	picture := fields["picture"]
	if picture.Present() {
		id := picture.Verbatim()
		picture.Expect(pictureIDs.MatchString(id), "the id that /v1/view gave a picture")
		sources = append(sources, source{picture: id})
	}
	if len(sources) > 1 {
		request.Fail("give only one of environment, file, example and picture")
	}
	if len(sources) == 0 {
		return fields, source{}
	}
	return fields, sources[0]
}

func inlineSource(inline jsonin.Node) source {
	if inline.IsObject() {
		return bytesSource("environment", []byte(inline.Raw))
	}
	return bytesSource("environment", []byte(inline.Verbatim()))
}

// bytesSource marks a picture, however it came, so that none is read outside the bound on them.
func bytesSource(file string, raw []byte) source {
	if files.IsPicture(raw) {
		return source{file: file, raw: raw, picture: pictureID(raw)}
	}
	return source{file: file, raw: raw}
}

func fileSource(file jsonin.Node) source {
	fields := fieldsOf(file, "name", "base64")
	name := fields["name"].Verbatim()
	named := name != "" && utf8.RuneCountInString(name) <= maxFileName
	fields["name"].Expect(named, fmt.Sprintf("a file's name of 1 to %d characters", maxFileName))
	encoded := fields["base64"].Verbatim()
	raw, err := base64.StdEncoding.DecodeString(encoded)
	valid := err == nil && !strings.ContainsAny(encoded, "\r\n")
	fields["base64"].Expect(valid, "standard base64, padded and on one line")
	return bytesSource(name, raw)
}

// environment reads a file's bytes or finds an example or a picture. Given none, it returns fallback.
func (j *job) environment(ctx context.Context, from source, fallback *world.Env) (*world.Env, error) {
	if from.picture != "" {
		return j.picture(ctx, from)
	}
	if from.file != "" {
		return j.readFile(ctx, from)
	}
	if from.example == nil {
		return fallback, nil
	}
	env := j.examples[*from.example]
	if env == nil {
		return nil, fmt.Errorf("unknown example %.100q; the examples are %q", *from.example, j.exampleNames())
	}
	return env, nil
}

// readFile keeps an environment for later requests, and with it the features and indexes that questions derive.
func (s *server) readFile(ctx context.Context, from source) (*world.Env, error) {
	key := digestOf(from.file, from.raw)
	if env, found := s.environments.find(key); found {
		return env, nil
	}
	env, err := s.Read(ctx, from.file, from.raw)
	if err == nil && env != nil && ctx.Err() == nil {
		s.environments.keep(key, env, footprint(env))
	}
	return env, err
}

// footprint estimates the bytes that an environment takes, once questions have derived all that they can from it.
func footprint(env *world.Env) int64 {
	const (
		least, perByte, perEntity = 8 << 10, 4, 1 << 10
		// The features of each pair are kept, if there are few.
		perPair, fewEntities = 256, 64
	)
	entities := len(env.IDs)
	size := least + perByte*len(env.JSON) + perEntity*entities
	if entities <= fewEntities {
		size += perPair * entities * entities
	}
	return int64(size)
}

func (s *server) exampleNames() []string { return slices.Sorted(maps.Keys(s.examples)) }

// firstExample is the default environment, or nil.
func (s *server) firstExample() *world.Env {
	if len(s.Examples) == 0 {
		return nil
	}
	return s.examples[s.Examples[0].Name]
}
