//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
)

// requests gives the body of each request in an endless series, by its number.
type requests func(number int) []byte

type request struct {
	Text        string          `json:"text"`
	Options     []string        `json:"options,omitempty"`
	Environment json.RawMessage `json:"environment,omitempty"`
	File        *sentFile       `json:"file,omitempty"`
	Margin      float64         `json:"margin,omitempty"`
	Why         bool            `json:"why,omitempty"`
}

type sentFile struct {
	Name  string `json:"name"`
	Bytes []byte `json:"base64"`
}

func jsonOf[T any](v T) []byte { return launch.Must(json.Marshal(v)) }

// repeatedDiagrams goes round the AI2D questions.
func repeatedDiagrams() requests {
	var bodies [][]byte
	for _, q := range webQuestions().Questions {
		bodies = append(bodies, jsonOf(request{Text: q.Text, Options: q.Options, Environment: []byte(q.Env.JSON)}))
	}
	return func(number int) []byte { return bodies[number%len(bodies)] }
}

// newDiagrams gives the diagrams other ids in each round. A server knows one by its bytes, and so has met none.
func newDiagrams() requests {
	repeated := repeatedDiagrams()
	return func(number int) []byte { return withID(repeated(number), number/len(webQuestions().Questions)) }
}

// withID puts a number before the first id in a body.
func withID(body []byte, number int) []byte {
	const id = `"id":"`
	return bytes.Replace(body, []byte(id), []byte(id+strconv.Itoa(number)+"-"), 1)
}

// typedWebs asks questions of several kinds about one random web after another.
func typedWebs() requests {
	names := strings.Fields("grass clover algae oak snail vole rabbit cricket aphid deer " +
		"frog wren shrew spider trout snake weasel heron fox hawk")
	questions := []string{
		"What eats the %s?", "What does the %s eat?", "Is the %s a carnivore?", "How many animals eat the %s?",
		"What happens to the hawk if the %s dies out?", "Which organisms compete with the %s?",
		"Which herbivores does the %s eat?", "What is the trophic level of the %s?",
	}
	const producers, foods = 4, 2
	return func(number int) []byte {
		random := rand.New(rand.NewPCG(uint64(number/len(questions)), 0))
		var web strings.Builder
		for eater := producers; eater < len(names); eater++ {
			for _, food := range random.Perm(eater)[:foods] {
				web.WriteString(names[eater] + " eats " + names[food] + "\n")
			}
		}
		text := fmt.Sprintf(questions[number%len(questions)], names[producers+number%15])
		return jsonOf(request{Text: text, Environment: jsonOf(web.String())})
	}
}

// closeSampling asks for a narrow margin on the largest AI2D diagram.
func closeSampling() requests {
	largest := webQuestions().Questions[0].Env
	for _, q := range webQuestions().Questions {
		if len(q.Env.JSON) > len(largest.JSON) {
			largest = q.Env
		}
	}
	body := jsonOf(request{Text: "Which are secondary consumers?", Environment: []byte(largest.JSON), Margin: 0.001})
	return func(number int) []byte { return withID(body, number) }
}

func largeWhys() requests {
	web := layeredWeb(largeOrganisms, 10)
	return func(number int) []byte {
		own := fmt.Sprintf("%svisitor%d eats taxon0", web, number)
		return jsonOf(request{Text: "Which is the top predator?", Environment: jsonOf(own), Why: true})
	}
}

func denseWebs() requests {
	web := strings.Join(organisms("cat", 200), ", ") + " eat " + strings.Join(organisms("rat", 200), ", ")
	return func(number int) []byte {
		own := fmt.Sprintf("%s\nvisitor%d eats rat0", web, number)
		return jsonOf(request{Text: "What eats rat7?", Environment: jsonOf(own)})
	}
}

// newPictures differ only after the end of the image, but a server knows one by its bytes.
func newPictures() requests {
	picture := launch.Must(os.ReadFile(drawWeb(6, 1000)))
	return func(number int) []byte {
		own := fmt.Append(bytes.Clone(picture), number)
		return jsonOf(request{Text: "What eats the red vole?", File: &sentFile{Name: "web.png", Bytes: own}})
	}
}
