package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/p3-lang/p3/runtime/internal/drawing"
	"github.com/p3-lang/p3/runtime/model"
)

// The page is built from nodes, which escape all text. html/template would do
// the same, but its reflection adds half again to every binary.

// Mark begins every report, so that a later one may replace it.
const Mark = `<!doctype html><html lang="en" data-written-by="p3">`

var (
	//go:embed report.css
	style string
	//go:embed report.js
	script string
)

// policy keeps the page off the network.
const policy = "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:"

func page(run Run, c *content) g.Node {
	title := g.Text(run.Theory.Name + ": " + run.Title)
	head := h.Head(
		h.Meta(h.Charset("utf-8")),
		h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
		h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content(policy)),
		h.TitleEl(title),
		h.StyleEl(g.Raw(drawing.Style+style)),
	)
	errors := slices.DeleteFunc(slices.Clone(c.Entries), func(e entry) bool { return e.Correct })
	causes := byCause(errors)
	main := h.Main(
		h.H1(title),
		provenance(run),
		headlineFigures(run.Evaluation, errors),
		g.Iff(run.Comparison != nil, func() g.Node { return comparisonFigures(run.Comparison) }),
		plots(run),
		h.H2(g.Text("Errors by cause")),
		causeTable(causes),
		g.If(len(c.Entries) > 0, questions(causes, run.Comparison, c)),
	)
	scripts := g.Group{
		h.Script(h.Type("application/json"), h.ID("content"), g.Raw(string(c.encoded))),
		h.Script(h.Type("importmap"), g.Raw(drawing.ImportMap())),
		h.Script(h.Type("module"), g.Raw(script)),
	}
	body := h.Body(main, g.If(len(c.Entries) > 0, scripts))
	return h.Doctype(h.HTML(h.Lang("en"), h.Data("written-by", "p3"), head, body))
}

// byCause groups the errors, with the commonest cause first.
func byCause(errors []entry) [][]entry {
	groups := groupBy(errors, func(e entry) string { return e.Cause })
	slices.SortFunc(groups, func(a, b []entry) int {
		return cmp.Or(len(b)-len(a), cmp.Compare(a[0].Cause, b[0].Cause))
	})
	return groups
}

// groupBy puts together the items that have one key. Groups are in the order of their first items.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, item := range items {
		place, seen := places[key(item)]
		if !seen {
			place = len(groups)
			places[key(item)] = place
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}

// causesIn takes an entry's Cause apart.
func causesIn(joined string) (causes []model.Cause) {
	for cause := range strings.SplitSeq(joined, causeSeparator) {
		if cause != "" {
			causes = append(causes, model.Cause(cause))
		}
	}
	return causes
}

// causeTable has each error in one row, so that the rows add up.
func causeTable(groups [][]entry) g.Node {
	if len(groups) == 0 {
		return h.P(g.Text("There are none."))
	}
	column := func(name string) g.Node { return h.Th(g.Attr("scope", "col"), g.Text(name)) }
	return h.Div(h.Class("card"), h.Table(h.ID("causes"),
		h.THead(h.Tr(column("Cause"), column("All"), column("Confident"), column("Declined"))),
		h.TBody(g.Map(groups, causeRow)),
	))
}

func causeRow(group []entry) g.Node {
	cause := group[0].Cause
	meaning := "Each of these is at fault."
	if causes := causesIn(cause); len(causes) == 1 {
		meaning = meanings[causes[0]]
	}
	counts := map[Kind]int{}
	for _, e := range group {
		counts[e.Reply.Kind]++
	}
	count := func(n int) g.Node { return h.Td(g.Text(fmt.Sprint(n))) }
	return h.Tr(
		h.Th(g.Attr("scope", "row"), h.Button(h.Value(cause), g.Text(cause)), h.Small(g.Text(meaning))),
		count(len(group)), count(counts[confident]), count(counts[declined]),
	)
}

// questions has the controls of the list, which the script fills.
func questions(groups [][]entry, comparison *Comparison, c *content) g.Node {
	option := func(value, text string) g.Node { return h.Option(h.Value(value), g.Text(text)) }
	menu := func(id, name string, options ...g.Node) g.Node {
		return h.Div(h.Label(h.For(id), g.Text(name)), h.Select(h.ID(id), g.Group(options)))
	}
	causes := g.Map(groups, func(group []entry) g.Node {
		return option(group[0].Cause, fmt.Sprintf("%s (%d)", group[0].Cause, len(group)))
	})
	return h.Section(
		h.H2(h.ID("questions"), h.TabIndex("-1"), g.Text("Questions")),
		h.NoScript(h.P(g.Text("The list of questions needs JavaScript."))),
		h.Form(h.ID("filters"), h.Role("search"), h.AutoComplete("off"),
			h.Div(h.Label(h.For("search"), g.Text("Text")), h.Input(h.ID("search"), h.Type("search"))),
			g.If(comparison != nil, menu("change", "Show",
				option("wrong", "all errors"), option("changed", "fixed or broke"),
				option("fixed", "fixed"), option("broke", "broke"), option("still wrong", "still wrong"))),
			menu("cause", "Cause", option("", "any"), causes),
			menu("kind", "Answer",
				option("", "any"), g.Map(kinds, func(k Kind) g.Node { return option(string(k), string(k)) })),
			menu("order", "Sort by", option("confidence", "confidence"), option("cause", "cause"), option("id", "id")),
		),
		h.P(h.ID("count"), h.Role("status")),
		g.If(c.withoutWorkings+c.withoutDrawing > 0, h.P(h.ID("cap"), g.Textf(
			"To keep this file small, %d of the less confident have no details, and %d no drawing.",
			c.withoutWorkings, c.withoutDrawing))),
		h.Div(h.ID("list")),
		h.Button(h.ID("more"), g.Attr("hidden"), g.Text("Show more")),
	)
}
