package load

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/printed"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// ownerKey identifies an owner by as much of its name as its pods' names can contain.
func ownerKey(namespace, name string) string {
	return namespace + "/" + name[:min(len(name), printed.LongestBase)]
}

func withoutSuffix(name string) string { return name[:max(0, strings.LastIndexByte(name, '-'))] }

// brood is the rows whose names have the same stem.
type brood struct {
	rows           []int // These are indexes into the input's items.
	nodes          map[string]bool
	sharesNode     bool
	hasSucceeded   bool
	seemsPermanent bool // A row was guessed to be a DaemonSet's, because of its age or its namespace.
}

// correctOwners improves the owners that were guessed for rows one at a time, using the rest of the input.
func (a *assembler) correctOwners(first int) {
	known, broods := a.knownOwners(), map[string]*brood{}
	for i := first; i < len(a.Items); i++ {
		pod, isPod := a.Items[i].Object.(*kube.Pod)
		if !isPod || !isRow(a.Items[i]) {
			continue
		}
		guess := kube.Or(pod.Metadata.Controller(), kube.Owner{})
		key := ownerKey(pod.Metadata.Namespace, guess.Name)
		indexed := known[ownerKey(pod.Metadata.Namespace, withoutSuffix(guess.Name))]
		switch owner, isKnown := known[key]; {
		case guess.Kind != "Job" && guess.Kind != "DaemonSet" && guess.Kind != "ReplicaSet":
		case isKnown:
			a.setOwner(i, owner.Kind, owner.Name)
		case indexed.Kind == "Job" && strings.Trim(guess.Name[len(withoutSuffix(guess.Name)):], "-0123456789") == "": // An Indexed Job adds the index to the name.
			a.setOwner(i, "Job", indexed.Name)
		case guess.Kind != "ReplicaSet" && !printed.IsScheduledJob(guess.Name):
			broods[key] = cmp.Or(broods[key], &brood{nodes: map[string]bool{}})
			broods[key].add(i, pod)
		}
	}
	listed, described := a.countNodes()
	for _, key := range kube.Keys(broods) {
		b, nodes := broods[key], listed
		if a.Items[b.rows[0]].Source.Form == manifest.Description {
			nodes = described
		}
		for _, i := range b.rows {
			a.setOwner(i, b.kind(nodes), a.Items[i].Object.Head().Metadata.Controller().Name)
		}
	}
}

func (b *brood) add(index int, pod *kube.Pod) {
	b.rows = append(b.rows, index)
	b.hasSucceeded = b.hasSucceeded || pod.Status.Phase == "Succeeded"
	b.seemsPermanent = b.seemsPermanent || pod.Metadata.Controller().Kind == "DaemonSet"
	if node := pod.Spec.NodeName; node != "" && !pod.Status.Terminal() && pod.Metadata.DeletionTimestamp.IsZero() {
		b.sharesNode, b.nodes[node] = b.sharesNode || b.nodes[node], true
	}
}

// kind tells a DaemonSet from a Job. A DaemonSet has one pod on most nodes, and its pods never succeed.
func (b *brood) kind(nodes int) string {
	switch {
	case b.hasSucceeded:
	case b.sharesNode && b.seemsPermanent:
		return "ReplicaSet"
	case !b.sharesNode && (b.seemsPermanent || 2*len(b.nodes) > nodes):
		return "DaemonSet"
	}
	return "Job"
}

// countNodes counts the nodes on which a table could list a DaemonSet's pod, and the nodes whose descriptions list their pods.
func (a *assembler) countNodes() (listed, described int) {
	names := map[string]bool{}
	for _, it := range a.Items {
		switch object := it.Object.(type) {
		case *kube.Node:
			if object.Metadata.Origin == kube.FromDescription {
				described++
			}
			if object.Spec.Taints == nil {
				names[object.Metadata.Name] = true
			}
		case *kube.Pod:
			names[object.Spec.NodeName] = true
		}
	}
	delete(names, "")
	return len(names), described
}

// knownOwners finds the workloads that the input has, or that it names as the owners of pods that aren't rows.
func (a *assembler) knownOwners() map[string]kube.Owner {
	known := map[string]kube.Owner{}
	for _, it := range a.Items {
		head := it.Object.Head()
		owner := kube.Owner{Kind: head.Kind, Name: head.Metadata.Name}
		if _, isPod := it.Object.(*kube.Pod); isPod && !isRow(it) {
			owner = kube.Or(head.Metadata.Controller(), owner)
		}
		// A Deployment's name is the stem of its pods' names only if the ReplicaSet's hash was cut off.
		if slices.Contains([]string{"Job", "DaemonSet", "ReplicaSet", "ReplicationController"}, owner.Kind) ||
			owner.Kind == "Deployment" && len(owner.Name) >= printed.LongestBase-1 {
			known[ownerKey(head.Metadata.Namespace, owner.Name)] = owner
		}
	}
	return known
}

func (a *assembler) setOwner(index int, kind, name string) {
	it := a.Items[index]
	if guess := it.Object.Head().Metadata.Controller(); guess.Kind != kind || guess.Name != name {
		a.Items[index] = reread(it, printed.WithOwner(it.Tree(), kind, name))
	}
}

// withControllersCorrected turns a described ReplicaSet into a ReplicationController if that is what its pods call it. kubectl prints the two alike.
func withControllersCorrected(views []*manifest.Item) []*manifest.Item {
	const kind = "ReplicationController"
	named := map[string]bool{}
	for _, it := range views {
		if pod, isPod := it.Object.(*kube.Pod); isPod && !isRow(it) {
			named[ownerID(pod)] = true
		}
	}
	views = slices.Clone(views)
	for i, it := range views {
		if set, isSet := it.Object.(*kube.ReplicaSet); isSet && named[kube.ID(kind, set.Metadata.Namespace, set.Metadata.Name)] {
			n := it.Tree().With("apiVersion", tree.Str("v1")).With("kind", tree.Str(kind))
			views[i] = reread(it, n.Put("spec.selector", n.Get("spec", "selector", "matchLabels")))
		}
	}
	return views
}
