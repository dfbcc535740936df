DOMAINS   := scene foodweb geoquery nlvr clevr
COMMANDS  := ./cmd/p3 $(DOMAINS:%=./cmd/%)
VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
# The real data sets, which are not part of the project: see docs/results.md.
P3_DATA   ?= $(abspath ../shared/data)
DIST      ?= dist
FUZZTIME  ?= 30s
THEORIES  ?= 1000
LINT      := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
export P3_DATA

.PHONY: build generate demo test race lint fuzz reader models results bench dist clean

build:
	CGO_ENABLED=0 go build -trimpath -o bin/ $(COMMANDS)

generate:
	go generate ./...

demo: generate build
	bin/foodweb ask "What happens to the snakes if the mice die out?" \
		--option "They increase" --option "They decrease" --option "Nothing changes"

test:
	go test ./...

race:
	go test -race -short ./runtime/server ./runtime/model ./runtime/internal/train ./runtime/internal/ccg

# Each fuzz target in turn, and then random theories against the reference interpreter.
fuzz:
	git grep -o '^func Fuzz[A-Za-z0-9]*' -- '*_test.go' | sed 's|/[^/]*:func | |' | while read -r dir target; do \
		go test ./$$dir -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s || exit; done
	go test ./gen/reference -run Random -theories $(THEORIES) -timeout 0

lint: build/node_modules
	go run $(LINT) run
	build/node_modules/.bin/tsc --project runtime/server/tsconfig.json

# What checks the pages: axe-core for access, and TypeScript for the types in their comments.
build/node_modules:
	mkdir -p build
	npm install --prefix build --no-save --silent axe-core@4.14.1 typescript@7.1.2

# The networks that read pictures, each trained on what those before it find: see docs/development.md.
TEACH   := runtime/diagram/internal/teach
PYTHON  ?= python3
MINUTES ?= 45
reader:
	rm -rf build/sketches
	go run ./cmd/internal/corpus sketches build/sketches/sight 0 3200
	go run ./cmd/internal/corpus sketches build/sketches/match 10000 1600
	$(PYTHON) -B $(TEACH)/sight.py build/sketches/sight runtime/diagram/internal/sight/sight.weights $(MINUTES)
	for stage in arrows ends; do \
		go run ./$(TEACH) $$stage build/sketches/match/*.png > build/sketches/$$stage.jsonl && \
		$(PYTHON) -B $(TEACH)/match.py $$stage runtime/diagram/internal/$$stage/$$stage.weights 12 \
			< build/sketches/$$stage.jsonl || exit; done

# The embedded models, trained on data that we generate.
TRAIN_foodweb := --set synthesize=2000 --set held=0
models: build
	rm -rf build/corpus
	go run ./cmd/internal/corpus build/corpus theory
	$(foreach d,$(DOMAINS),bin/$d train --data build/corpus/$d $(TRAIN_$d) --out theory/$d/$d.model &&) $(MAKE) build

results: build
	go run ./cmd/internal/results $(TABLES)

bench: build
	go run ./cmd/internal/bench $(ONLY)

# With the manual, and the source that p3 new copies into a user's module.
dist:
	go run ./cmd/p3 dist --name p3 --release $(VERSION) --out $(DIST) $(PLATFORMS:%=--platforms %) \
		--include README.md,CHANGELOG.md,docs --source ./cmd/p3,./runtime/... $(COMMANDS)

clean:
	rm -rf bin build dist
