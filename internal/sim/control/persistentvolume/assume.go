package persistentvolume

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Missing PVCs and volumes are assumed to exist only when the input is clearly incomplete.

// verdictOn returns what the real scheduler reported about a pod's PVCs in the dump.
func verdictOn(p *cluster.Pod) kube.VolumeVerdict {
	if !p.Unschedulable {
		return kube.VolumeVerdict{}
	}
	return kube.FindCondition(p.Item.Object.(*kube.Pod).Status.Conditions, "PodScheduled").Message
}

func isLive(p *cluster.Pod) bool { return p.Item != nil && !p.Item.Object.(*kube.Pod).New() }

// assumeClaim creates a PVC that a pod uses but the input omits. It returns nil if the PVC appears to be really missing.
func (c *Controller) assumeClaim(p *cluster.Pod, source *kube.Volume) *cluster.Claim {
	in, name := c.cluster, source.ClaimName(p.ShortName())
	template := &kube.ClaimTemplate{Spec: kube.ClaimSpec{AccessModes: []string{kube.ReadWriteOnce}}}
	if set, isSet := in.Root(p).Object.(*kube.StatefulSet); isSet {
		for i, own := range set.Spec.VolumeClaimTemplates {
			if name == own.Metadata.Name+"-"+p.ShortName() {
				template = &set.Spec.VolumeClaimTemplates[i]
			}
		}
	}
	if !isLive(p) && in.Input.Mentions("PersistentVolumeClaim") && template.Metadata.Name == "" {
		return nil
	}
	object := template.Claim(p.Shape.Namespace, name)
	if isLive(p) || template.Metadata.Name == "" {
		object.Status.Phase = "Bound"
	}
	claim := in.AddClaim(object, nil)
	if verdictOn(p).NotFound { // Record it as deleted, so that it is not assumed again for a replacement pod.
		in.Claim(claim).Remove()
	}
	return claim
}

// hostOf returns the node on which the input shows the PVC in use, or nil.
func (c *Controller) hostOf(claim *cluster.Claim) *cluster.Node {
	for p := range c.cluster.UsersOf(claim.Key()) {
		if p.Node != cluster.None && isLive(p) && (p.Mounted != cluster.Never || claim.Status.Phase != "Pending") {
			return c.cluster.Nodes[p.Node]
		}
	}
	return nil
}

// isFailing reports whether the dump shows a pod waiting for the PVC to be bound. A manually added StorageClass is assumed to fix that.
func (c *Controller) isFailing(claim *cluster.Claim) bool {
	s, class := c.states.Of(claim.ID), c.classOf(claim)
	for p := range c.cluster.UsersOf(claim.Key()) {
		s.failing = s.failing || verdictOn(p).Unbound
	}
	return s.failing && (class == nil || class.Metadata.Live())
}

// lacksClasses reports whether the PVC probably has a StorageClass that the input omits. A PVC from a live cluster that names no class really has none.
func (c *Controller) lacksClasses(claim *cluster.Claim) bool {
	name, stated := claim.Class()
	return !c.cluster.Input.Mentions("StorageClass") && (name != "" || !stated && !claim.Metadata.Live() && claim.Status.Phase == "")
}

// assumeVolume creates a PVC's missing volume in the location that the input suggests.
// If there is no hint, the volume is created wherever the first pod is scheduled.
func (c *Controller) assumeVolume(claim *cluster.Claim, host *cluster.Node) {
	in := c.cluster
	claim.Assumed = true
	host = cmp.Or(host, in.FindNode(claim.Metadata.Annotations[kube.AnnotationSelectedNode]))
	if host != nil {
		c.assumeOn(claim, host)
		return
	}
	for p := range in.UsersOf(claim.Key()) {
		if refused := verdictOn(p).Elsewhere; refused > 0 {
			c.assumeElsewhere(claim, p, int(refused))
			return
		}
	}
	c.states.Of(claim.ID).class, _ = claim.Class()
	in.Claim(claim).Edit(func(object *kube.Claim) {
		object.Spec.VolumeName, object.Status.Phase, object.Spec.StorageClassName = "", "", &kube.AssumedClass.Metadata.Name
		for _, key := range []string{kube.AnnotationBetaClass, kube.AnnotationBound, kube.AnnotationSelectedNode} {
			delete(object.Metadata.Annotations, key)
		}
	})
	c.provisionForNamedNode(claim)
}

