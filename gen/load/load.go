// Package load reads a theory's YAML, and the files that it names, into a Spec.
//
// It expands aliases and merges under a budget, and then walks the tree against
// the theory schema. It keeps every scalar as text with its position, and goes
// on after an error, so that later passes can report theirs in the same run.
package load

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/toolchain"
)

//go:embed std/*.yaml
var standard embed.FS

type loader struct {
	*Spec
	diags *diag.List
}

// File loads the theory at path. The Spec is nil if the file is not YAML.
func File(path string, diags *diag.List) (*Spec, error) {
	file, err := read(path, filepath.Base(path), limit.YAMLBytes)
	if err != nil {
		return nil, err
	}
	return Source(file, diags), nil
}

// Source loads a theory that has been read.
func Source(file *diag.File, diags *diag.List) *Spec {
	l := loader{&Spec{Files: []*diag.File{file}, Training: map[string]string{}}, diags}
	root := parseYAML(file, diags)
	if root == nil {
		return nil
	}
	top := l.object(root, Text{Value: "a theory", Pos: root.Pos}, theorySchema)
	l.Name, l.Doc, l.Data, l.Model = l.text(top["theory"]), l.text(top["doc"]), l.text(top["data"]), l.text(top["model"])
	l.include(Text{Value: "std/core", Pos: root.Pos})
	l.library(top)
	l.environment(top["environment"])
	for _, m := range l.members(top["denotation_features"]) {
		l.Denotation = append(l.Denotation, l.templated(m, denotationSchema))
	}
	for _, m := range l.members(top["switches"]) {
		l.text(m.value) // its doc
		l.Switches = append(l.Switches, m.key)
	}
	l.language(top["language"])
	l.training(top["training"])
	hooks := l.object(top["hooks"], Text{}, hooksSchema)
	l.HooksPackage, l.HooksType = l.text(hooks["package"]), l.text(hooks["type"])
	drawing := l.object(top["drawing"], Text{}, drawingSchema)
	l.Drawing = Drawing{l.text(drawing["box"]), l.texts(drawing["reversed"]), l.texts(drawing["hidden"])}
	for _, item := range l.items(top["examples"]) {
		l.example(item)
	}
	return l.Spec
}

func read(path, name string, most *limit.Limit) (*diag.File, error) {
	raw, err := toolchain.Read(path, most)
	if err != nil {
		return nil, err
	}
	content, err := importer.Decode(path, raw)
	// A name must equal itself however an editor saved its accents.
	file := diag.NewFile(path, name, norm.NFC.String(content))
	file.Digest = toolchain.Digest(content)
	return file, err
}

// Locate returns the path of a file that a theory names.
func Locate(name Text) string {
	if filepath.IsAbs(name.Value) {
		return name.Value
	}
	dir := filepath.Dir(name.Pos.File.Path)
	if strings.HasPrefix(path.Clean(name.Value), "..") {
		// The parent of a link to a directory is not the parent of that directory.
		resolved, _ := filepath.EvalSymlinks(dir) // on failure, opening the file says why
		dir = cmp.Or(resolved, dir)
	}
	return filepath.Join(dir, filepath.FromSlash(name.Value))
}

// open reads a file that the theory names. It returns nil if it has been read, or cannot be.
func (l *loader) open(name Text, most *limit.Limit) *diag.File {
	var file *diag.File
	var err error
	if strings.HasPrefix(name.Value, "std/") {
		var content []byte
		if content, err = standard.ReadFile(name.Value + ".yaml"); err != nil {
			known, _ := fs.Glob(standard, "std/*") // the pattern is valid
			err = fmt.Errorf("there is no %s%s", name.Value, strings.Replace(toolchain.Suggest(name.Value+".yaml", known), ".yaml", "", 1))
		}
		file = diag.NewFile(name.Value, name.Value, string(content))
		file.Standard = true
	} else {
		file, err = read(Locate(name), path.Join(path.Dir(name.Pos.File.Name), filepath.ToSlash(name.Value)), most)
	}
	if err != nil {
		l.diags.Errorf(name.Pos, "%v", err)
		return nil
	}
	if slices.ContainsFunc(l.Files, func(seen *diag.File) bool { return filepath.Clean(seen.Path) == filepath.Clean(file.Path) }) {
		return nil
	}
	l.Files = append(l.Files, file)
	return file
}

func (l *loader) include(name Text) {
	if file := l.open(name, limit.YAMLBytes); file != nil {
		l.library(l.object(parseYAML(file, l.diags), name, librarySchema))
	}
}

