// Package launch serves the project's own tools: it runs the binaries in bin/, and ends a tool on any error.
package launch

import (
	"bytes"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Check ends the program on an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Must is Check for a call with a result.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

// Usage is what a process took.
type Usage struct {
	Wall, CPU time.Duration
	State     *os.ProcessState
}

// Run runs a command line, whose words have no spaces, and sends its output to stdout.
func Run(stdout io.Writer, line string) Usage {
	words := strings.Fields(line)
	var stderr bytes.Buffer
	c := exec.Command(words[0], words[1:]...)
	c.Stdout, c.Stderr = stdout, &stderr
	began := time.Now()
	if err := c.Run(); err != nil {
		log.Fatalf("%s: %v\n%s", line, err, &stderr)
	}
	return Usage{time.Since(began), c.ProcessState.UserTime() + c.ProcessState.SystemTime(), c.ProcessState}
}

// DataSet is one way to import one of the real data sets.
type DataSet struct{ Name, Binary, source, flags string }

// The real data sets.
var (
	Scene       = DataSet{"scene", "bin/scene", "scene", ""}
	SceneNoIDs  = DataSet{"scene-without-ids", "bin/scene", "scene", "--without-id-features"}
	Annotations = DataSet{"annotations", "bin/foodweb", "ai2d", ""}
	Detections  = DataSet{"detections", "bin/foodweb", "ai2d", "--diagrams detections"}
	GeoQuery    = DataSet{"geoquery", "bin/geoquery", "geoquery", ""}
)

var imported = map[DataSet]Usage{}

// Dir imports the data set, once, and returns its directory.
func (d DataSet) Dir() string {
	dir := filepath.Join("build", "data", d.Name)
	if _, done := imported[d]; !done {
		source := filepath.Join(os.Getenv("P3_DATA"), d.source)
		if _, err := os.Stat(source); err != nil {
			log.Fatalf("%v; set P3_DATA to a directory with the real data (see docs/data.md)", err)
		}
		Check(os.RemoveAll(dir))
		imported[d] = Run(nil, d.Binary+" import "+Must(filepath.Rel(Must(os.Getwd()), Must(filepath.Abs(source))))+" --out "+dir+" "+d.flags)
	}
	return dir
}

// Import returns what importing the data set took.
func (d DataSet) Import() Usage {
	d.Dir()
	return imported[d]
}

// Command returns the line that runs one of the binary's commands on the data set.
func (d DataSet) Command(name, flags string) string {
	return d.Binary + " " + name + " --data " + d.Dir() + " " + flags
}
