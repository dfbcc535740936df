version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, lll, nolintlint, revive, unconvert, usestdlibvars, wastedassign]
  settings:
    lll: {line-length: 120, tab-width: 4}
    revive:
      rules: [{name: exported, arguments: [disableStutteringCheck]}, {name: package-comments}]
  exclusions:
    generated: disable
    presets: [std-error-handling]
    rules:
      # Neither a struct tag nor a text that generated code quotes can be wrapped.
      - {linters: [lll], source: '`json:'}
      - {linters: [lll], path: ^generated/}
formatters:
  enable: [gofmt, goimports]
  exclusions:
    generated: disable
