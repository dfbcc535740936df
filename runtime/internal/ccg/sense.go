package ccg

import (
	"errors"
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
)

// Sense is a category with a form.
type Sense struct {
	Category *Category
	// Form is nil for a sense of the grammar, which has lateForm instead.
	Form     *logic.Term
	lateForm func() (*logic.Term, error)
	// Text is the sense as a lexicon has it.
	Text string

	// What features call the whole sense, its form alone, and the two factors of its form.
	name, predicate     *weights.Name
	template, constants *weights.Name
	slots               []slot // in the order that arguments are taken
}

// slot is an argument that a sense waits for.
type slot struct {
	// The groups of features for what fills it, and for how far away that is.
	dependency, distance *weights.Name
	// passesHead is set if the argument's head becomes the result's.
	passesHead bool
	demand     demand
}

// demand is what a slot asks of its argument's head word. Markup names it, as in N{plural}.
type demand uint8

const (
	anything demand = iota
	singular
	plural
	// near asks for a head that is close by, and owner for one with an apostrophe too.
	near
	owner
	// hyphened asks for a head that a hyphen joins to the next word.
	hyphened
)

var demands = map[string]demand{
	"singular": singular, "plural": plural, "near": near, "owner": owner, "hyphened": hyphened,
}

// senseKey identifies a sense by its written category and the hash of its form.
type senseKey struct {
	category string
	form     uint64
}

// sense returns the sense with this category and form, if the form has the category's type.
func (l *Lexicon) sense(category string, form *logic.Term) (*Sense, error) {
	key := senseKey{category: category, form: form.Hash}
	if known, ok := l.sensesByForm[key]; ok {
		return known, nil
	}
	s, err := l.uncheckedSense(category, form)
	if err != nil {
		return nil, err
	}
	if err := l.checkType(form, s.Category); err != nil {
		return nil, err
	}
	l.sensesByForm[key] = s
	return s, nil
}

// mentionSense returns a sense whose form is a function of an entity's name. It is checked, and its
// features are named, with one stand-in for all names.
func (l *Lexicon) mentionSense(category, source string) (*Sense, error) {
	form, err := l.signature.Parse(source)
	if err != nil {
		return nil, err
	}
	named := logic.Apply(form, logic.Text("NAME"))
	if named == nil {
		return nil, errors.New("a mention's form must be a function of the entity's name")
	}
	checked, err := l.sense(category, named)
	if err != nil {
		return nil, err
	}
	sense := *checked
	sense.Form = form
	return &sense, nil
}

// uncheckedSense makes a sense, with the features that it shares with others of the same constants or template.
func (l *Lexicon) uncheckedSense(category string, form *logic.Term) (*Sense, error) {
	printed := form.String()
	s, err := l.newSense(category, printed)
	if err != nil {
		return nil, err
	}
	factors := Factor(form)
	s.Form = form
	s.template = weights.NewName(strings.TrimSuffix(s.Text, printed) + factors.Template.String())
	s.constants = weights.NewName(factors.Constants())
	return s, nil
}

// form returns the sense's form. It is nil if the grammar has one that cannot be read, which a test rules out.
func (s *Sense) form() *logic.Term {
	if s.lateForm == nil {
		return s.Form
	}
	form, _ := s.lateForm()
	return form
}

// newSense reads a category, and names the features of a sense whose form prints so.
func (l *Lexicon) newSense(category, printed string) (*Sense, error) {
	m, err := l.categories.parse(category)
	if err != nil {
		return nil, err
	}
	hasMarkup := strings.Contains(category, "{")
	written := m.text
	if hasMarkup {
		written = compact(category)
	}
	spelling := written + " : " + printed
	s := &Sense{
		Category:  m.Category,
		Text:      spelling,
		name:      weights.NewName(spelling),
		predicate: weights.NewName(printed),
	}
	for ; m.Slash != 0; m = m.result {
		argument := fmt.Sprintf("argument %d of %s", len(s.slots)+1, s.Text)
		s.slots = append(s.slots, slot{
			dependency: weights.NewName(argument),
			distance:   weights.NewName("distance to " + argument),
			passesHead: m.passesHead(hasMarkup),
			demand:     demands[m.arg.variable],
		})
	}
	return s, nil
}

func (l *Lexicon) checkType(form *logic.Term, c *Category) error {
	if _, err := logic.Fragment(form, typeOf(c, l.language.Categories)); err != nil {
		return fmt.Errorf("the form does not fit the category %s: %w", c, err)
	}
	return nil
}
