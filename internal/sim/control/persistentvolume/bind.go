package persistentvolume

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
)

// bind finds or provisions a volume for an unbound PVC, unless binding has to wait for the scheduler.
func (c *Controller) bind(claim *cluster.Claim) {
	in := c.cluster
	if claim.Status.Phase == "Lost" {
		return
	}
	c.setDefaultClass(claim)
	host := c.hostOf(claim)
	if claim.Spec.VolumeName != "" {
		c.bindNamed(claim, host)
		return
	}
	class, selected := c.classOf(claim), in.FindNode(claim.Metadata.Annotations[kube.AnnotationSelectedNode])
	waits := class != nil && class.VolumeBindingMode == kube.FirstConsumer
	if v := c.match(claim, host, waits && host == nil); v != nil {
		in.Claim(claim).Bind(v)
		return
	}
	switch {
	case host == nil && c.isFailing(claim):
	case host != nil || claim.Status.Phase == "Bound" || class == nil && c.lacksClasses(claim):
		c.assumeVolume(claim, host)
	case class == nil || !class.Provisions():
	case waits && selected != nil:
		c.provision(claim, selected)
	case class == kube.AssumedClass:
		c.provisionForNamedNode(claim)
	case !waits:
		c.provisionAtOnce(claim, class)
	}
}

// setDefaultClass assigns the default StorageClass to a PVC that does not name one.
func (c *Controller) setDefaultClass(claim *cluster.Claim) {
	if _, stated := claim.Class(); stated || claim.Bound() || claim.Status.Phase == "Bound" {
		return
	}
	if name := control.DefaultClass(c.cluster); name != "" {
		c.cluster.Claim(claim).Edit(func(object *kube.Claim) { object.Spec.StorageClassName = &name })
	}
}

// classOf returns the PVC's StorageClass. It returns nil if the PVC names no class or the class does not exist.
func (c *Controller) classOf(claim *cluster.Claim) *kube.StorageClass {
	name, _ := claim.Class()
	if name == kube.AssumedClass.Metadata.Name {
		return kube.AssumedClass
	}
	return c.findClass(name)
}

func (c *Controller) findClass(name string) *kube.StorageClass {
	if item := c.cluster.FindObject("StorageClass", name); item != nil {
		return item.Object.(*kube.StorageClass)
	}
	return nil
}

// bindNamed binds a PVC that requests a specific volume by name.
func (c *Controller) bindNamed(claim *cluster.Claim, host *cluster.Node) {
	v, shown := c.cluster.FindVolume(claim.Spec.VolumeName), claim.Bound() || claim.Status.Phase == "Bound" || host != nil
	class, _ := claim.Class()
	switch {
	case v == nil && shown:
		c.assumeVolume(claim, host)
	case v == nil || v.Claim != cluster.None:
	case shown, v.KeptFor(claim.Claim), v.Spec.ClaimRef == nil && v.Class() == class && v.Holds(claim.Claim) && v.Offers(claim.Claim):
		c.cluster.Claim(claim).Bind(v)
	}
}

// match returns the volume that is reserved for the PVC, or else the smallest suitable one. The host may be nil.
func (c *Controller) match(claim *cluster.Claim, host *cluster.Node, onlyKept bool) (best *cluster.Volume) {
	in := c.cluster
	c.free = cluster.Sweep(c.free, func(id int) bool { return in.Volumes[id].Claim != cluster.None || in.Volumes[id].Gone != cluster.Never })
	in.Charge(len(c.free))
	for _, id := range c.free {
		switch v := in.Volumes[id]; {
		case v.KeptFor(claim.Claim) && v.Holds(claim.Claim) && v.Offers(claim.Claim):
			return v
		case onlyKept || !v.Suits(claim.Claim) || host != nil && !v.Reaches(host.Labels):
		// The volume controller prefers the volumes with the fewest access modes.
		case best == nil || cmp.Or(len(v.Spec.AccessModes)-len(best.Spec.AccessModes), cmp.Compare(v.Size().Value, best.Size().Value)) < 0:
			best = v
		}
	}
	return best
}