// library reads the sections that an imported file may have too.
func (l *loader) library(top map[string]*node) {
	for _, name := range l.texts(top["imports"]) {
		l.include(name)
	}
	for _, m := range l.members(top["types"]) {
		decl := TypeDecl{Name: m.key}
		switch m.value.kind {
		case yaml.MappingNode:
			decl.Fields = l.bindings(m.value)
		case yaml.SequenceNode:
			decl.Values = l.texts(m.value)
		}
		if len(m.value.members)+len(m.value.items) == 0 {
			l.diags.Errorf(m.key.Pos, "the type %q needs a list of values or a mapping of fields", m.key.Value)
		}
		l.Types = append(l.Types, decl)
	}
	for _, m := range l.members(top["domains"]) {
		if m.value.kind == yaml.SequenceNode {
			m.value.kind, m.value.Value = yaml.ScalarNode, "["+strings.Join(Strings(l.texts(m.value)), ",\n")+"]"
		}
		l.Domains = append(l.Domains, Binding{m.key, l.neededCode(m)})
	}
	for _, m := range l.members(top["predicates"]) {
		l.predicate(m)
	}
	for _, m := range l.members(top["functions"]) {
		l.function(m)
	}
	for _, owner := range l.members(top["answers"]) {
		for _, m := range l.members(owner.value) {
			l.Answers = append(l.Answers, Wording{owner.key, m.key, Strings(l.texts(m.value))})
		}
	}
}

func (l *loader) environment(n *node) {
	fields := l.object(n, Text{}, environmentSchema)
	l.Entity, l.Pair, l.Values = l.bindings(fields["entity"]), l.bindings(fields["pair"]), l.bindings(fields["values"])
	for _, m := range l.members(fields["facts"]) {
		l.Facts = append(l.Facts, Relation{m.key, l.bindings(m.value)})
	}
}

func (l *loader) function(m member) {
	before := l.diags.Errors()
	fields := l.object(m.value, m.key, functionSchema)
	f := Function{
		Relation{m.key, l.bindings(fields["args"])}, l.text(fields["returns"]), l.code(fields["body"]),
		l.flag(fields["go"], false), l.flag(fields["helper"], false),
	}
	if f.Go == f.Body.Given() && l.diags.Errors() == before {
		l.diags.Errorf(m.key.Pos, "%s needs either a \"body\" or \"go: true\"", m.key.Value)
	}
	l.Functions = append(l.Functions, f)
}

func (l *loader) predicate(m member) {
	fields := l.object(m.value, m.key, predicateSchema)
	p := Predicate{Relation: Relation{m.key, l.bindings(fields["args"])}, Returns: l.text(fields["returns"]), Family: l.flag(fields["family"], false)}
	for _, feature := range l.members(fields["features"]) {
		if feature.value.kind != yaml.MappingNode {
			p.Features = append(p.Features, Feature{Name: feature.key, Value: l.neededCode(feature)})
			continue
		}
		before := l.diags.Errors()
		parts := l.object(feature.value, feature.key, featureSchema)
		bins := rising(l, parts["bins"], 2, func(n *node) float64 { return l.number(n, math.Inf(-1), math.Inf(1)) })
		f := Feature{feature.key, l.code(parts["value"]), l.code(parts["key"]), bins}
		if l.diags.Errors() == before && (!f.Value.Given() && !f.Key.Given() || f.Key.Given() && bins != nil) {
			l.diags.Errorf(f.Name.Pos, "a feature has a value, a value with bins, or a key with or without a value")
		}
		p.Features = append(p.Features, f)
	}
	for _, global := range l.members(fields["global_features"]) {
		p.Globals = append(p.Globals, l.templated(global, globalSchema))
	}
	l.Predicates = append(l.Predicates, p)
}

// templateKeys lists the keys of each template. A key that ends in ! is required.
var templateKeys = map[machine.Template][]string{
	machine.Cycles: {"lengths!"}, machine.Reuse: {"of!", "counts!"}, machine.Pairs: {"when!"}, machine.Size: {"up_to"},
	machine.Count: {"up_to"}, machine.Elements: {}, machine.Pairing: {"functions!", "min_count"},
}

