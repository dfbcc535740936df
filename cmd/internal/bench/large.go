//go:build unix

package main

import (
	"bytes"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
)

const (
	largeOrganisms = 2000
	largeTarget    = "2 s, 500 MB"
)

// largeWebs times answers about a large typed web, and the refusal of work that is past a limit.
func largeWebs() {
	web := scratch + "large.txt"
	launch.Check(os.WriteFile(web, layeredWeb(largeOrganisms, 10), 0o600))
	for _, question := range []string{"How many herbivores are there?", "Which is the top predator?"} {
		var reply bytes.Buffer
		used := launch.Must(launch.Try(&reply, "bin/foodweb", "ask", question, "--env", web))
		if strings.HasPrefix(reply.String(), "no answer") {
			log.Fatalf("%s: %s", question, &reply)
		}
		row(fmt.Sprintf("%q on a typed web of %d", question, largeOrganisms), cost(used), largeTarget)
	}

	const endless = "exists(lambda x: exists(lambda y: exists(lambda z: x == y and y == z and x != z)))"
	refusal("P3_MAX_STEPS", "run", endless, "--env", web)
	refusal("P3_MAX_STATES", "run", "herbivore", "--exact")

	dense := scratch + "dense.txt"
	everyone := func(kind string) string { return strings.Join(organisms(kind, largeOrganisms), ", ") }
	launch.Check(os.WriteFile(dense, []byte(everyone("cat")+" eat "+everyone("rat")), 0o600))
	refusal("P3_MAX_LINKS", "ask", "What eats rat7?", "--env", dense)
}

// refusal times a food-web command that must fail, and name a limit.
func refusal(limit string, args ...string) {
	used, err := launch.Try(nil, append([]string{"bin/foodweb"}, args...)...)
	if err == nil || !strings.Contains(err.Error(), limit) {
		log.Fatalf("%s should be refused for %s, but gave: %v", args, limit, err)
	}
	row("Refuse work past `"+limit+"`", cost(used), "1 s, 500 MB")
}

func organisms(kind string, n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint(kind, i))
	}
	return names
}

// layeredWeb has producers, and then organisms that each eat some of those before them.
func layeredWeb(size, foods int) []byte {
	producers := size / 10
	random := rand.New(rand.NewPCG(1, 0))
	names := organisms("taxon", size)
	var lines []byte
	for eater := producers; eater < len(names); eater++ {
		for _, food := range random.Perm(eater)[:foods] {
			lines = fmt.Appendf(lines, "%s eats %s\n", names[eater], names[food])
		}
	}
	return lines
}