// assumeOn provisions the PVC's volume for the given node. An assumed PVC that is in use on several nodes is treated as ReadWriteMany.
func (c *Controller) assumeOn(claim *cluster.Claim, host *cluster.Node) {
	for p := range c.cluster.UsersOf(claim.Key()) {
		if isLive(p) && p.Mounted != cluster.Never && p.Node != host.ID && claim.Item == nil {
			c.cluster.Claim(claim).Edit(func(object *kube.Claim) { object.Spec.AccessModes = []string{kube.ReadWriteMany} })
			break
		}
	}
	c.provision(claim, host)
}

// provisionForNamedNode provisions a volume for a pod that bypasses the scheduler.
// Too little is known about the StorageClass to justify blocking the pod.
func (c *Controller) provisionForNamedNode(claim *cluster.Claim) {
	for p := range c.cluster.UsersOf(claim.Key()) {
		if p.Node != cluster.None {
			c.provision(claim, c.cluster.Nodes[p.Node])
			return
		}
	}
}

// assumeElsewhere creates the volume in the zone that explains how many nodes the real scheduler filtered out because of the volume.
func (c *Controller) assumeElsewhere(claim *cluster.Claim, p *cluster.Pod, refused int) {
	in, spec := c.cluster, p.Shape.Spec
	open, total := map[string]int{}, 0
	for _, n := range in.Nodes {
		passes := 0
		if !n.Unschedulable && in.Matcher.Repels(spec.Tolerations, n.Taints) == nil && spec.SelectsNode(n.Name, n.Labels) {
			passes = 1
		}
		open[n.Labels[kube.LabelZone]] += passes
		total += passes
	}
	zones := slices.DeleteFunc(kube.Keys(open), func(zone string) bool { return open[zone] > 0 || zone == "" })
	var where string
	if len(zones) == 1 && refused == total {
		where = "zone " + words.Code(zones[0])
	} else {
		zones, where = []string{"(not in the input)"}, "a zone that has no nodes in the input"
	}
	provisioner, _ := c.provisionerOf(claim)
	c.makeVolume(claim, provisioner, kube.Requirement{Key: kube.LabelZone, Operator: "In", Values: zones})
	in.Note(p.Item, problem.Note, problem.VolumeAssumed, "spec.volumes",
		"The volume of PVC %s is assumed to be in %s. The input doesn't include the volume, but it shows that the scheduler filtered out %s because of it. "+
			"Add the PVCs and PersistentVolumes to the input for an exact result.",
		words.Code(claim.Metadata.Name), where, words.Count(refused, "node"))
}

func (c *Controller) noteAssumed(claim *cluster.Claim, provisioner kube.Provisioner, known bool) {
	in, item, path := c.cluster, claim.Item, "spec"
	claim.Assumed = true
	for p := range in.UsersOf(claim.Key()) {
		if item == nil {
			item, path = in.Root(p).Item, in.Root(p).SpecPath()
		}
	}
	own, _ := claim.Class()
	class, missing := cmp.Or(c.states.Of(claim.ID).class, own), "The input doesn't include its PersistentVolume."
	switch {
	case known:
	case provisioner.Name != kube.AssumedClass.Provisioner && provisioner.Name != "":
		missing = fmt.Sprintf("Its provisioner, %s, is not one that kubewhen knows.", words.Code(provisioner.Name))
	case class != "" && class != kube.AssumedClass.Metadata.Name && c.findClass(class) == nil:
		missing = fmt.Sprintf("The input doesn't include its StorageClass, %s.", words.Code(class))
	case !in.Input.Mentions("PersistentVolumeClaim") && claim.Size().Text == "":
		missing = "The input doesn't include this PVC."
	case !in.Input.Mentions("StorageClass"):
		missing = "The input doesn't include any StorageClass."
	}
	what := "a volume that any node can use"
	if where := in.Volumes[claim.Volume].Location(); where != "" {
		what = "a volume " + where + ", where its first pod is scheduled"
	} else if control.IsExclusive(in, in.Volumes[claim.Volume]) {
		what = "a volume that can attach to any node, but only to one at a time"
	}
	in.Note(item, problem.Note, problem.VolumeAssumed, path,
		"PVC %s is assumed to have %s. %s Add the PVCs, PersistentVolumes and StorageClasses to the input for an exact result.",
		words.Code(claim.Metadata.Name), what, missing)
}
