package data

import (
	"maps"
	"math/rand/v2"
	"slices"
)

// part lists some environments and questions by their places in a data set, in order.
type part struct{ envs, questions []int }

// partBuilder gathers questions with their environments.
type partBuilder struct {
	survey    *survey
	questions []int
	envs      map[int]bool
	envBytes  int
}

// partEnvBytes is the most JSON of environments in a part. Three are held at once: the rare, the random and the latest.
const partEnvBytes = heldEnvBytes / 3

// fullness is 1 when any bound on a part is reached.
func (b *partBuilder) fullness() float64 {
	lines := max(len(b.questions), len(b.envs))
	return max(float64(lines)/float64(b.survey.partSize), float64(b.envBytes)/partEnvBytes)
}

func (b *partBuilder) addEnvironment(place int) {
	if place == noEnvironment || b.envs[place] {
		return
	}
	if b.envs == nil {
		b.envs = map[int]bool{}
	}
	b.envs[place] = true
	b.envBytes += b.survey.envBytes[place]
}

func (b *partBuilder) addQuestion(place int) {
	b.questions = append(b.questions, place)
	b.addEnvironment(b.survey.envOf[place])
}

func (b *partBuilder) add(p part) {
	for _, place := range p.envs {
		b.addEnvironment(place)
	}
	for _, place := range p.questions {
		b.addQuestion(place)
	}
}

func (b *partBuilder) part() part {
	return part{envs: slices.Sorted(maps.Keys(b.envs)), questions: slices.Sorted(slices.Values(b.questions))}
}

// sample divides the data set. The sample is the rare lines with the first part, and the Rest has the other parts.
func (s *survey) sample(fetch func(part) (*Set, error)) (*Set, error) {
	parts := s.deal()
	if len(parts) > 0 {
		s.rare.add(parts[0])
		parts = parts[1:]
	}
	set, err := fetch(s.rare.part())
	if err != nil {
		return nil, err
	}
	set.Rest = &Rest{
		Questions: len(s.envOf) - len(set.Questions),
		Envs:      len(s.envBytes) - len(set.Envs),
		parts:     parts,
		fetch:     fetch,
		digest:    s.digest.Sum(nil),
	}
	return set, nil
}

// deal fills parts with runs in a random order, so that each part is like the whole however the files are sorted.
func (s *survey) deal() (parts []part) {
	random := rand.New(rand.NewPCG(1, 1))
	runs := s.runs(random)
	shuffle(random, runs)
	b := partBuilder{survey: s}
	for i, run := range runs {
		b.add(run)
		if b.fullness() >= 1 || i == len(runs)-1 {
			parts = append(parts, b.part())
			b = partBuilder{survey: s}
		}
	}
	return parts
}

// A run has at most runLength questions. It may have one more for each bytesPerQuestion of its environment, so that
// decoding that again for each run costs little beside the questions.
const (
	runLength        = 32
	bytesPerQuestion = 256
)

// runs lists what goes into a part together: some questions about one environment or group, or else an environment
// that has no question. It leaves out the rare lines.
func (s *survey) runs(random *rand.Rand) (runs []part) {
	isRare := make([]bool, len(s.envOf))
	for _, place := range s.rare.questions {
		isRare[place] = true
	}
	isAsked := make([]bool, len(s.envBytes))
	byUnit := make([][]int, len(s.units))
	for place, env := range s.envOf {
		switch {
		case isRare[place]:
		case env == noEnvironment:
			runs = append(runs, part{questions: []int{place}})
		default:
			isAsked[env] = true
			byUnit[s.units[env]] = append(byUnit[s.units[env]], place)
		}
	}
	for env, questions := range byUnit {
		if !isAsked[env] && !s.rare.envs[env] {
			runs = append(runs, part{envs: []int{env}})
		}
		shuffle(random, questions)
		for run := range slices.Chunk(questions, min(runLength+s.envBytes[env]/bytesPerQuestion, s.partSize)) {
			runs = append(runs, part{questions: run})
		}
	}
	return runs
}

func shuffle[T any](random *rand.Rand, items []T) {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}
