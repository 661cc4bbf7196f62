package kubectl

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Apply creates an object during the simulation, or merges it into the existing object with the same name.
func (k Client) Apply(item *manifest.Item, from cluster.Origin) { k.refuse(from, k.apply(item, from)) }

func (k Client) apply(item *manifest.Item, from cluster.Origin) error {
	if k.unanswered(from) || !admission.For(k.cluster).PassesGate(item) || !admission.For(k.cluster).PassesPriority(item) {
		return nil
	}
	head := item.Object.Head()
	found, _ := k.subjects(command.Target{Kind: head.Kind, Namespace: head.Metadata.Namespace, Names: []string{head.Metadata.Name}})
	if found == nil || manifest.FindKind(head.APIVersion, head.Kind).Plural == "" {
		return k.create(item, from)
	}
	s := found[0]
	if s.node != nil {
		k.updateNode(s.node, item)
		return nil
	}
	stored, known := k.stored(s, from)
	if !known { // The workload was inferred from its pods, so it keeps their count unless the manifest sets replicas.
		stored = item.Stored()
		stored.Applied = nil
		if kube.ReplicatedOf(item.Object) != nil {
			stored.Tree = stored.Tree.Put("spec.replicas", tree.Int(int64(s.workload.Replicas)))
		}
	}
	merged, err := stored.Merged(item)
	if err != nil {
		return err
	}
	return k.update(s, merged, from)
}

// generate runs kubectl create or kubectl run. Unlike apply, it fails if the object already exists.
func (k Client) generate(c *command.Kubectl, from cluster.Origin) error {
	target, object := c.Targets[0], c.Manifest
	if found, _ := k.subjects(target); found != nil {
		return errorf("%s %q already exists. Delete it first, or choose another name.", kube.FindResource(strings.ToLower(target.Kind)).Plural, target.Names[0])
	}
	if c.FromCronJob != "" {
		found, err := k.subjects(command.Target{Kind: "CronJob", Namespace: target.Namespace, Names: []string{c.FromCronJob}})
		if err != nil {
			return err
		}
		cronJob, known := k.stored(found[0], from)
		if !known {
			return errorf("The Job can't be created, because the input doesn't have the manifest of CronJob %s. Paste that manifest.", words.Code(c.FromCronJob))
		}
		object = object.Put("spec", cronJob.Tree.Find("spec.jobTemplate.spec"))
	}
	entry := manifest.ReadObject(object, from.Path, manifest.Inherited{})
	if refusal := entry.Problems.FirstError(); refusal != nil {
		return problem.Sentence(refusal.Message)
	}
	entry.Completed = object
	return k.apply(from.Item.Within(entry), from)
}

func (k Client) create(item *manifest.Item, from cluster.Origin) error {
	head := item.Object.Head()
	switch object := item.Object.(type) {
	case *kube.Node:
		k.cluster.Log(item.ID, "RegisteredNode", "Registered Node "+head.Metadata.Name+" in Controller")
		k.cluster.AddNode(object, item)
	case *kube.Pod:
		owner := k.cluster.AddBarePod(item)
		client := k.cluster.Workload(owner)
		shape := placement.NewShape(owner.Namespace, object.Metadata.Labels, admission.For(k.cluster).AdmitListed(owner, item), nil, &object.Status)
		if admission.For(k.cluster).MayCreatePod(owner, item.Name(), shape) {
			k.cluster.Pod(client.AddPod(item, shape)).Submit()
		} else {
			client.Delete()
		}
	case *kube.Claim:
		if admission.For(k.cluster).PassesClaim(nil, object, item) {
			k.cluster.AddClaim(object, item)
		}
	case *kube.PersistentVolume:
		k.cluster.AddVolume(object, item)
	case kube.Workload:
		w := k.cluster.NewWorkload(head.Kind, head.Metadata.Namespace, head.Metadata.Name, nil)
		k.cluster.Workload(w).Define(item)
		if w.Job != nil && !admission.For(k.cluster).MayCreateJob(w, w.Name) {
			k.cluster.Workload(w).Delete()
		}
		if w.Cron != nil {
			control.AddCronSchedule(k.cluster, w)
		}
	default:
		return k.update(subject{}, item, from)
	}
	return nil
}

