package repo

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/folder"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// findRivals looks for a workload that two plain files define differently. If they are in different folders, the user has to choose.
func (s *search) findRivals(plain []*manifest.Item) error {
	var reason string
	var choices, replaced []string
	for _, last := range plain {
		for item := last; item.Replaces != nil; item = item.Replaces {
			earlier, later := item.Replaces.Source, item.Source
			isLive := item.Replaces.Object.Head().Metadata.Live() // A manifest beside a dump is meant to be applied over it.
			switch {
			case isLive || earlier.File == later.File || earlier.Text == later.Text:
			case filepath.Dir(earlier.File.Name) == filepath.Dir(later.File.Name):
				replaced = append(replaced, item.ID)
			default:
				reason = cmp.Or(reason, fmt.Sprintf("%s %s is in both %s and %s, so they are not one cluster.",
					item.Kind, words.Code(item.Name()), words.Code(earlier.File.Name), words.Code(later.File.Name)))
				choices = append(choices, s.branch(earlier.File.Name, later.File.Name), s.branch(later.File.Name, earlier.File.Name))
			}
		}
	}
	if reason != "" {
		return s.ask(reason, slices.Compact(slices.Sorted(slices.Values(choices))))
	}
	if replaced = slices.Compact(replaced); replaced != nil {
		s.Note(fmt.Sprintf("Several files in one folder define %s. Only the last file by name counts, as with `kubectl apply`. To leave one out, use `--exclude`.", words.SomeNames(replaced, 3)))
	}
	return nil
}

// branch is the largest part of the tree that has a file but not another.
func (s *search) branch(file, other string) string {
	for !folder.Contains(filepath.ToSlash(filepath.Dir(file)), filepath.ToSlash(other)) {
		file = filepath.Dir(file)
	}
	relative, _ := filepath.Rel(s.root, file) // The file was found in the root.
	return relative
}
