package gen_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/syntax"
	"go.yaml.in/yaml/v3"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/theory/testbed"
)

var (
	// awkwardNames mean something to Go, to go vet, to generated code, to YAML or to the language.
	awkwardNames = strings.Fields(`
		type func var range select go map chan default struct interface package nil iota error any len append
		init main _ __ _1 x_ X Theory theory Hooks hooks Environment Entity Pair Values Facts Labels Box Build
		schema word m t v w state saved instance args step machine value Value value_ logic world weights math testing
		test TestExamples ID Name from to id name aliases known result item index other_x list set min max int float
		string bool box pair values words sum String format scan seek read_byte write_byte read_rune marshal_JSON
		unwrap is as load class def with import null yes on T größe 名前 ǅ ß İ state_f type_kind predicate_p`)
	someTypes = strings.Fields(`
		bool int float string id entity box vector T list(int) list(float) list(string) list(bool) set(entity) set(T)
		optional(bool) optional(int) optional(float) optional(entity) optional(box) optional(vector) optional(T)
		list(optional(float)) optional(list(int)) list(list(entity)) set(set(int)) func(entity,bool) func(T,T)
		func(int,int) list(func(entity,bool)) optional(func(entity,bool))`)
	// swaps are words that can often stand for each other.
	swaps = [][]string{
		strings.Fields("and or"),
		strings.Fields("== != < <= > >= in"),
		strings.Fields("+ - * / // % | &"),
		strings.Fields(`len count exists forall any all sum abs sqrt log exp int float list set
			range words choose entity`),
		strings.Fields("min max argmax argmin sum_of choose box range"),
		strings.Fields("break continue pass"),
		strings.Fields("True False None"),
		strings.Fields("0 1 2 0.0 0.5 -1 -0.0 1e308 5e-324 9007199254740992"),
	}
	// In shapes, $ is the expression that is replaced, and @ is any from the same code. Most keep its type.
	shapes = strings.Split(`
		$ and $; $ or $; not not $; $ and @ and $; $ or not $; $ and True; False or $; $ == $;
		$ == 1 and $ == 2; $ != 1 or $ != 2; $ != None or $ != None; $ == 'a' and $ == 'b';
		$ == True and $ == False; $ if True else $; $ if @ == @ else $; $ if $ != None else None;
		None if False else $; [$][0]; [$, None][0]; [$, @][-1]; [q for q in [$]][0]; [$ for q in entities][0];
		[$ for q in []][0]; [$ for q in range(2) if choose()][0]; (lambda q: q)($); (lambda q: $)(@);
		(lambda q: lambda r: $)(1)(2); choose($, $); choose([$]); choose(); choose([]);
		$ if True else choose(); choose() if @ == @ else $; choose() if True else choose(); [choose(), $][1];
		None; []; [None]; [][0]; [None][0]; -$; $ + $; $ * 1e308; $ - 0; $ / 0; $ // 0; $ % 0; min($, $);
		max($, 1); abs($); int($); float($); sum([$]); sum([$, None]); sum([$ for q in entities]); any([$]);
		all([$ for q in entities]); any([$, None]); len([$ for q in entities]); exists([q for q in [$]]);
		$ in [$]; $ in []; set([$]); list($); forall(lambda q: $); argmax([$], lambda q: 1); entity('a');
		entities; @; 1 < 2; 'a' == 'b'; min(1, 2); 1e308 * 1e308; float(1) * 1e308; float(True); int(1.5);
		-float(2); $.name; $.left; $[0]; $(@); lambda q: $; None == None; [None][0].name; min(2, 3) * 1e308;
		sum(lambda q: $); any(lambda q: $); sum(set([$])); sum([$] + [@]); len(lambda q: $ == q);
		$ == min(1, 2) and $ == 2; $ and not $; ($ and @) or ($ and @); not ($ or $) and not $;
		$ != 'a' or 'b' != $`, ";")
	statements = []string{
		"q = @", "q = @\nq = q", "q = @\nq += q", "q = None\nq = @", "q = []\nq = q + [@]", "q = choose()",
		"q = lambda r: @", "q = choose(1, 2)", "return @", "choose()", "choose(1, 2)", "len([@])", "break",
		"continue", "pass", "if @ == @:\n  pass", "if True:\n  choose()\nelse:\n  choose()",
		"if choose(True, False):\n  pass\nelse:\n  pass",
		"if choose(True, False):\n  q = 1\nelse:\n  return @", "while True:\n  break", "while True:\n  pass",
		"while False:\n  continue", "while choose(True, False):\n  break",
		"while True:\n  q = choose(1, 2)\n  break", "while True:\n  choose()\n  break",
		"while True:\n  q = choose()\n  break", "for q in entities:\n  break",
		"for q in entities:\n  return @", "for q in entities:\n  q = choose(q, q)\n  continue",
		"for q in choose():\n  pass", "for q in [@]:\n  for r in [q]:\n    choose()", "q = [@]\nr = sum(q)",
		"q = [@, None]\nr = any(q)", "q = [@]\nq = list(q)", "q = [@, None]\nr = sum(q)",
		"q = @\nif q == q and q == q:\n  q = q", "q = None\nr = q.name", "q = []\nr = sum(q)\nq = [@]",
		"q = lambda r: r\nq = q(q)", "q = choose()\nq(@)",
	}
	// noise is typed anywhere into the file.
	noise = []string{
		"! ", "!", "&a ", "*a", " #", ": ", ", ", "'", `"`, "\n", "\t", "[", "}", "- ", "<<: ", "`", `\`, "~",
	}

	word  = regexp.MustCompile(`[\pL_][\pL\d_]*`)
	piece = regexp.MustCompile(`[\pL\d_.]+|[=!<>]=|//|[-+*/%|&<>]`)
)

// mutator makes small random changes to a theory.
type mutator struct {
	*rand.Rand
	// nodes has every node of the theory, code those that hold expressions, and types those that hold types.
	nodes, code, types []*yaml.Node
	// names has the nodes that declare a name.
	names []*yaml.Node
}

func pick[T any](m *mutator, items []T) T { return items[m.IntN(len(items))] }

// mutate returns source with a few changes that the seed decides.
func mutate(source string, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var root yaml.Node
	if yaml.Unmarshal([]byte(source), &root) != nil || root.IsZero() {
		return source
	}
	for range 1 + random.IntN(3) {
		m := &mutator{Rand: random}
		m.survey(&root, "", "")
		pick(m, []func(){
			m.rename, m.rename, m.clash, m.retype, m.swap, m.rekey, m.graft, m.insert, m.insert,
			m.reshape, m.reshape, m.reshape, m.reshape,
		})()
	}
	mutant := string(testbed.Must(yaml.Marshal(&root)))
	if random.IntN(10) > 0 {
		return mutant
	}
	letters := []rune(mutant)
	at := random.IntN(len(letters))
	return string(letters[:at]) + noise[random.IntN(len(noise))] + string(letters[at:])
}

// survey sorts the nodes under n, which is the value of key in the mapping under parent.
func (m *mutator) survey(n *yaml.Node, parent, key string) {
	m.nodes = append(m.nodes, n)
	among := func(name, names string) bool { return slices.Contains(strings.Fields(names), name) }
	switch {
	case n.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(n.Content, 2) {
			declares := among(key, "args entity pair values facts types predicates functions features")
			if declares || among(parent, "types facts") {
				m.names = append(m.names, pair[0])
			}
			m.nodes = append(m.nodes, pair[0])
			m.survey(pair[1], key, pair[0].Value)
		}
	case n.Kind != yaml.ScalarNode:
		for _, item := range n.Content {
			m.survey(item, key, parent+" item")
		}
	case key == "theory" || key == "types item":
		m.names = append(m.names, n)
	case key == "returns" || among(parent, "args entity pair values categories"):
		m.types = append(m.types, n)
	case among(key, "body value key when of") || among(parent, "features domains"):
		m.code = append(m.code, n)
	}
}

// set gives a scalar new text, in whatever style that needs.
func set(n *yaml.Node, text string) {
	n.Value = text
	n.Tag = "!!str"
	n.Style = 0
}

// replaceName changes a name wherever it is declared or used.
func (m *mutator) replaceName(old, name string) {
	for _, n := range slices.Concat(m.names, m.code, m.types) {
		set(n, word.ReplaceAllStringFunc(n.Value, func(found string) string {
			if found == old {
				return name
			}
			return found
		}))
	}
}

func (m *mutator) rename() {
	if len(m.names) > 0 {
		m.replaceName(pick(m, m.names).Value, pick(m, awkwardNames))
	}
}

// clash gives a name its neighbour's, or one that differs only in case or underscores.
func (m *mutator) clash() {
	if len(m.names) < 2 {
		return
	}
	i := m.IntN(len(m.names) - 1)
	other := pick(m, []*yaml.Node{m.names[i+1], pick(m, m.names)}).Value
	m.replaceName(m.names[i].Value, pick(m, []string{
		other, strings.ToUpper(other), other + "_", "_" + other, other + "2", other + "_label", other + "_once",
		other + "_features", "other_" + other, "state_" + other,
	}))
}

func (m *mutator) retype() {
	if len(m.types) == 0 {
		return
	}
	n := pick(m, m.types)
	set(n, pick(m, []string{
		pick(m, someTypes), pick(m, m.types).Value, "optional(" + n.Value + ")", "list(" + n.Value + ")",
	}))
}

// swap changes an operator, a built-in, a number or a name for another.
func (m *mutator) swap() {
	n := pick(m, m.nodes)
	if len(m.code) > 0 && m.IntN(4) > 0 {
		n = pick(m, m.code)
	}
	spans := piece.FindAllStringIndex(n.Value, -1)
	if len(spans) == 0 || n.Kind != yaml.ScalarNode {
		return
	}
	span := pick(m, spans)
	other := pick(m, spans)
	choices := []string{n.Value[other[0]:other[1]]}
	for _, group := range swaps {
		if slices.Contains(group, n.Value[span[0]:span[1]]) {
			choices = group
		}
	}
	set(n, n.Value[:span[0]]+pick(m, choices)+n.Value[span[1]:])
}

// rekey drops or repeats a key or an item, or hands a function over to Go.
func (m *mutator) rekey() {
	full := slices.DeleteFunc(m.nodes, func(n *yaml.Node) bool {
		return len(n.Content) == 0 || n.Kind == yaml.DocumentNode
	})
	if len(full) == 0 {
		return
	}
	n := pick(m, full)
	size := 1
	if n.Kind == yaml.MappingNode {
		size = 2
	}
	i := m.IntN(len(n.Content)/size) * size
	switch {
	case size == 2 && n.Content[i].Value == "body":
		set(n.Content[i], "go")
		n.Content[i+1] = &yaml.Node{Kind: yaml.ScalarNode, Value: "true"}
	case m.IntN(4) == 0:
		n.Content = append(n.Content, n.Content[i:i+size]...)
	default:
		n.Content = slices.Delete(n.Content, i, i+size)
	}
}

// graft puts another scalar, or nothing, in a node's place.
func (m *mutator) graft() {
	n := pick(m, m.nodes)
	if n.Kind != yaml.DocumentNode {
		text := pick(m, []string{"", "null", pick(m, m.nodes).Value})
		*n = yaml.Node{Kind: yaml.ScalarNode, Value: text, Anchor: n.Anchor}
	}
}

// expressions returns where each expression in some code starts and ends, counted in characters.
func expressions(code string) (spans [][2]int) {
	parsed, _ := logic.ParseStatements(code) // faulty code has none
	starts := []int{0}
	for line := range strings.Lines(code) {
		starts = append(starts, starts[len(starts)-1]+len([]rune(line)))
	}
	offset := func(p syntax.Position) int {
		return min(starts[min(int(p.Line), len(starts))-1]+int(p.Col)-1, starts[len(starts)-1])
	}
	syntax.Walk(&syntax.File{Stmts: parsed}, func(n syntax.Node) bool {
		if e, ok := n.(syntax.Expr); ok {
			start, end := e.Span()
			span := [2]int{offset(start), offset(end)}
			if _, short := e.(*syntax.IndexExpr); short { // its span stops before the bracket
				span[1] = min(span[1]+1, starts[len(starts)-1])
			}
			spans = append(spans, span)
		}
		return true
	})
	return spans
}

// someCode picks a scalar that has expressions, or returns nil.
func (m *mutator) someCode() (*yaml.Node, [][2]int) {
	if len(m.code) == 0 {
		return nil, nil
	}
	n := pick(m, m.code)
	spans := expressions(n.Value)
	if len(spans) == 0 {
		return nil, nil
	}
	return n, spans
}

// excerpt returns an expression of some code, in parentheses.
func excerpt(code string, span [2]int) string {
	return "(" + string([]rune(code)[span[0]:span[1]]) + ")"
}

// reshape builds a new expression around an old one.
func (m *mutator) reshape() {
	n, spans := m.someCode()
	if n == nil {
		return
	}
	span := pick(m, spans)
	shape := strings.TrimSpace(pick(m, shapes))
	shape = strings.NewReplacer("$", excerpt(n.Value, span), "@", excerpt(n.Value, pick(m, spans))).Replace(shape)
	letters := []rune(n.Value)
	set(n, string(letters[:span[0]])+"("+shape+")"+string(letters[span[1]:]))
}

// insert adds statements before a line of code.
func (m *mutator) insert() {
	n, spans := m.someCode()
	if n == nil {
		return
	}
	lines := strings.Split(strings.TrimRight(n.Value, "\n"), "\n")
	i := m.IntN(len(lines))
	indent := lines[i][:len(lines[i])-len(strings.TrimLeft(lines[i], " "))]
	added := strings.ReplaceAll(pick(m, statements), "@", excerpt(n.Value, pick(m, spans)))
	added = indent + strings.ReplaceAll(added, "\n", "\n"+indent)
	set(n, strings.Join(slices.Insert(lines, i, added), "\n"))
}
