package manifest

import (
	"errors"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schema"
	"github.com/kubewhen/kubewhen/internal/tree"
)

// Patched applies a kubectl patch to the object as it now stands, and reads the result like any other.
func (it *Item) Patched(current kube.Object, patch *tree.Node, patchType string) (*Item, error) {
	before := schema.Encode(current)
	after := tree.Merge(before, patch, patchType == "strategic")
	if patchType == "json" {
		var err error
		if after, err = tree.JSONPatch(before, patch); err != nil {
			return nil, err
		}
	}
	entry := readObject(after, it.Path, context{})
	if refusal := entry.Problems.FirstError(); refusal != nil {
		return nil, errors.New(refusal.Message)
	}
	if entry.ID != current.Head().ID() {
		return nil, errors.New("a patch cannot change an object's kind, name or namespace")
	}
	if workload, ok := entry.Object.(kube.Workload); ok {
		// The old fingerprint covers fields that were not encoded, so it moves by what the patch changed.
		old, path := current.(kube.Workload).Pods()
		template, _ := workload.Pods()
		template.Fingerprint += old.Fingerprint - before.Find(path).Fingerprint(kube.LabelTemplateHash)
	}
	return &Item{Entry: entry, Source: it.Source}, nil
}
