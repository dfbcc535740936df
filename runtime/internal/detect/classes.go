package detect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/world"
)

// className spells a class as a noun: dining_table is "dining table".
func className(written string) string {
	written = strings.TrimRight(written, ".\x00")
	return strings.Join(strings.Fields(strings.ReplaceAll(written, "_", " ")), " ")
}

// classKey is equal for the spellings of one class.
func classKey(written string) string {
	if digits := wholeNumber(written); digits != "" {
		return digits
	}
	return text.Key(className(written))
}

// isBackground reports whether a class stands for no object at all.
func isBackground(class string) bool {
	return slices.Contains([]string{"background", "no object", "n/a", world.NoClass}, classKey(class))
}

// spell gives each class one spelling: the first that it meets. A new class joins the vocabulary.
func (s *Source) spell(written string) string {
	if name, known := s.spellings[written]; known {
		return name
	}
	key := classKey(written)
	if _, known := s.spellings[key]; !known {
		s.spellings[key] = world.NoClass
		if !isBackground(written) {
			s.spellings[key] = className(written)
			s.Vocabulary = append(s.Vocabulary, className(written))
		}
	}
	s.spellings[written] = s.spellings[key]
	return s.spellings[key]
}

// nameClasses puts names in place of the classes' numbers, and completes each object's top class and scores.
func (s *Source) nameClasses() error {
	numbers, needsNames := s.classNumbers()
	if err := s.findNames(needsNames); err != nil {
		return err
	}
	s.spellings = map[string]string{}
	if s.names != nil {
		if err := s.numberNames(numbers); err != nil {
			return err
		}
		for _, name := range s.names.list {
			s.spell(name)
		}
	}
	for o := range s.objects {
		if err := s.name(o); err != nil {
			return o.place("%w", err)
		}
	}
	if n := s.drop(func(o *object) bool { return o.class == world.NoClass }); n > 0 {
		s.notef("left out %s of the class background", count(n, "object"))
	}
	return nil
}

// classNumbers lists the classes that are written as numbers, and says whether any class is without a name.
func (s *Source) classNumbers() (numbers []int, needsNames bool) {
	note := func(class string) {
		if n, err := strconv.Atoi(wholeNumber(class)); err == nil {
			numbers = append(numbers, n)
		}
		needsNames = needsNames || len(numbers) > 0 || strings.HasPrefix(class, byPlace)
	}
	for o := range s.objects {
		note(o.class)
		for _, c := range o.classes {
			note(c.class)
		}
	}
	return numbers, needsNames
}

func (s *Source) name(o *object) (err error) {
	seen := map[string]bool{}
	for i, c := range o.classes {
		class, err := s.lookUp(c.class, len(o.classes))
		if err != nil {
			return err
		}
		if seen[class] && class != world.NoClass {
			return fmt.Errorf("the class %.100q has two scores", class)
		}
		seen[class] = true
		o.classes[i].class = class
	}
	scored := len(o.classes) > 0
	actual := slices.DeleteFunc(slices.Clone(o.classes), func(c classScore) bool { return c.class == world.NoClass })
	switch {
	case o.class != "":
		if o.class, err = s.lookUp(o.class, 0); err != nil {
			return err
		}
	case len(actual) > 0:
		o.class = topClass(actual).class
	case scored:
		o.class = world.NoClass
	}
	if o.class != "" && !seen[o.class] {
		o.classes = append(o.classes, classScore{o.class, o.score})
	}
	return nil
}

// lookUp names a class. listed is the length of the list of scores that it is from.
func (s *Source) lookUp(class string, listed int) (string, error) {
	place, isPlace := strings.CutPrefix(class, byPlace)
	id := wholeNumber(place)
	n := s.names
	switch {
	case n == nil && id != "":
		return "", fmt.Errorf("the classes are numbers, and nothing names them; " +
			"give --names a file of COCO annotations or categories, a data.yaml, or a text with a name on each line")
	case isPlace && listed != len(n.list):
		return "", fmt.Errorf("there are %d scores, but %s names %d classes", listed, n.file, len(n.list))
	case isPlace:
		i, err := strconv.Atoi(id)
		return s.spell(n.list[i]), err
	case n != nil && n.byID[classKey(class)] != "":
		return s.spell(n.byID[classKey(class)]), nil
	case id != "":
		return "", fmt.Errorf("the class %s is not among the %d that %s names", id, len(n.list), n.file)
	}
	return s.spell(class), nil
}
