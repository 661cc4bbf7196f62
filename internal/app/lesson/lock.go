package lesson

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const commandKind = "Command"

// lock requires a field, an object or all objects of a kind to stay as they are in the starting YAML.
// It compares the loaded objects. So comments and formatting don't matter, and defining an object a second time doesn't bypass it.
type lock struct{ kind, name, path string }

func parseLock(text string) lock {
	object, path, _ := strings.Cut(strings.ReplaceAll(text, "`", ""), " ")
	kind, name, _ := strings.Cut(object, "/")
	return lock{kind, name, strings.TrimSpace(path)}
}

// readLocks reads the Locked section. If there are any locks, it also locks the kinds that could bypass them, unless the solution changes those.
func (l *Lesson) readLocks(s *section) *Error {
	for _, item := range l.list(s, "Locked") {
		lock := parseLock(item.text)
		if fault := lock.fault(l.start); fault != "" {
			if causes := l.startErrors(); causes != nil && len(lock.items(l.start)) == 0 && lock.name != "" {
				return errorAt(causes[0].Line, "%s", causes[0].Message)
			}
			return errorAt(item.line, "%s", fault)
		}
		l.locks = append(l.locks, lock)
	}
	if l.locks == nil {
		return nil
	}
	solution := loadText(l.Solution)
	for _, implied := range []lock{{kind: "Scenario"}, {kind: commandKind}, {kind: "KubeSchedulerConfiguration"}} {
		if implied.intact(l.start, solution) && !slices.Contains(l.locks, implied) {
			l.locks = append(l.locks, implied)
		}
	}
	return nil
}

// fault describes a typo that would leave the lock with nothing to protect. It is "" for a valid lock.
func (l lock) fault(start *manifest.Input) string {
	kinds := []string{commandKind, manifest.WindowKind}
	for _, kind := range manifest.Kinds {
		kinds = append(kinds, kind.Name)
	}
	items := l.items(start)
	if !slices.Contains(kinds, l.kind) {
		return fmt.Sprintf("%s is not a kind that can be locked.%s Write a lock as `Kind`, `Kind/name` or `Kind/name field.path`.",
			words.Code(l.kind), words.DidYouMean(l.kind, kinds))
	}
	if len(items) == 0 && l.name != "" {
		var ids []string
		for _, object := range start.Items {
			ids = append(ids, object.ID)
		}
		return fmt.Sprintf("The starting YAML has no %s to lock. It contains %s.", words.Code(l.kind+"/"+l.name), cmp.Or(words.SomeNames(ids, 6), "no objects"))
	}
	for _, item := range items {
		if step := unknownStep(reflect.TypeOf(item.Object), tree.Steps(l.path)); step != "" && item.Tree().Find(l.path) == nil {
			return fmt.Sprintf("%s can't be locked, because %s has no field %s there.", words.Code(l.path), words.A(l.kind), words.Code(step))
		}
	}
	return ""
}

// unknownStep returns the first step of a path that the type does not have, or "".
func unknownStep(t reflect.Type, steps []string) string {
	for _, step := range steps {
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
			t = t.Elem()
			continue
		}
		fields := schema.Of(t)
		if fields == nil {
			break
		}
		if !fields.Knows(step) {
			return step
		}
		field := fields.Field(step)
		if field == nil {
			break
		}
		t = field.Type
	}
	return ""
}

// broken tells the student how their YAML breaks the lock, and what to do about it.
func (l lock) broken(start, now *manifest.Input) string {
	had := len(l.items(start)) > 0
	if l.path != "" {
		had = slices.ContainsFunc(l.items(start), func(item *manifest.Item) bool { return item.Tree().Find(l.path) != nil })
	}
	switch {
	case len(l.items(now)) < len(l.items(start)):
		return fmt.Sprintf("This lesson doesn't allow removing or renaming %s. Undo your change, or reset the lesson.", lock{l.kind, l.name, ""}.phrase())
	case had:
		return fmt.Sprintf("This lesson doesn't allow changes to %s. Undo your change, or reset the lesson.", l.phrase())
	}
	return fmt.Sprintf("This lesson must be solved without adding %s. Undo your change, or reset the lesson.", l.phrase())
}

// phrase names what is locked in a sentence, such as "Node objects" or "`spec.replicas` in `Deployment/web`".
func (l lock) phrase() string {
	object := l.kind + " objects"
	switch {
	case l.name != "":
		object = words.Code(l.kind + "/" + l.name)
	case l.kind == commandKind:
		object = "`kubectl` commands"
	}
	if l.path == "" {
		return object
	}
	return words.Code(l.path) + " in " + object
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

// Locked returns the ranges of a student's YAML that the editor should protect from edits.
func (l *Lesson) Locked(input *manifest.Input) (places []manifest.Place) {
	for _, lock := range l.locks {
		if !lock.intact(l.start, input) {
			continue // A broken lock stays editable, so that the student can fix it.
		}
		for _, item := range lock.items(input) {
			if lock.path == "" || item.Tree().Find(lock.path) != nil {
				places = append(places, item.Locate(lock.path))
			}
		}
	}
	return places
}

// HasLocks reports whether any part of the YAML is locked.
func (l *Lesson) HasLocks() bool { return len(l.locks) > 0 }

// Forbids reports whether a lock prevents setting a field of the object with that kind and name.
func (l *Lesson) Forbids(kind, name, path string) bool {
	return l != nil && slices.ContainsFunc(l.locks, func(lock lock) bool {
		// A lock on all Nodes doesn't cover OpenShift's Node/cluster.
		sameObject := lock.name == name || lock.name == "" && kind != "Node" || name == ""
		return lock.kind == kind && sameObject && (lock.path == "" || strings.HasPrefix(path+".", lock.path+"."))
	})
}

// Refuses names the locked part that an edit would change. It returns "" if the edit is allowed.
func (l *Lesson) Refuses(before, after string) string {
	if l == nil || !l.HasLocks() {
		return ""
	}
	was, now := loadText(before), loadText(after)
	for _, lock := range l.locks {
		if lock.intact(l.start, was) && !lock.intact(l.start, now) {
			return lock.String()
		}
	}
	return ""
}
