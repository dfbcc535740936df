package main

// Each way to install p3 is followed by some of the other pages, so that the whole manual costs three installs.

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	// The later pages go on in the module that the tutorial makes.
	afterTheArchive = []string{
		"docs/tutorial.md", "docs/language.md", "docs/lexicon.md", "docs/training.md", "docs/evaluation.md",
		"docs/go.md", "docs/install.md#completion", "docs/install.md#upgrading-a-module",
	}
	// These need the bundled domains, and docs/web.png.
	withTheDomains = []string{
		"docs/cli.md", "docs/pictures.md", "docs/playground.md", "docs/server.md", "docs/results.md",
	}
)

const (
	fromAnArchive = "docs/install.md#from-a-release-archive"
	fromAClone    = "docs/install.md#from-a-clone"
	withGoInstall = "docs/install.md#with-go-install"
	readme        = "README.md"
	detectorGuide = "docs/detector.md"
)

// notRun has the beginnings of the only commands in the manual that no test runs, and why.
var notRun = map[string]string{
	"sudo apt-get install": "needs root",
	"micromamba create":    "downloads PyTorch, which only make reader needs",
	"make reader":          "runs for an hour",
	"make models":          "runs for minutes, and replaces committed files",
	"make bench":           "runs for minutes, and needs the machine to itself",
	"make test":            "is CI itself",
}

func excuseFor(c command) string {
	for start := range notRun {
		if strings.HasPrefix(c.line, start) {
			return start
		}
	}
	return ""
}

func TestEveryCommandInTheManualIsRunOrExcused(t *testing.T) {
	followed := slices.Concat(afterTheArchive, withTheDomains,
		[]string{fromAnArchive, fromAClone, withGoInstall, readme, detectorGuide})
	notShell := []string{"text", "yaml", "json", "go", "dot", "mermaid"}
	used := map[string]bool{}
	for _, name := range pages(t) {
		for _, b := range readPart(t, name) {
			part := name + "#" + b.section
			if len(b.commands()) == 0 && !slices.Contains(notShell, b.language) {
				t.Errorf("%s: mark this block as sh, as console with $ before each command, or as one of %s:\n%s",
					part, notShell, b.content)
			}
			for _, c := range b.commands() {
				excuse := excuseFor(c)
				used[excuse] = true
				if excuse == "" && !slices.Contains(followed, name) && !slices.Contains(followed, part) {
					t.Errorf("%s: no test runs %q; have one follow the page, or give a reason in notRun", part, c.line)
				}
			}
		}
	}
	for start := range notRun {
		if !used[start] {
			t.Errorf("no page has %q, so it needs no excuse", start)
		}
	}
}

func TestTheReadmeQuotesAnAnswerThatItRunsAndHasTenLines(t *testing.T) {
	page := parse(inCheckout(t).read(readme))
	var commands strings.Builder
	for _, b := range page.blocks {
		commands.WriteString(b.content)
		if lines := strings.Count(b.content, "\n"); b.language == "yaml" && lines != 10 {
			t.Errorf("the theory has %d lines", lines)
		}
	}
	for line := range strings.Lines(page.prose) {
		if strings.HasPrefix(line, "> ") && !strings.Contains(commands.String(), strings.Trim(line, ">* \n")) {
			t.Errorf("no command shows %s", line)
		}
	}
}

func TestTheManualFromAReleaseArchive(t *testing.T) {
	maker := newShell(t)
	maker.run(`make -C "$P3" dist VERSION=v1.0.0 DOMAINS=foodweb PLATFORMS=` + platform + ` DIST="$PWD"`)

	s := maker.asNewcomer().followAll(fromAnArchive)
	unpacked := filepath.Join(s.dir, "p3-v1.0.0-"+platform)
	s.withOnly(unpacked).run(`"$BIN/foodweb" ask "What eats the rabbit?"`, "the hawk")
	s = s.followAll(afterTheArchive...)

	// The module needs neither the archive nor its own first place, and its binary needs nothing.
	s.run(`rm -r "` + unpacked + `"; mv ../garden ../moved`)
	s = s.in("../moved")
	s.run("make generate build")
	if place := s.run("go list -m -f {{.Replace.Path}} github.com/p3-lang/p3"); place != "./third_party/p3" {
		s.Errorf("the module takes p3 from %s", place)
	}
	release := "garden-v1.0.0-" + platform
	sum := sha256.Sum256([]byte(s.read("dist/" + release + ".tar.gz")))
	s.run("cat dist/SHA256SUMS", fmt.Sprintf("%x  %s.tar.gz\n", sum, release))
	empty := s.withOnly(filepath.Join(s.dir, "dist", release))
	empty.run(`"$BIN/garden" --version; "$BIN/garden" ask "Is the mint wet?"`, "v1.0.0", "The mint is not wet.")
}

func TestTheManualFromAClone(t *testing.T) {
	s := newShell(t).withRepository().asNewcomer().followAll(fromAClone, readme)
	s.in("docs").followAll(withTheDomains...)
	s.elsewhere().followAll(detectorGuide)
}

// The module cache is this test's own, so that the made-up version never meets another run's.
// Other modules come from the usual cache's downloads.
func TestGoInstallFromAGitURL(t *testing.T) {
	s := newShell(t).withRepository().asNewcomer()
	s = s.with(
		"GOPATH="+filepath.Join(s.dir, "go"),
		"GOBIN=",
		"GOMODCACHE="+filepath.Join(s.dir, "modules"),
		"GOPROXY=file://"+s.run("go env GOMODCACHE")+"/cache/download,"+s.run("go env GOPROXY"),
	)
	s.followAll(withGoInstall).in("fruit").run("go list -m github.com/p3-lang/p3 | grep -v '=>'", tag)
}

// tag is the version that a replaced module has too, so the build cache serves both.
const tag = "v0.0.0"

// withRepository puts the checkout's files in a new git repository, whose URL is $P3_URL.
func (s shell) withRepository() shell {
	s.Helper()
	origin := s.elsewhere()
	s = s.with("GIT_CONFIG_GLOBAL="+filepath.Join(s.TempDir(), "config"), "GIT_CONFIG_NOSYSTEM=1",
		"GIT_ALLOW_PROTOCOL=file", "P3_URL=file://"+origin.dir)
	origin.env = s.env
	origin.run(`git init -q
		git --work-tree="$P3" -c core.compression=0 add -- ` + strings.Join(project, " ") + `
		git -c user.name=test -c user.email=test@example.com commit -qm p3
		git tag ` + tag)
	return s
}
