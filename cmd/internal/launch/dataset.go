package launch

import (
	"log"
	"os"
	"path/filepath"
)

// DataSet is one way to import one of the real data sets.
type DataSet struct {
	// Name is the imported set's directory under build/data, and Binary is the domain that reads it.
	Name, Binary string
	// source is a directory under $P3_DATA, and flags are for the import command.
	source, flags string
}

// The real data sets.
var (
	Scene       = DataSet{Name: "scene", Binary: "bin/scene", source: "scene"}
	SceneNoIDs  = DataSet{Name: "scene-without-ids", Binary: "bin/scene", source: "scene", flags: withoutIDs}
	Annotations = DataSet{Name: "annotations", Binary: "bin/foodweb", source: "ai2d"}
	Detections  = DataSet{Name: "detections", Binary: "bin/foodweb", source: "ai2d", flags: "--diagrams detections"}
	GeoQuery    = DataSet{Name: "geoquery", Binary: "bin/geoquery", source: "geoquery"}
	NLVR        = DataSet{Name: "nlvr", Binary: "bin/nlvr", source: "nlvr"}

	CLEVRTraining   = DataSet{Name: "clevr-train", Binary: "bin/clevr", source: "clevr/train"}
	CLEVRScenes     = DataSet{Name: "clevr-val", Binary: "bin/clevr", source: "clevr/val"}
	CLEVRDetections = DataSet{Name: "clevr-detected", Binary: "bin/clevr", source: "clevr/val", flags: detected}
)

const (
	withoutIDs = "--without-id-features"
	detected   = "--scenes detections"
)

var imported = map[DataSet]Usage{}

// Import imports the data set, once, and returns what that took.
func (d DataSet) Import() Usage {
	if used, ok := imported[d]; ok {
		return used
	}
	source := filepath.Join(os.Getenv("P3_DATA"), d.source)
	if _, err := os.Stat(source); err != nil {
		log.Fatalf("%v; set P3_DATA to a directory with the real data (see docs/results.md)", err)
	}
	// A relative path avoids any spaces in the directories above, at which Run would split it.
	relative := Must(filepath.Rel(Must(os.Getwd()), Must(filepath.Abs(source))))
	Check(os.RemoveAll(d.path()))
	imported[d] = Run(nil, d.Binary+" import "+relative+" --out "+d.path()+" "+d.flags)
	return imported[d]
}

func (d DataSet) path() string { return filepath.Join("build", "data", d.Name) }

// Dir returns the directory of the data set, which it imports if need be.
func (d DataSet) Dir() string {
	d.Import()
	return d.path()
}

// Command returns the line that runs one of the binary's commands on the data set.
func (d DataSet) Command(name, flags string) string {
	return d.Binary + " " + name + " --data " + d.Dir() + " " + flags
}
