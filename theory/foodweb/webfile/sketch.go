package webfile

// This file writes an uncertain web as typed lines that read back as its likeliest links, whatever its labels hold.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/runtime/importer"
)

// Sketch is a web to be written, whose labels and links may be in doubt.
type Sketch struct {
	// Saved says that it comes from a file, and not from a picture.
	Saved  bool
	Labels []SketchedLabel
	// Links have positions in Labels.
	Links []SketchedLink
	// Remarks become comments at the top.
	Remarks []string
}

// SketchedLabel is a text, with the probability that it names an organism.
type SketchedLabel struct {
	Text     string
	Organism float64
	// Illegible says that the text may be misread.
	Illegible bool
}

// SketchedLink is a link with its probability.
type SketchedLink struct {
	Link
	Probability float64
	// Seen is the highest score that an arrow gives it, or 0. It is marked as unsure if either figure is low.
	Seen float64
	// Best marks an arrow's likeliest reading, which is written however unlikely it is.
	Best bool
	// Confirmed marks a link that a person has vouched for.
	Confirmed bool
}

// One of these opens a written sketch. It tells the reader that no label below is a table's heading or a title.
const (
	sketchMark = "# Typed lines, read from a picture."
	savedMark  = "# Typed lines, saved from a web."
)

func isSketch(content string) bool {
	content = strings.TrimSpace(content)
	return strings.HasPrefix(content, sketchMark) || strings.HasPrefix(content, savedMark)
}

// A link is written as a comment from possible, as a line from likely, and with no remark from sure.
const (
	possible = 0.05
	likely   = 0.5
	sure     = 0.9
)

// Typed writes the likely links as lines, and all that is in doubt as comments.
func (s Sketch) Typed() string {
	names, renamed := s.names()
	var w sketchWriter
	mark := sketchMark
	if s.Saved {
		mark = savedMark
	}
	w.WriteString(mark + "\n")
	w.comment("Each arrow runs from the food to its eater. Correct, add or remove lines as you need.")
	for _, remark := range slices.Concat(s.Remarks, renamed) {
		w.comment(remark)
	}
	links := slices.Clone(s.Links)
	slices.SortStableFunc(links, func(a, b SketchedLink) int { return cmp.Or(a.Food-b.Food, a.Eater-b.Eater) })
	linked := map[int]bool{}
	var unlikely, illegible, others []string
	w.WriteString("\n")
	for _, link := range links {
		line := names[link.Food] + " -> " + names[link.Eater]
		if least := min(link.Probability, cmp.Or(link.Seen, 1)); least < sure && !link.Confirmed {
			line += fmt.Sprintf("    # unsure: %.0f%%", min(100*least, 99))
		}
		if link.Probability >= likely {
			linked[link.Food], linked[link.Eater] = true, true
			w.WriteString(line + "\n")
		} else if link.Probability >= possible || link.Best {
			unlikely = append(unlikely, line)
		}
	}
	for i, label := range s.Labels {
		switch {
		case linked[i]:
		case label.Organism >= sure && s.Saved:
			w.WriteString(names[i] + " eats nothing\n")
		case label.Organism >= likely:
			w.WriteString(names[i] + " eats nothing    # unsure: it has no likely link\n")
		default:
			others = append(others, names[i])
			continue
		}
		if label.Illegible {
			illegible = append(illegible, names[i])
		}
	}
	w.section("These links are less likely than not. Remove the first # from any that the picture has.", unlikely)
	w.section("These names may be misread.", illegible)
	w.section("These labels seem to name no organism.", others)
	return w.String()
}

type sketchWriter struct{ strings.Builder }

// comment passes over a text that the reader would take to say that the arrows run the other way.
func (w *sketchWriter) comment(text string) {
	if !reversedLegend().MatchString(strings.ToLower(text)) {
		w.WriteString("# " + text + "\n")
	}
}

func (w *sketchWriter) section(heading string, comments []string) {
	if len(comments) == 0 {
		return
	}
	w.WriteString("\n")
	w.comment(heading)
	for _, text := range comments {
		w.comment(text)
	}
}

// names spells each label. Those that typed lines would take for one organism get numbers, and a remark.
func (s Sketch) names() (names, remarks []string) {
	uses := map[string]int{}
	for _, label := range s.Labels {
		name := plainText(label.Text, longestName)
		names = append(names, name)
		uses[NameKey(name)]++
	}
	taken := map[string]bool{}
	for i, name := range names {
		key := NameKey(name)
		if uses[key] > 1 && !taken[key] {
			remarks = append(remarks, "Several labels read "+spellName(name)+" and are numbered. "+
				"Give them one name if they are one organism.")
		}
		taken[key] = true
		for n := 1; uses[key] > 1; n++ {
			name = fmt.Sprint(plainText(names[i], longestName/2), " ", n)
			if numbered := NameKey(name); uses[numbered] == 0 && !taken[numbered] {
				taken[numbered] = true
				break
			}
		}
		names[i] = spellName(name)
	}
	return names, remarks
}

// plainText is a label on one line, as the reader would see it, in at most so many bytes.
func plainText(label string, most int) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, norm.NFKC.String(label))
	text := strings.Join(strings.Fields(visible), " ")
	text = strings.TrimSpace(strings.ToValidUTF8(text[:min(len(text), most)], ""))
	if importer.Key(text) == "" {
		return "(blank)"
	}
	return text
}

// spellName writes a name in the plainest way that reads back as itself.
func spellName(name string) string {
	for _, spelling := range []string{name, `"` + name + `"`} {
		if readsBack(spelling, name) {
			return spelling
		}
	}
	return `"` + escapeName(name) + `"`
}

// readsBack tries a spelling at both ends of a link, and beside a verb. No role may stand bare, lest two of them make
// a legend such as "predator -> prey".
func readsBack(spelling, name string) bool {
	lower := strings.ToLower(spelling)
	if reversedLegend().MatchString(lower+" -> prey") || reversedLegend().MatchString("predator -> "+lower) {
		return false
	}
	if strings.HasPrefix(spelling, "`") || strings.HasPrefix(spelling, "~") {
		return false // it might open a fence
	}
	for _, relation := range []string{" -> ", " eats "} {
		s, err := parseStatement(bareLine(spelling + relation + spelling))
		if err != nil || len(s.lists) != 2 {
			return false
		}
		for _, list := range s.lists {
			if len(list) != 1 || list[0] != name {
				return false
			}
		}
	}
	return true
}
