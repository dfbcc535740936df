// Package drawing holds the JavaScript that draws an environment, for the playground and the report.
//
// A view becomes a graph of the entities and links that are worth showing. Entities that have boxes are drawn to
// scale. Any others go in rows by their longest chain of arrows, and dagre orders each row so that few arrows cross.
// Arrows bend only between rows, so none can pass through a box.
package drawing

import (
	"embed"
	"encoding/base64"
	"encoding/json"
	"io/fs"
	"strings"
)

//go:embed *.js drawing.css
var assets embed.FS

// Style is the colours of every page, and the drawing's CSS.
//
//go:embed drawing.css
var Style string

// Notice is dagre's licence, which must go with any binary that holds it.
//
//go:embed NOTICE
var Notice string

// Files are the modules and the style sheet, for a server to serve from one directory.
func Files() fs.FS { return assets }

// ImportMap is the JSON of an import map that holds the modules themselves, for a page that must be one file.
// Such a page imports them by bare names, as in "drawing.js".
func ImportMap() string {
	imports := map[string]string{}
	names, _ := fs.Glob(assets, "*.js") // the pattern is valid
	for _, name := range names {
		source, _ := fs.ReadFile(assets, name) // it was just listed
		// A module in a data URL has no directory to be relative to.
		bare := strings.ReplaceAll(string(source), `from "./`, `from "`)
		imports[name] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString([]byte(bare))
	}
	encoded, _ := json.Marshal(map[string]map[string]string{"imports": imports}) // strings always encode
	return string(encoded)
}
