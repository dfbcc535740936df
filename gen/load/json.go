package load

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/p3-lang/p3/runtime/logic"
)

// toJSON writes an expected denotation.
func toJSON(n *node) string {
	var parts []string
	switch n.kind {
	case yaml.SequenceNode:
		for _, item := range n.items {
			parts = append(parts, toJSON(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case yaml.MappingNode:
		for _, m := range n.members {
			parts = append(parts, quoteJSON(m.key.Value)+":"+toJSON(m.value))
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	return scalarJSON(n)
}

// scalarJSON is the only place where a plain scalar's spelling decides its type.
func scalarJSON(n *node) string {
	if n.null {
		return "null"
	}
	if n.quoted {
		return quoteJSON(n.Value)
	}
	if b, ok := logic.BoolOf(n.Value); ok {
		return strconv.FormatBool(b)
	}
	if f, ok := finiteNumber(n.Value); ok {
		return strconv.FormatFloat(f, 'g', -1, 64)
	}
	return quoteJSON(n.Value)
}

func finiteNumber(written string) (f float64, ok bool) {
	f, err := strconv.ParseFloat(written, 64)
	return f, err == nil && !math.IsNaN(f) && !math.IsInf(f, 0)
}

func quoteJSON(s string) string {
	quoted, _ := json.Marshal(s) // a string always encodes
	return string(quoted)
}
