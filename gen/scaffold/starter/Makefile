VERSION ?= devel
DIST    ?= dist

# A go.work here wins over one that the environment names.
ifneq ($(wildcard go.work),)
export GOWORK := $(CURDIR)/go.work
endif

.PHONY: all generate test synthesize train build dist

# With no data there is nothing to train on, and a theory whose probabilities are given needs none.
all: generate test $(if $(wildcard data/environments.jsonl),train) build

generate:
	go generate ./...

# With the flags of build, so that the two compile each package once between them.
test:
	CGO_ENABLED=0 go test -trimpath ./...

# Writes questions like those that training makes for itself, for you to read.
synthesize: generate
	go run . synthesize --data data --out synthesized

# Synthesizes questions about data/, and trains on them and on any in data/questions.jsonl.
# The model is embedded when the binary is next built.
train: generate
	go run . train --data data --out NAME.model

# Without debugging tables, a binary is smaller and links sooner.
build:
	CGO_ENABLED=0 go build -trimpath -ldflags=-w -o bin/{{name}} .

# For fewer than all six platforms: make dist PLATFORMS="linux/amd64 darwin/arm64"
dist:
	go run github.com/p3-lang/p3/cmd/p3 dist --name {{name}} --release $(VERSION) --out $(DIST) \
		$(PLATFORMS:%=--platforms %) .
