package write

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// longestList is how many items a sentence names.
const longestList = 12

// datum words a denotation.
func (s *speaker) datum(d value.Datum) *phrase {
	switch d.Sort {
	case value.SortEntity:
		p := s.name(d.Text)
		id := strings.TrimSuffix(d.ID, " "+d.Text) // an id that ends in the name need not say it again
		p.text = join(p.text, when(d.Namesake, "#"+id), orRivals(d.Rivals))
		return p
	case value.SortNumber:
		return &phrase{text: s.figures(rounded(d.Number))}
	case value.SortSymbol:
		return &phrase{text: s.symbol(d.Text)}
	case value.SortRecord:
		return &phrase{text: s.record(d)}
	case value.SortList, value.SortSet:
		if isChain(d) {
			return &phrase{text: chain(d.Items)}
		}
		return s.listed(d.Items, "and")
	case value.SortNull:
		return &phrase{text: "unknown"}
	}
	return &phrase{text: d.String()}
}

// orRivals keeps a name from claiming a class. An answer's probability is that of the entity, whatever it is.
func orRivals(rivals []string) string {
	switch len(rivals) {
	case 0:
		return ""
	case 1:
		return "(or " + rivals[0] + ")"
	}
	return "(or something like it)"
}

// rounded keeps a number's whole part, and six figures in all.
func rounded(n float64) float64 {
	if math.Abs(n) >= 1e5 {
		return math.Round(n*10) / 10
	}
	short, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 6, 64), 64) // it was just written as a number
	return short
}

func isChain(d value.Datum) bool {
	isOther := func(item value.Datum) bool { return item.Sort != value.SortEntity }
	return d.Sort == value.SortList && len(d.Items) > 1 && !slices.ContainsFunc(d.Items, isOther)
}

func chain(entities []value.Datum) string {
	names := make([]string, len(entities))
	for i, entity := range entities {
		names[i] = entity.String()
	}
	return strings.Join(names, " → ")
}

func (s *speaker) listed(items []value.Datum, conjunction string) *phrase {
	switch len(items) {
	case 0:
		return &phrase{text: "none"}
	case 1:
		return s.datum(items[0])
	}
	shown := len(items)
	if shown > longestList {
		shown = longestList - 2
	}
	words := make([]string, shown)
	for i := range words {
		words[i] = s.datum(items[i]).text
	}
	separator := either(items[0].IsCollection(), "; ", ", ")
	if shown < len(items) {
		more := join(conjunction, strconv.Itoa(len(items)-shown), "more")
		return &phrase{text: strings.Join(append(words, more), separator), plural: true}
	}
	if items[0].IsCollection() {
		return &phrase{text: strings.Join(words, separator), plural: true}
	}
	return &phrase{text: series(words, conjunction), plural: true}
}

// named returns the lexeme of a symbol in a denotation, if it has this shape.
func (s *speaker) named(symbol string, shape vm.Shape) *vm.Lexeme {
	for _, c := range s.signature.Consts {
		if c.Name == symbol || isEnumValue(c) && c.Type.Values[c.Ordinal] == symbol {
			if word := s.lexeme(c, ""); word.Shape == shape {
				return word
			}
		}
	}
	return nil
}

// symbol words an enum value or a function.
func (s *speaker) symbol(name string) string {
	if word := s.named(name, vm.ShapeValue); word != nil && len(word.Adjective)+len(word.Noun) > 0 {
		return slices.Concat(word.Adjective, word.Noun)[0]
	}
	if s.named(name, vm.ShapeTest) != nil {
		return s.role(value.Datum{Text: name}, false)
	}
	return spaced(name)
}

// role words a test in a denotation, as what follows "is".
func (s *speaker) role(test value.Datum, plural bool) string {
	p := s.test(s.named(test.Text, vm.ShapeTest))
	switch {
	case p == nil:
		return spaced(test.String())
	case p.verb != "be":
		return join(either(plural, "things", "something"), s.relative(p, plural))
	}
	return p.rest(plural)
}

func (s *speaker) changeNamed(name string) *predicate {
	if word := s.named(name, vm.ShapeChange); word != nil {
		return s.changing(word)
	}
	return nil
}

// record words an event, a link or an entity with its role as a statement, and lists the fields of any other record.
func (s *speaker) record(d value.Datum) string {
	who := slices.IndexFunc(d.Items, func(item value.Datum) bool { return item.Sort == value.SortEntity })
	if len(d.Items) != 2 || who < 0 {
		return d.String()
	}
	subject, other := s.datum(d.Items[who]), d.Items[1-who]
	var p *predicate
	switch {
	case other.Sort == value.SortEntity, other.Sort == value.SortSet:
		if word := s.linkWith(d.Fields); word != nil {
			p = &predicate{frame: s.activeFrame(side{verbs: word.Verb}).then(s.datum(other).text)}
		}
	case other.Sort == value.SortSymbol && s.named(other.Text, vm.ShapeTest) != nil:
		p = s.test(s.named(other.Text, vm.ShapeTest))
	case other.Sort == value.SortSymbol:
		p = s.changeNamed(other.Text)
	}
	if p == nil {
		return d.String()
	}
	return s.statement(&clause{subject: subject, predicate: p})
}

// linkWith finds the words of a record by its fields, since a denotation does not name its type.
func (s *speaker) linkWith(fields []string) (word *vm.Lexeme) {
	isNamed := func(f logic.Field, name string) bool { return f.Name == name }
	isIt := func(t *logic.Type) bool {
		if t.Kind == logic.KindRecord && slices.EqualFunc(t.Fields, fields, isNamed) {
			word = s.words[wordKey{name: t.Name}]
		}
		return word != nil && len(word.Verb) > 0
	}
	if slices.ContainsFunc(s.signature.Consts, func(c *logic.Const) bool { return c.Type.Has(isIt) }) {
		return word
	}
	return nil
}

// reason words what follows "because".
func (s *speaker) reason(d value.Datum) string {
	switch first := d.Elements()[0]; {
	case first.Sort == value.SortBool:
		return "that is what is given"
	case first.Sort == value.SortString:
		return s.datum(d).text
	case isChain(d):
		return "of the chain " + chain(d.Items)
	case first.Sort == value.SortRecord && s.record(first) != first.String():
		return s.listed(gathered(d.Elements()), "and").text
	}
	return "of " + s.datum(d).text
}

// gathered makes one link of those that all start from the same entity: "the owl eats the mouse and the vole".
func gathered(links []value.Datum) []value.Datum {
	ends := value.Datum{Sort: value.SortSet}
	for _, l := range links {
		isLink := l.Items[0].Sort == value.SortEntity && l.Items[1].Sort == value.SortEntity
		if !isLink || l.Items[0].String() != links[0].Items[0].String() {
			return links
		}
		ends.Items = append(ends.Items, l.Items[1])
	}
	whole := links[0]
	whole.Items = []value.Datum{whole.Items[0], ends}
	return []value.Datum{whole}
}
