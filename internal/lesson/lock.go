package lesson

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/tree"
)

// lock holds a field, an object or all objects of a kind as the start has them.
// It is judged on what is loaded, so defining the object a second time does not get round it.
type lock struct{ kind, name, path string }

func parseLock(text string) lock {
	object, path, _ := strings.Cut(strings.ReplaceAll(text, "`", ""), " ")
	kind, name, _ := strings.Cut(object, "/")
	return lock{kind, name, strings.TrimSpace(path)}
}

func (l lock) String() string {
	return strings.TrimSpace(strings.TrimSuffix(l.kind+"/"+l.name, "/") + " " + l.path)
}

func (l lock) items(input *manifest.Input) []*manifest.Item {
	return slices.DeleteFunc(slices.Clone(input.Items), func(item *manifest.Item) bool {
		return item.Kind != l.kind || l.name != "" && !strings.HasSuffix(item.ID, "/"+l.name) ||
			l.name == "" && item == input.Find(manifest.NodeConfigKey)
	})
}

func (l lock) intact(start, now *manifest.Input) bool {
	fingerprints := func(input *manifest.Input) (all []uint64) {
		for _, item := range l.items(input) {
			content := item.Tree().Find(l.path)
			if command, ok := item.Object.(*manifest.Command); ok {
				content = tree.Str(command.Text)
			}
			all = append(all, tree.Str(item.ID).Fingerprint()+content.Fingerprint())
		}
		slices.Sort(all)
		return all
	}
	return slices.Equal(fingerprints(start), fingerprints(now))
}

// Locked returns the ranges of a learner's text that the editor should guard.
func (l *Lesson) Locked(input *manifest.Input) (places []manifest.Place) {
	for _, lock := range l.locks {
		if !lock.intact(l.start, input) {
			continue // or it could not be put right
		}
		for _, item := range lock.items(input) {
			if lock.path == "" || item.Tree().Find(lock.path) != nil {
				places = append(places, item.Locate(lock.path))
			}
		}
	}
	return places
}
