package manifest

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/patch"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Stored is an object as the API server has it, with all its fields.
type Stored struct {
	Tree *tree.Node
	// Applied is the manifest of the last kubectl apply, or nil.
	Applied *tree.Node
	Like    *Item // The object's problems are reported at this item.
}

// Stored returns the item's object as the API server would store it.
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

// Store builds a Stored for an object that a controller created or changed. It has only the fields that the engine reads.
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

// Replaced validates a new version of the object as the API server would, and returns it as an item.
func (s Stored) Replaced(n *tree.Node) (*Item, error) {
	n = kube.Defaulted(n)
	entry := ReadObject(n, s.Like.Path, Inherited{})
	if refusal := entry.Problems.FirstError(); refusal != nil {
		return nil, errors.New(refusal.Message)
	}
	if entry.Object == nil || entry.ID != kube.ID(s.Tree.Value("kind"), s.Tree.Value("metadata", "namespace"), s.Tree.Value("metadata", "name")) {
		return nil, problem.Sentence("A patch can't change the kind, name or namespace of an object. Create a new object instead.")
	}
	if refusal := kube.ValidateUpdate(s.Tree, n, FindKind(n.Value("apiVersion"), entry.Kind)).FirstError(); refusal != nil {
		return nil, problem.Sentence(fmt.Sprintf("%s To make this change, delete %s and create it again.", words.Sentence(refusal.Message), words.Code(entry.Name())))
	}
	entry.stored = &Stored{Tree: n, Applied: s.Applied}
	return &Item{Entry: entry, Source: s.Like.Source}, nil
}

// Encode converts an object into a tree. The fields that it omits are part of the pod template's fingerprint,
// so it adds an annotation that keeps the fingerprint the same.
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
