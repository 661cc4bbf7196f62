// Package static holds the bundled examples, help texts and lessons. It is not part of the public API.
package static

import (
	"slices"
	"strings"
)

// Text returns the content of examples/NAME.yaml, help/NAME.yaml or lessons/NN-ID.md, or "" if there is no such file.
func Text(path string) string { return files()[path] }

// Paths lists a folder's files in order.
func Paths(folder string) (paths []string) {
	for path := range files() {
		if strings.HasPrefix(path, folder+"/") {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}
