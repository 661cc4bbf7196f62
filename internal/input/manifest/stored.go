package manifest

import (
	"errors"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/patch"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Stored is an object as the API server has it, with all its fields.
type Stored struct {
	Tree *tree.Node
	// Applied is the manifest of the last kubectl apply, or nil.
	Applied *tree.Node
	Like    *Item // where its problems are reported
}

// Stored gives the item's object.
func (it *Item) Stored() Stored {
	if it.stored != nil {
		return Stored{it.stored.Tree, it.stored.Applied, it}
	}
	written := it.manifest()
	s := Stored{Tree: kube.Defaulted(written), Applied: written, Like: it}
	if it.Object.Head().Metadata.Live() {
		s.Applied, _ = tree.ParseJSON(written.Value("metadata", "annotations", kube.AnnotationApplied))
	}
	return s
}

// manifest is the object as it was written, with what it inherits.
func (it *Item) manifest() *tree.Node {
	head := it.Object.Head()
	n := it.Tree().With("apiVersion", tree.Str(head.APIVersion)).With("kind", tree.Str(head.Kind)).Put("metadata.name", tree.Str(it.Name()))
	if head.Metadata.Namespace == "" {
		return n
	}
	return n.Put("metadata.namespace", tree.Str(head.Metadata.Namespace))
}

// Store is for an object that a controller made or has changed, of which only the fields that are read are known.
func Store(object kube.Object, like *Item) Stored {
	return Stored{Tree: kube.Defaulted(Encode(object)), Like: like}
}

// Merged applies a manifest, as kubectl apply does.
func (s Stored) Merged(item *Item) (*Item, error) {
	manifest := item.manifest()
	merged, err := patch.ThreeWay(s.Applied, s.Tree, manifest.With("status", nil))
	if err != nil {
		return nil, err
	}
	s.Applied, s.Like = manifest, item
	return s.Replaced(merged)
}

// Replaced writes a new version of the object, and reads the result like any other.
func (s Stored) Replaced(n *tree.Node) (*Item, error) {
	n = kube.Defaulted(n)
	entry := ReadObject(n, s.Like.Path, Inherited{})
	if refusal := entry.Problems.FirstError(); refusal != nil {
		return nil, errors.New(refusal.Message)
	}
	if entry.Object == nil || entry.ID != kube.ID(s.Tree.Value("kind"), s.Tree.Value("metadata", "namespace"), s.Tree.Value("metadata", "name")) {
		return nil, errors.New("a patch cannot change an object's kind, name or namespace")
	}
	if refusal := kube.ValidateUpdate(s.Tree, n, FindKind(n.Value("apiVersion"), entry.Kind)).FirstError(); refusal != nil {
		return nil, errors.New(refusal.Message + ". Delete " + entry.Name() + " and create it again")
	}
	entry.stored = &Stored{Tree: n, Applied: s.Applied}
	return &Item{Entry: entry, Source: s.Like.Source}, nil
}

// Encode keeps a template's fingerprint, though the fields that are left out had a part in it.
func Encode(object kube.Object) *tree.Node {
	n := schema.Encode(object)
	workload, ok := object.(kube.Workload)
	if !ok {
		return n
	}
	template, path := workload.Pods()
	rest := template.Fingerprint - kube.TemplateFingerprint(n.Find(path))
	if rest == 0 {
		return n
	}
	return n.Put(path+".metadata.annotations["+kube.AnnotationUnread+"]", tree.Str(strconv.FormatUint(rest, 36)))
}
