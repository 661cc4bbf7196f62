package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/taint"
	"github.com/kubewhen/kubewhen/internal/tree"
)

// refuse reports a command or a change that the cluster would not take.
func (r *Run) refuse(from origin, err error) {
	if err != nil {
		r.warn("Scenario", "Refused", err.Error())
		r.note(from.Item, problem.Error, "refused", from.Path, "%v", err)
	}
}

func (r *Run) execute(c *manifest.Command, from origin) {
	if c.Verb == "drain" && r.Now > from.Cutoff {
		r.warn("Scenario", "DrainSkipped", "The drain does not start: it is past the cutoff of the window "+from.Window)
		r.note(from.Item, problem.Warning, "drain-after-cutoff", from.Path, "This drain never starts: it comes after the cutoff of the window %s.", from.Window)
		return
	}
	subjects, err := r.subjects(c.Target)
	if !c.IgnoreNotFound {
		r.refuse(from, err)
	}
	if len(subjects) == 0 && err == nil {
		r.note(from.Item, problem.Warning, "not-found", from.Path, "No resources found: the selector matches no %s, so this command does nothing.", c.Kind)
	}
	var toDrain []*Node
	for _, s := range subjects {
		switch c.Verb {
		case "drain":
			toDrain = append(toDrain, s.node)
		case "cordon", "uncordon":
			r.cordon(s.node, c.Verb == "cordon")
		case "taint":
			r.refuse(from, r.taintNode(s.node, c.Kubectl))
		case "label":
			r.refuse(from, r.label(s, c.Kubectl, from))
		case "scale":
			r.scale(s.workload, int(c.Replicas))
		case "delete":
			r.delete(s, c.Grace)
		case "patch":
			r.refuse(from, r.patch(s, c.Patch, c.PatchType, from))
		}
	}
	if toDrain != nil {
		r.drain(toDrain, &Drain{origin: from, Removal: c.Removal})
	}
}

func (r *Run) scale(w *Workload, replicas int) {
	w.Replicas, w.readyBelow, w.scaled = replicas, 0, true
	r.touch(w)
	if w.Kind != "Deployment" || !w.Inferred {
		return
	}
	for i, id := range w.children { // with no Deployment in the text to roll out, the newest revision takes all
		if set := r.Workloads[id]; i == len(w.children)-1 {
			r.scale(set, replicas)
		} else {
			r.scale(set, 0)
		}
	}
}

func (r *Run) taintNode(n *Node, c *command.Kubectl) error {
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
	r.editNode(n, func(spec *placement.Node) { spec.Taints = taints })
	r.noteTaints(n)
	r.lifecycle.due = true
	return nil
}

func (r *Run) label(s subject, c *command.Kubectl, from origin) error {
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
	return r.patch(s, tree.MapOf(tree.MapOf(labels.As("labels")).As("metadata")), "merge", from)
}

func (r *Run) delete(s subject, grace Time) {
	switch {
	case s.node != nil:
		r.deleteNode(s.node)
	case s.pod != nil:
		r.log(s.pod.object(), "Killing", "Deleted with kubectl")
		r.disrupt(s.pod, grace)
	case s.workload != nil:
		r.log(s.workload.Key(), "Deleted", "Deleted with kubectl")
		if root := r.Workloads[s.workload.Root]; root.Cron != nil && s.workload.Job != nil && s.workload.Job.Finished == Never {
			r.log(root.Key(), "MissingJob", "Active job went missing: "+s.name)
		}
		r.deleteWorkload(s.workload)
	case s.kind == "Namespace":
		for _, w := range r.Roots() {
			if w.Namespace == s.name && w.Deleted == Never {
				r.deleteWorkload(w)
			}
		}
	default:
		r.configure(func(setting *placement.Setting) { r.dropSetting(setting, kube.ID(s.kind, s.namespace, s.name)) })
	}
}

func (r *Run) dropSetting(setting *placement.Setting, id string) {
	setting.Services = slices.DeleteFunc(setting.Services, func(s *kube.Service) bool { return s.ID() == id })
	r.classes = slices.DeleteFunc(slices.Clone(r.classes), func(c *kube.PriorityClass) bool { return c.ID() == id })
	for _, b := range r.Budgets {
		b.deleted = b.deleted || b.ID() == id
	}
	r.admission++
	r.drainsDue = true
}

func (r *Run) patch(s subject, patch *tree.Node, patchType string, from origin) error {
	current := r.present(s)
	if current == nil {
		return errors.New(s.kind + " " + s.name + " is not in the text, so it cannot be patched. Patch its owner, or paste it")
	}
	item, err := cmp.Or(s.item, from.Item).Patched(current, patch, patchType)
	if err != nil {
		return err
	}
	if s.node != nil {
		object := item.Object.(*kube.Node)
		r.cordon(s.node, object.Spec.Unschedulable)
		r.editNode(s.node, func(spec *placement.Node) {
			spec.Labels = object.Metadata.Labels
			if !slices.Equal(object.Spec.Taints, current.(*kube.Node).Spec.Taints) {
				spec.Taints = object.Spec.Taints
			}
		})
		r.lifecycle.due = true
		return nil
	}
	return r.apply(item, from)
}
