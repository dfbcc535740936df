package foodweb

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/files"
	"github.com/p3-lang/p3/runtime/text"
	"github.com/p3-lang/p3/runtime/world"
)

// typedWeb builds an environment in which all is known.
type typedWeb struct {
	generated.Environment
	names map[string]string
	links map[generated.EatsLabel]bool
}

// ReadWeb reads who eats whom as a person types it, in sentences or chains of arrows, or as a spreadsheet saves it.
func ReadWeb(file, content string) (*world.Env, error) {
	content = norm.NFKC.String(content) // pasted text has no-break spaces, which \s does not match
	w := &typedWeb{generated.Environment{ID: file}, map[string]string{}, map[generated.EatsLabel]bool{}}
	w.Known = generated.Labels{Organism: []generated.OrganismLabel{}, Eats: []generated.EatsLabel{}}
	read := w.readSentences
	for _, separator := range "\t;,|" {
		if rows, _ := table(file, content, separator); slices.ContainsFunc(rows, func(r row) bool { return r.header() != nil }) {
			read = func(file, content string) error { return w.readTable(file, content, separator) }
			break
		}
	}
	if err := read(file, content); err != nil {
		return nil, err
	}
	if len(w.links) == 0 {
		return nil, fmt.Errorf("%s: found nothing that eats anything; %s", file, forms)
	}
	return w.Build()
}

const forms = `write "hawk eats mouse, snake", "mouse is eaten by hawk" or "grass -> mouse -> hawk", or give a table a header such as "eater,food"`

var (
	listSeparator = regexp.MustCompile(`(?i)[,;\t]|\s(and|&)\s`)
	article       = regexp.MustCompile(`(?i)^(the|an?)\s+`)
	bullet        = regexp.MustCompile(`^([-*•]|\d+[.)])\s+`)
	comment       = regexp.MustCompile(`\s#.*`)
	arrow         = regexp.MustCompile(`-+>|=+>|→`)
	eatenBy       = regexp.MustCompile(`(?i)[\s,;"]((is|are|gets?)\s+)?(eaten|consumed|hunted)\s+by[\s,;:"]`)
	eats          = regexp.MustCompile(`(?i)[\s,;"](eats?|consumes?|hunts?|(feeds?|preys?)\s+(on|upon)|gets?\s+energy\s+from)[\s,;:"]`)
	questionWord  = regexp.MustCompile(`(?i)\b(who|what)\s+eats\b`)
	negation      = regexp.MustCompile(`(?i)\b(not|never|don['’]t|doesn['’]t)\b`)
)

// organisms reads a list of names. Names that differ only in case or number are one organism.
func (w *typedWeb) organisms(list string) (ids []string) {
	for _, name := range listSeparator.Split(list, -1) {
		name = article.ReplaceAllString(strings.Join(strings.Fields(strings.Trim(name, " \u00a0.\"“”")), " "), "")
		key := strings.Join(text.Singulars(text.Tokens(name)), " ")
		if key == "" || key == "nothing" || key == "none" {
			continue
		}
		if w.names[key] == "" {
			w.names[key] = text.Key(name)
			w.Entities = append(w.Entities, generated.Entity{Name: w.names[key], Score: 1, Linked: 1})
			w.Known.Organism = append(w.Known.Organism, generated.OrganismLabel{X: w.names[key]})
		}
		ids = append(ids, w.names[key])
	}
	return ids
}

func (w *typedWeb) link(eaters, foods []string) {
	for _, eater := range eaters {
		for _, food := range foods {
			if link := (generated.EatsLabel{X: eater, Y: food}); !w.links[link] {
				w.links[link], w.Known.Eats = true, append(w.Known.Eats, link)
				w.Pairs = append(w.Pairs, generated.Pair{From: eater, To: food, Link: 1, Path: 1, Share: 1, Best: true, Expected: 1})
			}
		}
	}
}

