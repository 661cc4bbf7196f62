package repo

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubewhen/kubewhen/internal/input/change"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/paste"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Amend turns the changes to objects that Kustomize built into edits to their kustomizations, so the bases stay as they are.
// It returns the changes that are left. In the given set, it renames those objects to what their kustomization's patches call them.
func (r *Reader) Amend(set change.Set) change.Set {
	left := change.Set{Files: slices.Clone(set.Files), Commands: set.Commands}
	byBuild := map[*build][]*change.Object{}
	for i := range set.Generated {
		object := &set.Generated[i]
		at := slices.IndexFunc(r.builds, func(b *build) bool { return b.defines(object) })
		if at < 0 {
			left.Generated = append(left.Generated, *object)
		} else {
			byBuild[r.builds[at]] = append(byBuild[r.builds[at]], object)
		}
	}
	for _, b := range r.builds {
		objects := byBuild[b]
		edits := r.amend(b, objects)
		if edits == nil { // One object shouldn't cost the others their fixes.
			objects = slices.DeleteFunc(objects, func(object *change.Object) bool {
				isOverridden := r.amend(b, []*change.Object{object}) == nil
				if isOverridden {
					left.Overridden = append(left.Overridden, *object)
				}
				return isOverridden
			})
			edits = r.amend(b, objects)
		}
		left.Files = append(left.Files, edits...)
	}
	return left
}

// defines reports whether the object is one that was built, or was added beside one.
func (b *build) defines(object *change.Object) bool {
	file := object.Source.File
	return slices.ContainsFunc(b.objects, func(built manifest.File) bool {
		return built.Name == file.Name && built.Line == file.Line && built.Text == object.Origin.Text
	})
}

// amendment is the edits to one kustomization.
type amendment struct {
	types.Kustomization
	dir, text string
	added     map[string]string // These are the new files by name.
	failed    bool
}

// amend returns nil if it can't make a kustomization produce the objects.
func (r *Reader) amend(b *build, objects []*change.Object) (edits []change.File) {
	if len(objects) == 0 {
		return nil
	}
	saved, err := os.ReadFile(b.file)
	a := &amendment{dir: filepath.Dir(b.file), text: lines.Unix(lines.Decode(string(saved))), added: map[string]string{}}
	if err != nil || a.Unmarshal([]byte(a.text)) != nil {
		return nil
	}
	for _, object := range objects {
		a.add(object)
	}
	edits = []change.File{{Name: b.file, Path: PatchPath(b.file), Before: string(saved), After: lines.Encode(a.text, string(saved))}}
	edited := map[string]string{resolved(b.file): a.text}
	for _, name := range slices.Sorted(maps.Keys(a.added)) {
		file := filepath.Join(a.dir, name)
		edits, edited[resolved(file)] = append(edits, change.File{Name: file, Path: PatchPath(file), After: a.added[name]}), a.added[name]
	}
	// These run after the patches, and may undo them.
	mayUndo := len(a.Replacements)+len(a.Transformers)+len(a.PatchesJson6902)+len(a.Replicas) > 0 //nolint:staticcheck // Kustomize still applies them.
	if a.failed || mayUndo && !r.produces(runKustomize(b.file, edited), objects) {
		return nil
	}
	return edits
}

func (a *amendment) add(object *change.Object) {
	// A kustomization's patches are applied before its own prefix, suffix and namespace.
	built := object.Object.Head().Metadata.Name
	object.TargetName = strings.TrimSuffix(strings.TrimPrefix(built, a.NamePrefix), a.NameSuffix)
	if a.Namespace != "" {
		object.TargetNamespace = ""
	}
	if object.Before == nil {
		manifest := object.Tree().Put("metadata.name", tree.Str(object.TargetName))
		if a.Namespace != "" {
			manifest = manifest.Without("metadata.namespace")
		}
		a.insert("resources", tree.Str(a.create(object.TargetName+"-"+object.Kind, manifest.YAML())))
		return
	}
	names := []string{built, object.TargetName} // Kustomize's replicas select an object by any name that it has had.
	for _, d := range definitionsIn(object.Source.File.Name) {
		if d.line == object.Source.File.Line {
			names = append(names, d.name)
		}
	}
	patched := *object
	patched.Operations = slices.DeleteFunc(slices.Clone(object.Operations), func(operation change.Operation) bool {
		at := slices.IndexFunc(a.Replicas, func(r types.Replica) bool { return slices.Contains(names, r.Name) })
		isOverridden := at >= 0 && slices.Equal(operation.Path, []string{"spec", "replicas"})
		if isOverridden {
			a.edit(func(d tree.Document) (tree.Edit, error) {
				return d.Set(tree.Index("replicas", at)+".count", operation.Value)
			})
		}
		return isOverridden
	})
	if len(patched.Operations) > 0 {
		name := a.create(object.TargetName+"-"+object.Kind+"-patch", "# "+patched.String()+"\n"+patched.Patch())
		a.insert("patches", tree.MapOf(tree.Str(name).As("path"), object.Target()))
	}
}

// create adds a file with a name that is not taken, and returns that name.
func (a *amendment) create(stem, text string) string {
	name := strings.ToLower(stem) + ".yaml"
	for count := 2; a.added[name] != "" || exists(filepath.Join(a.dir, name)); count++ {
		name = fmt.Sprintf("%s-%d.yaml", strings.ToLower(stem), count)
	}
	a.added[name] = text
	return name
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func (a *amendment) insert(list string, entry *tree.Node) {
	a.edit(func(d tree.Document) (tree.Edit, error) { return d.Insert(list, entry, false) })
}

func (a *amendment) edit(change func(tree.Document) (tree.Edit, error)) {
	for _, piece := range paste.Split(a.text) {
		if document, fault := piece.ParseData(); fault == nil && document.Root != nil {
			document.Above = []string{"secretGenerator", "configMapGenerator"} // The diff then quotes none of their values.
			edit, err := change(document)
			edit.From, edit.To = piece.From+edit.From, piece.From+edit.To
			a.text, a.failed = edit.Apply(a.text), a.failed || err != nil
			return
		}
	}
	a.failed = true
}

// produces reports whether a build has each of the objects as it should be.
func (r *Reader) produces(built Unit, objects []*change.Object) bool {
	loader := load.NewLoader()
	loader.Options = r.Loader.Options
	input := loader.Load(built...)
	return !slices.ContainsFunc(objects, func(object *change.Object) bool {
		item := input.Find(object.Key())
		return item == nil || change.Compare(object.Item, item) != nil
	})
}
