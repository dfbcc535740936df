package testbed

//go:generate go run github.com/p3-lang/p3/cmd/p3 gen flowchart/theory.yaml --out ../../generated/testbed/flowchart
