package webfile

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/limit"
)

// The work that a file may cause is counted in multiples of limit.Links, so that one setting raises all of it.
const (
	textBytesPerLink     = 500
	workbookBytesPerLink = 160 // unzipped
	nameBytesPerLink     = 120 // an environment spells out the names in every link
	cellsPerLink         = 100
	tokensPerLink        = 15
	elementsPerLink      = 8
	mentionsPerLink      = 3 // a file of observations states a link many times
)

const longestName = 2000

func checkSize(what string, size, perLink int) error {
	if size/perLink > limit.Links.Max {
		return fmt.Errorf("%s is too large: it takes the room of %w", what, limit.Links)
	}
	return nil
}

// builder collects a web within the limits.
type builder struct {
	ctx  context.Context
	file string
	web  Web

	byKey      map[string]int
	bySpelling map[string]int
	linked     map[Link]bool
	mentions   int
	listed     int
	captions   int
	nameBytes  int
	remarks    []*remark
	legends    []legend
	// isSketch marks a web that p3 wrote, whose links may all have been removed.
	isSketch bool
	// byConvention is set once a bare arrow is taken to point to the eater.
	byConvention bool
}

// remark is a note with the first few cases that it is about.
type remark struct {
	topic string
	cases []string
	more  bool
}

func newBuilder(ctx context.Context, file string) *builder {
	return &builder{
		ctx:        ctx,
		file:       file,
		byKey:      map[string]int{},
		bySpelling: map[string]int{},
		linked:     map[Link]bool{},
	}
}

func (b *builder) errorf(line int, format string, args ...any) error {
	return importer.Line{File: b.file, Number: line}.Errorf(format, args...)
}

// at gives an error its place, and leaves nil alone.
func (b *builder) at(line int, err error) error {
	if err == nil {
		return nil
	}
	return b.errorf(line, "%w", err)
}

// organism returns a name's position, and adds the name if it is new. Names with the same key are one organism.
func (b *builder) organism(name string, key func(string) string) (int, error) {
	if id, seen := b.bySpelling[name]; seen {
		return id, nil
	}
	if len(name) > longestName {
		return 0, fmt.Errorf("%s is too long for a name", quote(name))
	}
	shown := importer.Key(name)
	if shown == "" {
		return 0, errMissingName
	}
	identity := key(name)
	id, known := b.byKey[identity]
	if !known {
		id = len(b.web.Names)
		if err := limit.Entities.Check(id + 1); err != nil {
			return 0, err
		}
		b.byKey[identity] = id
		b.web.Names = append(b.web.Names, strings.Clone(shown))
	}
	if shown != b.web.Names[id] {
		b.remark("Read as one organism", quote(shown)+" with "+quote(b.web.Names[id]))
	}
	if len(b.bySpelling) < 2*limit.Entities.Max {
		b.bySpelling[strings.Clone(name)] = id
	}
	return id, nil
}

// organisms returns the positions of typed names, without repeats.
func (b *builder) organisms(names []string) ([]int, error) {
	b.listed += max(len(names)-1, 0)
	if err := checkSize("the number of names in lists", b.listed, mentionsPerLink); err != nil {
		return nil, err
	}
	ids := make([]int, 0, len(names))
	for _, name := range names {
		id, err := b.organism(name, typedKey)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// linkAll makes every eater eat every food.
func (b *builder) linkAll(foods, eaters []int) error {
	if err := limit.Links.Check(len(foods) * len(eaters)); err != nil {
		return err
	}
	for _, eater := range eaters {
		for _, food := range foods {
			if err := b.link(Link{Food: food, Eater: eater}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *builder) link(link Link) error {
	b.mentions++
	if err := checkSize("the number of repeated links", b.mentions, mentionsPerLink); err != nil {
		return err
	}
	if b.linked[link] {
		return nil
	}
	if err := limit.Links.Check(len(b.web.Links) + 1); err != nil {
		return err
	}
	b.nameBytes += len(b.web.Names[link.Food]) + len(b.web.Names[link.Eater])
	if err := checkSize("the length of the linked names", b.nameBytes, nameBytesPerLink); err != nil {
		return err
	}
	b.linked[link] = true
	b.web.Links = append(b.web.Links, link)
	return nil
}

func (b *builder) note(sentence string) {
	b.web.Notes = append(b.web.Notes, sentence)
}

// remark adds a case to the note on a topic.
func (b *builder) remark(topic, example string) {
	const mostCases = 5
	i := slices.IndexFunc(b.remarks, func(r *remark) bool { return r.topic == topic })
	if i < 0 {
		i = len(b.remarks)
		b.remarks = append(b.remarks, &remark{topic: topic})
	}
	r := b.remarks[i]
	switch {
	case slices.Contains(r.cases, example):
	case len(r.cases) < mostCases:
		r.cases = append(r.cases, example)
	default:
		r.more = true
	}
}

func (b *builder) finish() (*Web, error) {
	if err := b.ctx.Err(); err != nil {
		return nil, err
	}
	if len(b.web.Links) == 0 && (!b.isSketch || len(b.web.Names) == 0) {
		return nil, fmt.Errorf("%s: found nothing that eats anything; %s", b.file, forms)
	}
	for _, r := range b.remarks {
		cases := strings.Join(r.cases, ", ")
		if r.more {
			cases += " and more"
		}
		b.note(r.topic + ": " + cases + ".")
	}
	return &b.web, nil
}

// quote shows a piece of the file in a message.
func quote(s string) string {
	const most = 80
	if len(s) > most {
		s = strings.ToValidUTF8(s[:most], "") + "…"
	}
	return fmt.Sprintf("%q", s)
}
