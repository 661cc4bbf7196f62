package repo

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/kubewhen/kubewhen/internal/input/paste"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// build is a kustomization that has been built.
type build struct {
	file    string
	objects Unit
}

// kustomizationIn returns the path of a folder's kustomization file, or "".
func kustomizationIn(dir string) string {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if file := filepath.Join(dir, name); isFile(file) {
			return file
		}
	}
	return ""
}

// kustomize builds a kustomization. If that fails, the unit has only the error.
func (r *Reader) kustomize(file string) (unit Unit) {
	r.Progress("Building " + filepath.Dir(file))
	for _, object := range runKustomize(file, nil) {
		relative, _ := filepath.Rel(filepath.Dir(file), object.Name)
		if object.Failure != nil || !r.excludes(object.Name, relative) {
			unit = append(unit, r.keep(object))
		}
	}
	r.builds = append(r.builds, &build{file, unit})
	return unit
}

// kustomizing lets one build run at a time, because Kustomize keeps its schema in a global variable.
var kustomizing sync.Mutex

// runKustomize returns each object as a file that is named after the file that defines it. The edited files take the place of those on disk.
func runKustomize(file string, edited map[string]string) (unit Unit) {
	kustomizing.Lock()
	defer kustomizing.Unlock()
	dir, disk := filepath.Dir(file), &offlineDisk{FileSystem: filesys.MakeFsOnDisk(), edited: edited, root: file}
	defer func() {
		if recover() != nil { // Kustomize panics on some malformed patches.
			unit = Unit{unbuilt("Kustomization", file, 1, errorf("Kustomize crashed while building this folder. Check its patches with `kustomize build`."))}
		}
	}()
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(disk, resolved(dir))
	if err != nil {
		return Unit{cmp.Or(disk.refusal, disk.explain(err))}
	}
	sources := map[string][]definition{}
	for _, object := range built.Resources() {
		source := file
		if origin, _ := object.GetOrigin(); origin != nil { // An object with no origin is reported at the kustomization.
			source = filepath.Join(dir, cmp.Or(origin.Path, origin.ConfiguredIn))
		}
		if _, known := sources[source]; !known {
			sources[source] = definitionsIn(source)
		}
		text, err := yamlOf(object)
		if err != nil {
			return Unit{disk.explain(err)}
		}
		unit = append(unit, generated(source, lineOf(object, sources[source]), string(text), nil))
	}
	return unit
}

// yamlOf writes an object as kustomize build does. It leaves out the schema of a CRD, which is slow to write and is not read.
func yamlOf(object *resource.Resource) ([]byte, error) {
	if object.GetKind() == "CustomResourceDefinition" {
		_ = object.PipeE(yaml.Clear("spec")) // Clearing a field of a map can't fail.
	}
	if err := object.SetOrigin(nil); err != nil {
		return nil, err
	}
	return object.AsYAML()
}

// definition is where a file defines an object.
type definition struct {
	kind, name string
	line       int
}

func definitionsIn(file string) (definitions []definition) {
	content, _ := os.ReadFile(file) // Kustomize has just read it.
	for _, piece := range paste.Split(lines.Decode(string(content))) {
		if !piece.IsData() || strings.Contains(piece.Text, "\nkind: CustomResourceDefinition") {
			continue
		}
		document, _ := piece.ParseData()
		if name := document.Root.Get("metadata", "name"); name != nil {
			definitions = append(definitions, definition{document.Root.Value("kind"), name.Text, piece.After(piece.Text[:name.At]).Line})
		}
	}
	return definitions
}

// lineOf finds the definition of an object whose name may have gained a prefix or a suffix.
func lineOf(object *resource.Resource, definitions []definition) int {
	best := definition{line: 1}
	for _, d := range definitions {
		if d.kind == object.GetKind() && strings.Contains(object.GetName(), d.name) && len(d.name) > len(best.name) {
			best = d
		}
	}
	return best.line
}
