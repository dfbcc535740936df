package emit

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/diag"
)

// These are short ways to write common pieces of Go with jennifer.

// rt names something in the runtime, given as package.Name.
func rt(name string) *jen.Statement {
	pkg, member, _ := strings.Cut(name, ".")
	return jen.Qual(runtimePath+pkg, member)
}

// dotted is a chain of selectors, such as m.env.Entities.
func dotted(first string, rest ...string) *jen.Statement {
	chain := jen.Id(first)
	for _, name := range rest {
		chain.Dot(name)
	}
	return chain
}

// m calls a method of the executor, or of the machine that it embeds.
func m(name string, args ...jen.Code) *jen.Statement { return dotted("m", name).Call(args...) }

// method begins the declaration of one of the executor's methods.
func method(name string) *jen.Statement {
	return jen.Func().Params(jen.Id("m").Op("*").Id("executor")).Id(name)
}

func word() *jen.Statement { return jen.Id("word") }

func pointer(to jen.Code) *jen.Statement { return jen.Op("*").Add(to) }

// declare adds a declaration under its doc comment.
func declare(file *jen.File, declaration jen.Code, format string, args ...any) {
	file.Line().Add(comment(format, args...))
	file.Add(declaration)
}

// comment keeps a user's text on the one line, with nothing in it that Go or a terminal would act on.
func comment(format string, args ...any) *jen.Statement {
	var text strings.Builder
	for _, r := range fmt.Sprintf(format, args...) {
		if strconv.IsPrint(r) {
			text.WriteRune(r)
		} else {
			text.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return jen.Comment("// " + text.String())
}

// quotedWidth is how much of a theory's line a comment shows.
const quotedWidth = 90

// sourceComment gives the theory's line from a place on.
func sourceComment(at diag.Pos) *jen.Statement {
	text := strings.TrimSpace(at.Rest())
	if strings.Count(text, "}") > strings.Count(text, "{") {
		// The rest closes a YAML mapping, and perhaps the quotes around the code.
		text = strings.TrimRight(text, "} ")
	}
	if strings.Count(text, `"`)%2 == 1 {
		text = strings.TrimSuffix(text, `"`)
	}
	letters := []rune(text)
	if len(letters) > quotedWidth {
		text = string(letters[:quotedWidth]) + "..."
	}
	return comment("%s: %s", line(at), text)
}

// line is a place without its column.
func line(at diag.Pos) string { return fmt.Sprintf("%s:%d", at.File.Name, at.Line) }

func each[T any](items []T, convert func(T) *jen.Statement) []jen.Code {
	codes := make([]jen.Code, len(items))
	for i, item := range items {
		codes[i] = convert(item)
	}
	return codes
}

func lit[T string | int | float64](v T) *jen.Statement { return jen.Lit(v) }

func ids(names []string) []jen.Code { return each(names, jen.Id) }

// item is element i of a slice.
func item(slice *jen.Statement, i int) *jen.Statement { return slice.Clone().Index(jen.Lit(i)) }

// enumerate declares constants that count up from first.
func enumerate(file *jen.File, doc string, first jen.Code, names []string) {
	if len(names) == 0 {
		return
	}
	definitions := ids(names)
	definitions[0] = jen.Id(names[0]).Op("=").Add(first)
	declare(file, jen.Const().Defs(definitions...), "%s", doc)
}

// lines is a composite literal's braces, with an item on each line.
func lines(items ...jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, items...)
}

// key is a field of a composite literal.
func key(name string, v jen.Code) jen.Code { return jen.Id(name).Op(":").Add(v) }

// keyIf is key, or nothing unless present.
func keyIf(present bool, name string, v jen.Code) jen.Code {
	if !present {
		return jen.Null()
	}
	return key(name, v)
}

// These are keys that are left out when they have their zero value.

func textKey(name, s string) jen.Code        { return keyIf(s != "", name, jen.Lit(s)) }
func intKey(name string, n int) jen.Code     { return keyIf(n != 0, name, jen.Lit(n)) }
func flagKey(name string, set bool) jen.Code { return keyIf(set, name, jen.True()) }

func textsKey(name string, texts []string) jen.Code {
	return keyIf(len(texts) > 0, name, jen.Index().String().Add(textList(texts)))
}

func listKey(name, elem string, items []jen.Code) jen.Code {
	return keyIf(len(items) > 0, name, jen.Index().Add(rt(elem), lines(items...)))
}

// textList is the braces of a list of strings, on one line if that is short.
func textList(texts []string) *jen.Statement {
	if len(strings.Join(texts, `", "`)) > quotedWidth {
		return lines(each(texts, lit)...)
	}
	return jen.Values(each(texts, lit)...)
}

// sorted is the braces of a map, in the order of its keys.
func sorted[V any](entries map[string]V, convert func(V) *jen.Statement) *jen.Statement {
	var items []jen.Code
	for _, k := range slices.Sorted(maps.Keys(entries)) {
		items = append(items, jen.Lit(k).Op(":").Add(convert(entries[k])))
	}
	return lines(items...)
}

// verbatim writes text as a raw string, where Go has one for it.
func verbatim(text string) *jen.Statement {
	needsEscape := func(r rune) bool { return r == '`' || r == '\ufeff' || r < ' ' && r != '\n' && r != '\t' }
	if strings.ContainsFunc(text, needsEscape) {
		return jen.Lit(text)
	}
	return jen.Id("`" + text + "`")
}