// update stores the new version of anything but a Node.
func (k Client) update(s subject, item *manifest.Item, from cluster.Origin) error {
	switch object := item.Object.(type) {
	case *kube.NodeConfig:
		return admission.For(k.cluster).ChangeProfile(latency.Profile(object.Spec.WorkerLatencyProfile), from)
	case *kube.Pod:
		return k.updatePod(s.pod, item)
	case *kube.Claim:
		k.updateClaim(s.claim, object)
	case *kube.PersistentVolume:
		k.updateVolume(s.volume, object)
	case kube.Workload:
		if admission.For(k.cluster).PassesGate(item) {
			k.cluster.Workload(s.workload).Define(item)
		}
	default:
		k.cluster.PutObject(item)
	}
	return nil
}

// updateNode performs kubectl apply's three-way merge. It preserves whatever the kubelet, a controller or a command has set.
func (k Client) updateNode(n *cluster.Node, item *manifest.Item) {
	object, before := item.Object.(*kube.Node), &kube.Node{}
	if n.Item != nil {
		before = n.Item.Object.(*kube.Node)
	}
	described := k.cluster.DescribeNode(object, item)
	n.Item = item
	if object.Spec.Unschedulable != before.Spec.Unschedulable {
		k.cluster.Node(n).Cordon(object.Spec.Unschedulable)
	}
	k.cluster.Node(n).Edit(func(spec *placement.Node) {
		spec.Labels = maps.Clone(spec.Labels)
		maps.DeleteFunc(spec.Labels, func(key, _ string) bool {
			_, was := before.Metadata.Labels[key]
			return was
		})
		for key, value := range described.Labels {
			spec.Labels = spec.Labels.With(key, value)
		}
		if len(object.Spec.Taints)+len(before.Spec.Taints) > 0 {
			managed := slices.DeleteFunc(spec.Taints, func(t kube.Taint) bool {
				return !strings.HasPrefix(t.Key, "node.kubernetes.io/") || slices.Contains(before.Spec.Taints, t) || slices.Contains(described.Taints, t)
			})
			spec.Taints = slices.Concat(described.Taints, managed)
		}
		if len(described.Allocatable) > 0 {
			spec.Allocatable, spec.Unlimited = described.Allocatable, described.Unlimited
		}
	})
}

// updatePod applies an update to a pod. Tolerations can be added, but an existing one can change only its tolerationSeconds.
func (k Client) updatePod(p *cluster.Pod, item *manifest.Item) error {
	object, old := item.Object.(*kube.Pod), p.Shape.Spec
	spec := *admission.For(k.cluster).Admit(&object.Spec, item, "spec")
	for _, t := range old.Tolerations {
		if !slices.ContainsFunc(spec.Tolerations, func(other kube.Toleration) bool {
			other.TolerationSeconds = t.TolerationSeconds
			return other == t
		}) {
			return errors.New("spec.tolerations: Forbidden: existing toleration can not be modified except its tolerationSeconds")
		}
	}
	spec.NodeName, spec.Priority, spec.PreemptionPolicy = old.NodeName, old.Priority, old.PreemptionPolicy
	k.shell.updated[p.ID] = item
	k.cluster.Pod(p).Update(item, &spec)
	return nil
}

// updateClaim copies the mutable fields of a PVC. The other fields are immutable or belong to the volume controller.
func (k Client) updateClaim(claim *cluster.Claim, object *kube.Claim) {
	k.cluster.Claim(claim).Edit(func(own *kube.Claim) {
		own.Metadata.Labels, own.Spec.Resources = object.Metadata.Labels, object.Spec.Resources
		own.Spec.VolumeName, own.Spec.StorageClassName = cmp.Or(own.Spec.VolumeName, object.Spec.VolumeName),
			cmp.Or(own.Spec.StorageClassName, object.Spec.StorageClassName)
	})
}

// updateVolume updates a PersistentVolume. Removing the claimRef of a Released volume makes it Available again.
func (k Client) updateVolume(v *cluster.Volume, object *kube.PersistentVolume) {
	k.cluster.Volume(v).Edit(func(own *kube.PersistentVolume) {
		ref := own.Spec.ClaimRef
		own.Metadata.Labels, own.Spec = object.Metadata.Labels, object.Spec
		if v.Claim != cluster.None {
			own.Spec.ClaimRef = ref
		} else if !reflect.DeepEqual(ref, object.Spec.ClaimRef) {
			own.Status.Phase = "Available"
		}
	})
}
