package persistentvolume

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// What a text leaves out is filled in only where it plainly describes more than it lists.

// verdictOn is what the dump's scheduler said of a pod's claims.
func verdictOn(p *cluster.Pod) kube.VolumeVerdict {
	if !p.Unschedulable {
		return kube.VolumeVerdict{}
	}
	return kube.FindCondition(p.Item.Object.(*kube.Pod).Status.Conditions, "PodScheduled").Message
}

func isLive(p *cluster.Pod) bool { return p.Item != nil && !p.Item.Object.(*kube.Pod).New() }

// assumeClaim gives nil if the claim is really missing.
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
	if verdictOn(p).NotFound { // so that its replacements do not assume it either
		in.Claim(claim).Remove()
	}
	return claim
}

// hostOf is the node on which the text shows the claim in use, or nil.
func (c *Controller) hostOf(claim *cluster.Claim) *cluster.Node {
	for p := range c.cluster.UsersOf(claim.Key()) {
		if p.Node != cluster.None && isLive(p) && (p.Mounted != cluster.Never || claim.Status.Phase != "Pending") {
			return c.cluster.Nodes[p.Node]
		}
	}
	return nil
}

// isFailing reports whether the dump shows a pod waiting for the claim to be bound. A class written by hand is taken to mend that.
func (c *Controller) isFailing(claim *cluster.Claim) bool {
	s, class := c.states.Of(claim.ID), c.classOf(claim)
	for p := range c.cluster.UsersOf(claim.Key()) {
		s.failing = s.failing || verdictOn(p).Unbound
	}
	return s.failing && (class == nil || class.Metadata.Live())
}

// lacksClasses reports whether the claim has a class that the text does not describe. One that a cluster has left with none has none.
func (c *Controller) lacksClasses(claim *cluster.Claim) bool {
	name, stated := claim.Class()
	return !c.cluster.Input.Mentions("StorageClass") && (name != "" || !stated && !claim.Metadata.Live() && claim.Status.Phase == "")
}

// assumeVolume makes it where the text shows that it is. If it shows nothing, the volume is where the first pod goes.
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

// assumeOn takes a claim that is in use on several nodes to be tied to none.
func (c *Controller) assumeOn(claim *cluster.Claim, host *cluster.Node) {
	for p := range c.cluster.UsersOf(claim.Key()) {
		if isLive(p) && p.Mounted != cluster.Never && p.Node != host.ID && claim.Item == nil {
			c.cluster.Claim(claim).Edit(func(object *kube.Claim) { object.Spec.AccessModes = []string{kube.ReadWriteMany} })
			break
		}
	}
	c.provision(claim, host)
}

// provisionForNamedNode is for a pod that passes by the scheduler. Too little is known of the class to hold it up.
func (c *Controller) provisionForNamedNode(claim *cluster.Claim) {
	for p := range c.cluster.UsersOf(claim.Key()) {
		if p.Node != cluster.None {
			c.provision(claim, c.cluster.Nodes[p.Node])
			return
		}
	}
}

// assumeElsewhere looks for the zone that accounts for the number of nodes that the dump's scheduler refused over the volume.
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
	if len(zones) != 1 || refused != total {
		zones = []string{"(not in the text)"}
	}
	provisioner, _ := c.provisionerOf(claim)
	c.makeVolume(claim, provisioner, kube.Requirement{Key: kube.LabelZone, Operator: "In", Values: zones})
	in.Note(p.Item, problem.Note, problem.VolumeAssumed, "spec.volumes",
		"The volume of %s is not in the text. The dump's scheduler refused %s over it, so it is taken to be in zone %s. Paste the claims and the volumes too.",
		claim.Metadata.Name, words.Count(refused, "node"), zones[0])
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
	class, lack := cmp.Or(c.states.Of(claim.ID).class, own), "its volume is not in the text"
	switch {
	case known:
	case provisioner.Name != kube.AssumedClass.Provisioner && provisioner.Name != "":
		lack = "its provisioner " + provisioner.Name + " is not known"
	case class != "" && class != kube.AssumedClass.Metadata.Name && c.findClass(class) == nil:
		lack = "its class " + class + " is not in the text"
	case !in.Input.Mentions("PersistentVolumeClaim") && claim.Size().Text == "":
		lack = "it is not in the text"
	case !in.Input.Mentions("StorageClass"):
		lack = "the text has no StorageClass"
	}
	what := "a volume that any node can use"
	if where := in.Volumes[claim.Volume].Where(); where != "" {
		what = "a disk " + where + ", where its first pod is"
	} else if control.IsExclusive(in, in.Volumes[claim.Volume]) {
		what = "a disk that any node can have, one at a time"
	}
	in.Note(item, problem.Note, problem.VolumeAssumed, path,
		"The claim %s is taken to have %s: %s. To be sure, paste the claims, the volumes and the classes.", claim.Metadata.Name, what, lack)
}