func (w *typedWeb) readSentences(file, content string) error {
	var titles []files.Line
	err := files.EachLine(file, strings.NewReader(content), func(line files.Line) error {
		written := bullet.ReplaceAllString(comment.ReplaceAllString(line.Text, ""), "")
		chain, passive, active := arrow.Split(written, -1), eatenBy.Split(written, -1), eats.Split(written, -1)
		switch relations := len(passive) + len(active) - 2 + min(len(chain)-1, 1); {
		case len(text.Tokens(written)) == 0:
		case len(w.names) == 0 && (relations == 0 || questionWord.MatchString(written)):
			titles = append(titles, line)
		case relations != 1 || negation.MatchString(written):
			return line.Errorf("cannot tell who eats whom in %q; %s", written, forms)
		case len(passive) == 2:
			return w.readChain(line, passive, false)
		case len(active) == 2:
			return w.readChain(line, active, true)
		default:
			return w.readChain(line, chain, false)
		}
		return nil
	})
	for _, title := range titles {
		// A line at the top that names two of the organisms is a faulty row, and no title.
		words := " " + strings.Join(text.Singulars(text.Tokens(title.Text)), " ") + " "
		named := slices.DeleteFunc(slices.Collect(maps.Keys(w.names)), func(key string) bool { return !strings.Contains(words, " "+key+" ") })
		if err == nil && (len(named) > 1 || len(w.names) == 0) {
			return title.Errorf("cannot tell who eats whom in %q; %s", title.Text, forms)
		}
	}
	return err
}

// readChain links each part to the next, which eats it unless eaterFirst.
func (w *typedWeb) readChain(line files.Line, parts []string, eaterFirst bool) error {
	if slices.ContainsFunc(parts, func(part string) bool { return len(text.Tokens(part)) == 0 }) {
		return line.Errorf("a name is missing in %q", line.Text)
	}
	for i := 1; i < len(parts); i++ {
		if first, second := w.organisms(parts[i-1]), w.organisms(parts[i]); eaterFirst {
			w.link(first, second)
		} else {
			w.link(second, first)
		}
	}
	return nil
}

type row struct {
	files.Line
	cells []string
}

func table(file, content string, separator rune) (rows []row, err error) {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma, reader.Comment, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, '#', -1, true, separator != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		number, _ := reader.FieldPos(0)
		rows = append(rows, row{files.Line{File: file, Number: number}, cells})
	}
}

// A column holds eaters, foods, or the organism that the other columns are about.
var (
	eaterHeading   = regexp.MustCompile(`^(eater|predator|consumer|to|target|destination|(is )?eaten by|who eat it)( \d+)?$`)
	foodHeading    = regexp.MustCompile(`^(food|prey|eaten|from|source|origin|eat|diet|feed on|food source|what it eat|whom)( \d+)?$`)
	subjectHeading = regexp.MustCompile(`^(organism|animal|species|name|who)$`)
)

type columns struct{ eaters, foods, subjects []int }

// header returns the columns that a row names, or nil if it is no header.
func (r row) header() *columns {
	var c columns
	for i, cell := range r.cells {
		switch heading := strings.Join(text.Singulars(text.Tokens(cell)), " "); {
		case eaterHeading.MatchString(heading):
			c.eaters = append(c.eaters, i)
		case foodHeading.MatchString(heading):
			c.foods = append(c.foods, i)
		case subjectHeading.MatchString(heading):
			c.subjects = append(c.subjects, i)
		}
	}
	if min(len(c.eaters), 1)+min(len(c.foods), 1)+min(len(c.subjects), 1) < 2 {
		return nil
	}
	return &c
}

func (w *typedWeb) readTable(file, content string, separator rune) error {
	rows, err := table(file, content, separator)
	first := slices.IndexFunc(rows, func(r row) bool { return r.header() != nil })
	c, width := rows[first].header(), len(rows[first].cells)
	for _, r := range rows[first+1:] {
		if r.header() != nil || len(text.Tokens(strings.Join(r.cells, " "))) == 0 {
			continue
		}
		if len(r.cells) > width && len(text.Tokens(strings.Join(r.cells[width:], " "))) > 0 {
			return r.Errorf("this row has more cells than the header; put several names in one cell in quotes")
		}
		cells := func(columns []int) (all string) {
			for _, i := range columns {
				if i < len(r.cells) {
					all += "," + r.cells[i]
				}
			}
			return all
		}
		subjects, eaters, foods := w.organisms(cells(c.subjects)), w.organisms(cells(c.eaters)), w.organisms(cells(c.foods))
		switch {
		case len(subjects) > 0:
			w.link(subjects, foods)
			w.link(eaters, subjects)
		case c.subjects != nil || len(eaters) == 0 || len(foods) == 0 && len(r.cells) < width:
			return r.Errorf("a name is missing in this row")
		default:
			w.link(eaters, foods)
		}
	}
	return err
}
