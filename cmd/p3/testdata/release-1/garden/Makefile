VERSION ?= devel
DIST    ?= dist

.PHONY: all generate test train build dist

all: generate test train build

generate:
	go generate ./...

test:
	go test ./...

# The model is embedded when the binary is next built.
train: generate
	go run . train --data data --out garden.model

build:
	CGO_ENABLED=0 go build -trimpath -o bin/garden .

# For fewer than all six platforms: make dist PLATFORMS="linux/amd64 darwin/arm64"
dist:
	go tool p3 dist --name garden --release $(VERSION) --out $(DIST) $(PLATFORMS:%=--platforms %) .
