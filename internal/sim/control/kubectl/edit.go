package kubectl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/patch"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// edit runs the commands that write a new version of an object.
func (k Client) edit(s subject, c *command.Kubectl, from cluster.Origin) error {
	stored, known := k.stored(s, from)
	if !known {
		return errorf("%s %s can't be changed because its manifest is not in the input. Add the manifest, or change its owner instead.",
			s.kind, words.Code(s.name))
	}
	var edited *tree.Node
	var err error
	switch c.Verb { //nolint:exhaustive // actOn passes only the verbs that edit an object.
	case command.Label:
		edited, err = withPairs(stored.Tree, "labels", c)
	case command.Annotate:
		edited, err = withPairs(stored.Tree, "annotations", c)
	case command.SetImage:
		edited, err = withImages(stored.Tree, s, c.Add)
	case command.Restart:
		edited, err = k.restarted(stored.Tree)
	case command.Pause, command.Resume:
		edited, err = paused(stored.Tree, c.Verb == command.Pause)
	case command.Undo:
		edited, err = k.undone(stored.Tree, s.workload, int(c.ToRevision), from)
	default:
		edited, err = k.patched(stored.Tree, s, c, from)
	}
	if err != nil {
		return err
	}
	item, err := stored.Replaced(edited)
	if err != nil {
		return err
	}
	if s.node != nil {
		k.patchNode(s.node, item.Object.(*kube.Node))
		return nil
	}
	return k.update(s, item, from)
}

// patched applies a patch. It also handles a stripped copy of the input, whose templates omit the fields that the simulation does not read.
func (k Client) patched(object *tree.Node, s subject, c *command.Kubectl, from cluster.Origin) (*tree.Node, error) {
	edited, err := patch.Apply(object, c.Patch, c.PatchType)
	workload, isWorkload := s.object.(kube.Workload)
	if !isWorkload {
		return edited, err
	}
	_, path := workload.Pods()
	annotations := path + ".metadata.annotations"
	if object.Find(annotations).Get(kube.AnnotationUnread) == nil || !strings.Contains(c.Patch.JSON(), "template") {
		return edited, err
	}
	k.cluster.Assume(from.Item, from.Path,
		"The pod template of %s is a stripped copy, so patching a field that was removed from it is assumed to change the template.", words.Code(s.name))
	if errors.Is(err, patch.ErrMissingPath) {
		return object.Put(annotations+"[patched]", tree.Str(strconv.FormatUint(c.Patch.Fingerprint(), 36))), nil
	}
	return edited, err
}

func withPairs(object *tree.Node, field string, c *command.Kubectl) (*tree.Node, error) {
	pairs := object.Get("metadata", field).With("", nil)
	for _, key := range kube.Keys(c.Add) {
		if old := pairs.Get(key); old != nil && old.Text != c.Add[key] && !c.Overwrite {
			quoted := old.Text
			if c.Verb == command.Annotate && !(kube.Annotations{}).Keeps(key) {
				quoted = kube.Hidden
			}
			return nil, fmt.Errorf("'%s' already has a value (%s), and --overwrite is false", key, quoted)
		}
		pairs = pairs.With(key, tree.Str(c.Add[key]))
	}
	for _, key := range c.Remove {
		pairs = pairs.With(key, nil)
	}
	return object.Put("metadata."+field, pairs), nil
}

func withImages(object *tree.Node, s subject, images kube.Labels) (*tree.Node, error) {
	path := "spec"
	if s.workload != nil {
		_, path = kube.SpecOf(s.object)
	}
	var names []string
	for _, field := range []string{path + ".containers", path + ".initContainers"} {
		containers := slices.Clone(object.Find(field).Items())
		for i, container := range containers {
			names = append(names, container.Value("name"))
			if image := cmp.Or(images[container.Value("name")], images["*"]); image != "" {
				containers[i] = container.With("image", tree.Str(image))
			}
		}
		if containers != nil {
			object = object.Put(field, tree.ListOf(containers...))
		}
	}
	for _, name := range kube.Keys(images) {
		if name != "*" && !slices.Contains(names, name) {
			return nil, errorf("unable to find container named %q. %s has the %s %s.",
				name, words.Code(s.name), words.Pick(len(names), "container", "containers"), words.And(words.Codes(names)))
		}
	}
	return object, nil
}

func (k Client) patchNode(n *cluster.Node, object *kube.Node) {
	retainted := !slices.Equal(object.Spec.Taints, n.Taints)
	k.cluster.Node(n).Cordon(object.Spec.Unschedulable)
	k.cluster.Node(n).Edit(func(spec *placement.Node) {
		spec.Labels = object.Metadata.Labels
		if retainted {
			spec.Taints = object.Spec.Taints
		}
	})
}

// stored returns the object as the API server would store it now. It reports false if too little is known about the object.
func (k Client) stored(s subject, from cluster.Origin) (manifest.Stored, bool) {
	like := cmp.Or(s.item, from.Item)
	switch {
	case s.node != nil:
		header := kube.Header{APIVersion: "v1", Kind: "Node", Metadata: kube.Meta{Name: s.name, Labels: s.labels, UID: "live"}}
		return manifest.Store(&kube.Node{Header: header, Spec: kube.NodeSpec{Taints: s.node.Taints, Unschedulable: s.node.Unschedulable}}, like), true
	case s.pod != nil:
		return k.storedPod(s.pod, like), true
	case s.object == nil:
		return manifest.Stored{}, false
	case s.claim != nil && s.claim.Item != nil: // Use the PVC as written, because a manifest omits the fields that controllers fill in.
		return s.item.Stored(), true
	case s.item == nil || s.item.Object != s.object:
		return manifest.Store(s.object, like), true
	}
	stored := s.item.Stored()
	if kube.ReplicatedOf(s.object) != nil {
		stored.Tree = stored.Tree.Put("spec.replicas", tree.Int(int64(s.workload.Replicas)))
	}
	return stored, true
}

func (k Client) storedPod(p *cluster.Pod, like *manifest.Item) manifest.Stored {
	pod := &kube.Pod{Header: kube.Header{APIVersion: "v1", Kind: "Pod"}, Spec: *p.Shape.Spec}
	pod.Metadata = kube.Meta{Name: p.ShortName(), Namespace: p.Shape.Namespace, Labels: p.Shape.Labels,
		Annotations: p.Meta.Annotations, Finalizers: p.Finalizers()}
	if p.Tracked {
		pod.Metadata.Finalizers = append(pod.Metadata.Finalizers, kube.JobTracking)
	}
	if p.Node != cluster.None {
		pod.Spec.NodeName = k.cluster.Nodes[p.Node].Name
	}
	stored := manifest.Store(pod, like)
	if written := cmp.Or(k.shell.updated[p.ID], p.Item); written != nil { // The manifest has the fields that the simulation ignores, but no later changes.
		now := stored.Tree
		stored = written.Stored()
		for _, path := range []string{"metadata.finalizers", "spec.tolerations", "spec.nodeName"} {
			stored.Tree = stored.Tree.Put(path, now.Find(path))
		}
	}
	stored.Tree = stored.Tree.Put("metadata.uid", tree.Str("live"))
	return stored
}
