version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, nolintlint, unconvert, usestdlibvars, wastedassign]
  exclusions:
    generated: disable
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  exclusions:
    generated: disable
