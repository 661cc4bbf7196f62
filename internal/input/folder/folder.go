// Package folder decides what to do with the files in a folder, from their paths alone. The CLI and the page both follow it.
package folder

import (
	"path"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// ScenarioName is the file that has a folder's Scenario.
const ScenarioName = "kubewhen.yaml"

// kubewhen open gives these names to the input that is not one of the user's files.
const (
	RenderedName = "kubewhen-rendered.yaml"
	DumpName     = "kubewhen-cluster.json"
)

// ChartName is the file that makes a folder a Helm chart.
const ChartName = "Chart.yaml"

var (
	kustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}
	extensions         = []string{".yaml", ".yml", ".json", ".txt", ".tf", ".tfvars"}
	// foreignNames are the files that are never input. kubectl cluster-info dump writes a logs.txt for each pod.
	foreignNames = []string{"logs.txt", "package.json", "package-lock.json"}
)

// Listing sorts the files of a folder. Its paths use slashes, and are relative to the folder.
type Listing struct {
	Kustomizations []string // These are the kustomization files.
	Charts         []string // These are the folders of the Helm charts. Their files and subcharts are not listed.
	Files          []string // These files may be input, which only their content can tell. The folder's Scenario comes last.
	Skipped        []string
}

// IsKustomization reports whether a path names a kustomization file.
func IsKustomization(file string) bool { return slices.Contains(kustomizationNames, path.Base(file)) }

// IsHidden reports whether a file or a folder is left out without a word.
func IsHidden(name string) bool { return strings.HasPrefix(name, ".") }

// IsThirdParty reports whether a folder holds other projects' code, so that it isn't searched.
func IsThirdParty(name string) bool { return name == "node_modules" }

// Contains reports whether a path is inside a folder, or is that folder.
func Contains(folder, file string) bool {
	return folder == "." || file == folder || strings.HasPrefix(file, folder+"/")
}

// List sorts the paths of a folder's files.
func List(paths []string) (l Listing) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(file string) bool { return slices.ContainsFunc(strings.Split(file, "/"), IsHidden) })
	slices.SortFunc(paths, func(a, b string) int { return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/")) })
	var charts []string
	for _, file := range paths {
		if path.Base(file) == ChartName && !slices.ContainsFunc(strings.Split(file, "/"), IsThirdParty) {
			charts = append(charts, path.Dir(file))
		}
	}
	l.Charts = slices.DeleteFunc(slices.Clone(charts), func(inner string) bool {
		return slices.ContainsFunc(charts, func(outer string) bool { return outer != inner && Contains(outer, inner) })
	})
	for _, file := range paths {
		name := path.Base(file)
		switch {
		case slices.ContainsFunc(strings.Split(file, "/"), IsThirdParty):
			l.Skipped = append(l.Skipped, file)
		case IsKustomization(file):
			l.Kustomizations = append(l.Kustomizations, file)
		case file == ScenarioName, slices.ContainsFunc(l.Charts, func(chart string) bool { return Contains(chart, file) }):
		case slices.Contains(foreignNames, name), !hasInputExtension(name):
			l.Skipped = append(l.Skipped, file)
		default:
			l.Files = append(l.Files, file)
		}
	}
	if slices.Contains(paths, ScenarioName) {
		l.Files = append(l.Files, ScenarioName)
	}
	return l
}

func hasInputExtension(file string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(strings.TrimSuffix(file, ".gz"))))
}

// SaySkipped is the one line about the files that were skipped. It first names those that someone might expect to be read. It is "" if there are none.
func SaySkipped(skipped []string) string {
	if len(skipped) == 0 {
		return ""
	}
	const few = 4
	isObvious := func(file string) bool { return !hasInputExtension(file) }
	skipped = append(slices.DeleteFunc(slices.Clone(skipped), isObvious), slices.DeleteFunc(slices.Clone(skipped), hasInputExtension)...)
	return "Skipped " + words.Count(len(skipped), "path") + " that " + words.Pick(len(skipped), "is", "are") + " not input for kubewhen: " + words.SomeNames(skipped, few) + "."
}
