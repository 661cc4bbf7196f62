// Package kubectl carries out commands and applies objects, and refuses what kubectl or the API server would.
package kubectl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/taint"
	"github.com/kubewhen/kubewhen/internal/tree"
)

// Client runs commands against a cluster. It has no state of its own.
type Client struct{ cluster *cluster.Cluster }

// For returns the client for a cluster.
func For(c *cluster.Cluster) Client { return Client{c} }

// refuse reports a command or a change that the cluster would not take.
func (k Client) refuse(from cluster.Origin, err error) {
	if err != nil {
		k.cluster.Warn("Scenario", "Refused", err.Error())
		k.cluster.Note(from.Item, problem.Error, "refused", from.Path, "%v", err)
	}
}

// Execute carries out one command.
func (k Client) Execute(c *manifest.Command, from cluster.Origin) {
	if c.Verb == "drain" && k.cluster.Now > from.Cutoff {
		k.cluster.Warn("Scenario", "DrainSkipped", "The drain does not start: it is past the cutoff of the window "+from.Window)
		k.cluster.Note(from.Item, problem.Warning, "drain-after-cutoff", from.Path,
			"This drain never starts: it comes after the cutoff of the window %s.", from.Window)
		return
	}
	subjects, err := k.subjects(c.Target)
	if !c.IgnoreNotFound {
		k.refuse(from, err)
	}
	if len(subjects) == 0 && err == nil {
		k.cluster.Note(from.Item, problem.Warning, "not-found", from.Path,
			"No resources found: the selector matches no %s, so this command does nothing.", c.Kind)
	}
	var toDrain []int
	for _, s := range subjects {
		switch c.Verb {
		case "drain":
			toDrain = append(toDrain, s.node.ID)
		case "cordon", "uncordon":
			k.cluster.Node(s.node).Cordon(c.Verb == "cordon")
		case "taint":
			k.refuse(from, k.taintNode(s.node, c.Kubectl))
		case "label":
			k.refuse(from, k.label(s, c.Kubectl, from))
		case "scale":
			k.scale(s.workload, int(c.Replicas))
		case "delete":
			k.delete(s, c.Grace)
		case "patch":
			k.refuse(from, k.patch(s, c.Patch, c.PatchType, from))
		}
	}
	if toDrain != nil {
		k.cluster.StartDrain(toDrain, c.Removal, from)
	}
}

func (k Client) scale(w *cluster.Workload, replicas int) {
	k.cluster.Workload(w).Scale(replicas)
	if w.Kind != "Deployment" || !w.Inferred {
		return
	}
	for i, id := range w.Children { // with no Deployment in the text to roll out, the newest revision takes all
		if set := k.cluster.Workloads[id]; i == len(w.Children)-1 {
			k.scale(set, replicas)
		} else {
			k.scale(set, 0)
		}
	}
}

func (k Client) taintNode(n *cluster.Node, c *command.Kubectl) error {
	taints := slices.Clone(n.Taints)
	for _, t := range c.RemoveTaints {
		before := len(taints)
		taints = slices.DeleteFunc(taints, func(own kube.Taint) bool { return own.Key == t.Key && (t.Effect == "" || own.Effect == t.Effect) })
		if len(taints) == before {
			return fmt.Errorf("taint %q not found on %s", strings.TrimSuffix(t.String(), ":"), n.Name)
		}
	}
	for _, t := range c.AddTaints {
		switch i := taint.Index(taints, t.Key, t.Effect); {
		case i < 0:
			taints = append(taints, t)
		case c.Overwrite:
			taints[i] = t
		default:
			return fmt.Errorf("node %s already has %s taint(s) with same effect(s) and --overwrite is false", n.Name, t.Key)
		}
	}
	k.cluster.Node(n).Taint(taints)
	return nil
}

func (k Client) label(s subject, c *command.Kubectl, from cluster.Origin) error {
	labels := tree.MapOf()
	for _, key := range kube.Keys(c.AddLabels) {
		if old, set := s.labels[key]; set && old != c.AddLabels[key] && !c.Overwrite {
			return fmt.Errorf("'%s' already has a value (%s), and --overwrite is false", key, old)
		}
		labels = labels.With(key, tree.Str(c.AddLabels[key]))
	}
	for _, key := range c.RemoveLabels {
		labels = labels.With(key, &tree.Node{})
	}
	return k.patch(s, tree.MapOf(tree.MapOf(labels.As("labels")).As("metadata")), "merge", from)
}

func (k Client) delete(s subject, grace cluster.Time) {
	switch {
	case s.node != nil:
		k.cluster.Node(s.node).Delete()
	case s.pod != nil:
		k.cluster.Log(s.pod.Key(), "Killing", "Deleted with kubectl")
		k.cluster.Pod(s.pod).Disrupt(grace)
	case s.workload != nil:
		k.cluster.Log(s.workload.Key(), "Deleted", "Deleted with kubectl")
		if root := k.cluster.Workloads[s.workload.Root]; root.Cron != nil && s.workload.Job != nil && s.workload.Job.Finished == cluster.Never {
			k.cluster.Log(root.Key(), "MissingJob", "Active job went missing: "+s.name)
		}
		k.cluster.Workload(s.workload).Delete()
	case s.kind == "Namespace":
		for _, w := range k.cluster.Roots() {
			if w.Namespace == s.name && w.Deleted == cluster.Never {
				k.cluster.Workload(w).Delete()
			}
		}
	default:
		k.cluster.Drop(s.kind, kube.ID(s.kind, s.namespace, s.name))
	}
}

func (k Client) patch(s subject, patch *tree.Node, patchType string, from cluster.Origin) error {
	current := k.present(s)
	if current == nil {
		return errors.New(s.kind + " " + s.name + " is not in the text, so it cannot be patched. Patch its owner, or paste it")
	}
	item, err := cmp.Or(s.item, from.Item).Patched(current, patch, patchType)
	if err != nil {
		return err
	}
	if s.node != nil {
		object := item.Object.(*kube.Node)
		k.cluster.Node(s.node).Cordon(object.Spec.Unschedulable)
		k.cluster.Node(s.node).Edit(func(spec *placement.Node) {
			spec.Labels = object.Metadata.Labels
			if !slices.Equal(object.Spec.Taints, current.(*kube.Node).Spec.Taints) {
				spec.Taints = object.Spec.Taints
			}
		})
		return nil
	}
	return k.apply(item, from)
}
