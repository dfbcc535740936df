package gen_test

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/theory/testbed"
)

const module = "github.com/p3-lang/p3/"

// listed returns the packages of this module that each of some packages has in a field of go list.
func listed(field string, patterns ...string) map[string][]string {
	args := append([]string{"list", "-f", `{{.ImportPath}} {{join .` + field + ` " "}}`}, patterns...)
	lists := map[string][]string{}
	for line := range strings.Lines(string(testbed.Must(exec.Command("go", args...).Output()))) {
		var own []string
		for _, p := range strings.Fields(line) {
			if rest, ok := strings.CutPrefix(p, module); ok {
				own = append(own, rest)
			}
		}
		lists[own[0]] = own[1:]
	}
	return lists
}

func TestImportsRunOneWay(t *testing.T) {
	forbidden := map[string][]string{
		"runtime/":     {"gen/", "generated/", "theory/", "cmd/"},
		"gen/":         {"generated/", "theory/", "cmd/"},
		"generated/":   {"gen/", "theory/", "cmd/"},
		"theory/":      {"gen/", "cmd/"},
		"cmd/scene":    {"gen/"},
		"cmd/foodweb":  {"gen/"},
		"cmd/geoquery": {"gen/"},
		"cmd/nlvr":     {"gen/"},
		"cmd/clevr":    {"gen/"},
		"cmd/p3":       {"gen/reference"},
	}
	for p, dependencies := range listed("Deps", module+"...") {
		for importer, others := range forbidden {
			for _, dependency := range dependencies {
				under := func(prefix string) bool { return strings.HasPrefix(dependency+"/", prefix) }
				if strings.HasPrefix(p+"/", importer) && slices.ContainsFunc(others, under) {
					t.Errorf("%s imports %s", p, dependency)
				}
			}
		}
	}
}

func TestOnlyTheoriesThatReadDiagramsLinkTheReader(t *testing.T) {
	const reader = "runtime/diagram"
	must := []string{"cmd/foodweb", "theory/foodweb", "generated/testbed/flowchart"}
	may := []string{reader + "/", "cmd/internal/", "theory/testbed/drawn"}
	for p, dependencies := range listed("Deps", module+"...") {
		links := slices.Contains(dependencies, reader)
		isFree := slices.ContainsFunc(may, func(prefix string) bool { return strings.HasPrefix(p, prefix) })
		if !isFree && links != slices.Contains(must, p) {
			t.Errorf("that %s links %s is %t", p, reader, links)
		}
	}
}

// A rule is a package's row in the architecture page.
type rule struct{ table, mayTouch string }

func documentedRules() map[string]rule {
	heading := regexp.MustCompile("^(.*), in `(.*)`$")
	quoted := regexp.MustCompile("`(.*?)`")
	rules := map[string]rule{}
	var table, folder string
	for line := range strings.Lines(string(testbed.Must(os.ReadFile("../docs/architecture.md")))) {
		cells := strings.Split(strings.Trim(line, "| \r\n"), " | ")
		if match := heading.FindStringSubmatch(cells[0]); match != nil {
			table, folder = match[1], match[2]
			continue
		}
		if strings.TrimSpace(line) == "" {
			table = ""
		}
		for _, name := range quoted.FindAllStringSubmatch(cells[0], -1) {
			if table != "" {
				rules[strings.TrimSuffix(folder+name[1], "/gen")] = rule{table, cells[len(cells)-1]}
			}
		}
	}
	return rules
}

func TestTheArchitecturePageSaysWhatEachPackageTouches(t *testing.T) {
	rules := documentedRules()
	imports := listed("Imports", module+"runtime/...", module+"gen/...")
	if len(rules) != len(imports) {
		t.Errorf("the page has %d packages, and the module %d", len(rules), len(imports))
	}
	for p, others := range imports {
		own, documented := rules[p]
		if !documented {
			t.Errorf("the page lacks %s", p)
		}
		for _, other := range others {
			switch table := rules[other].table; {
			case own.table == "Compiler" && table != "Compiler":
			case table == "Base" && own.mayTouch != "Nothing":
			case table == "Stages" && strings.HasPrefix(own.mayTouch, "The stages"):
			case strings.Contains(own.mayTouch, "`"+path.Base(other)+"`"):
			default:
				t.Errorf("%s imports %s, but may touch only: %s", p, other, own.mayTouch)
			}
		}
	}
}
