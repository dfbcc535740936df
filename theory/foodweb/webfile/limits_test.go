package webfile

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/limit"
)

func names(prefix string, count int, separator string) string {
	list := make([]string, count)
	for i := range list {
		list[i] = fmt.Sprint(prefix, i)
	}
	return strings.Join(list, separator)
}

func TestWhatIsPastALimitIsRefused(t *testing.T) {
	product := func(separator, relation string) string {
		return names("a", 2000, separator) + relation + names("b", 2000, separator)
	}
	ones := strings.Repeat(",1", 400) + "\n"
	long := strings.Repeat("x", 1900)
	for name, content := range map[string]string{
		"typed product":   product(", ", " eat "),
		"typed names":     "owl eats " + names("a", 30_000, ", "),
		"repeated links":  strings.Repeat(names("a", 300, ",")+" eat "+names("b", 300, ",")+"\n", 10),
		"repeated names":  strings.Repeat(strings.Repeat("a,", 9000)+"a -> b\n", 40),
		"long names":      names(long+"a", 100, ",") + " eat " + names(long+"b", 100, ","),
		"listed product":  "eats;eaten by\n" + product(",", ";"),
		"dense matrix":    "," + names("a", 400, ",") + "\n" + names("b", 400, ones) + ones,
		"wide row":        "food,eater\n" + strings.Repeat(",", 1<<20),
		"DOT product":     "digraph { {" + product(" ", "} -> {") + "} }",
		"DOT nesting":     "digraph " + strings.Repeat("{", 1<<20),
		"DOT chain":       "digraph { a" + strings.Repeat("->a", 200_000) + "}",
		"Mermaid product": "graph LR\n" + product(" & ", " --> "),
		"zip bomb":        withPart(t, "xl/styles.xml", strings.Repeat(" ", 20<<20)),
		"many styles":     withPart(t, "xl/styles.xml", "<styleSheet>"+strings.Repeat("<xf/>", 1<<20)+"</styleSheet>"),
		"XML nesting":     withRows(t, strings.Repeat("<a>", 1000)),
		"sparse sheet":    withRows(t, strings.Repeat(`<row><c r="XFD2" t="str"><v> </v></c></row>`, 10_000)),
	} {
		_, err := read(t.Context(), content)
		if !limit.Exceeded(err) {
			t.Errorf("%s: got %v, want a limit", name, err)
		}
	}
}

func TestAWebAtTheLimitIsRead(t *testing.T) {
	web, err := read(t.Context(), names("a", 100, ",")+" eat "+names("b", limit.Links.Max/100, ","))
	check(t, err)
	if len(web.Links) != limit.Links.Max {
		t.Errorf("got %d links", len(web.Links))
	}
}

func TestReadingStopsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, content := range []string{
		meadowLines, foodRows, sample(t, "web.dot"), sample(t, "web.mmd"), workbookOf(t, sheet{"web", foodRows}),
	} {
		_, err := read(ctx, content)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%.20q: got %v", content, err)
		}
	}
}