func (l *loader) templated(m member, s *schema) Templated {
	fields := l.object(m.value, m.key, s)
	name, known := l.text(fields["template"]), s.Properties["template"].Enum
	if !slices.Contains(known, name.Value) {
		if name.Given() {
			l.diags.Errorf(name.Pos, "unknown template %q%s; the templates here are: %s", name.Value, toolchain.Suggest(name.Value, known), strings.Join(known, ", "))
		}
		return Templated{Name: m.key}
	}
	t := Templated{Name: m.key, Template: machine.Template(name.Value)}
	allowed := templateKeys[t.Template]
	for _, given := range m.value.members {
		if key := given.key.Value; key != "template" && fields[key] != nil && !slices.Contains(allowed, key) && !slices.Contains(allowed, key+"!") {
			l.diags.Errorf(given.key.Pos, "the template %s takes no %q", name.Value, key)
		}
	}
	for _, key := range allowed {
		if key, required := strings.CutSuffix(key, "!"); required && absent(fields[key]) {
			l.diags.Errorf(name.Pos, "the template %s needs the key %q", name.Value, key)
		}
	}
	bin := func(least int) func(*node) int {
		return func(n *node) int { return l.whole(n, least, toolchain.MaxBin, least) }
	}
	t.Bins = append(rising(l, fields["lengths"], 1, bin(2)), rising(l, fields["counts"], 1, bin(1))...)
	t.UpTo, t.MinCount = l.whole(fields["up_to"], 1, toolchain.MaxBin, 4), l.whole(fields["min_count"], 1, math.MaxInt32, 1)
	if t.Expr, t.Functions = l.code(fields["of"]), l.texts(fields["functions"]); t.Template == machine.Pairs {
		t.Expr = l.code(fields["when"])
	}
	return t
}

func (l *loader) language(n *node) {
	fields := l.object(n, Text{}, languageSchema)
	if single := fields["lexicon"]; !absent(single) && single.kind == yaml.ScalarNode {
		fields["lexicon"] = &node{kind: yaml.SequenceNode, items: []*node{single}}
	}
	l.Language = Language{
		Categories: l.bindings(fields["categories"]), Roots: l.texts(fields["roots"]),
		FoldPlurals: l.flag(fields["fold_plurals"], false), StopWords: Strings(l.texts(fields["stop_words"])),
	}
	for _, name := range l.texts(fields["lexicon"]) {
		if file := l.open(name, limit.FileBytes); file != nil {
			l.Language.Lexicons = append(l.Language.Lexicons, file)
		}
	}
	for _, item := range l.items(fields["mentions"]) {
		m := l.object(item, Text{Value: "a mention", Pos: item.Pos}, mentionSchema)
		l.Language.Mentions = append(l.Language.Mentions, Mention{
			Category: l.text(m["category"]), Form: l.code(m["form"]), Name: l.code(m["name"]),
			When: l.code(m["when"]), Fuzzy: l.flag(m["fuzzy"], true),
		})
	}
}

func (l *loader) training(n *node) {
	fields := l.object(n, Text{}, trainingSchema)
	for _, preset := range l.members(fields["presets"]) {
		l.preset(preset.key.Value, l.object(preset.value, preset.key, settingsSchema))
	}
	delete(fields, "presets")
	l.preset("", fields)
}

func (l *loader) preset(name string, fields map[string]*node) {
	var scratch settings.Settings
	values := map[string]json.RawMessage{}
	for key, n := range fields {
		given := n.Value
		if n.kind != yaml.ScalarNode {
			items := l.texts(n)
			if given = strings.Join(Strings(items), ","); key == "without" {
				l.Without = append(l.Without, items...)
			}
		}
		if encoded, err := scratch.Set(key, given); err != nil {
			l.diags.Errorf(n.Pos, "%v", err)
		} else {
			values[key] = encoded
		}
	}
	encoded, _ := json.Marshal(values) // each value is JSON already
	l.Training[name] = string(encoded)
}

func (l *loader) example(n *node) {
	before := l.diags.Errors()
	fields := l.object(n, Text{}, exampleSchema)
	e := Example{
		Pos: n.Pos, Environment: l.text(fields["environment"]),
		Form: l.code(fields["form"]), Question: l.prose(fields["question"]),
		Data: l.text(fields["data"]), Options: Strings(l.texts(fields["options"])),
		Accuracy: l.number(fields["accuracy"], 0.001, 1), Folds: l.whole(fields["folds"], 2, math.MaxInt32, 0),
	}
	l.checkHashes(fields["options"])
	l.checkHashes(fields["expect"])
	if fields["expect"] != nil {
		e.Expect = toJSON(fields["expect"])
	}
	asks := e.Form.Given() && e.Expect != "" || e.Question.Given() && (e.Form.Given() || e.Expect != "")
	switch {
	case l.diags.Errors() > before:
		return
	case asks == (e.Accuracy > 0):
		l.diags.Errorf(n.Pos, "an example has a form and expect, a question and form, a question and expect, or an accuracy")
	case asks && !e.Environment.Given():
		l.diags.Errorf(n.Pos, "this example needs an \"environment\" file")
	case !asks && !l.Data.Given() && (!l.Model.Given() || !e.Data.Given()):
		l.diags.Errorf(n.Pos, "an accuracy needs the theory's top-level \"data\" to train on")
	}
	l.Examples = append(l.Examples, e)
}
