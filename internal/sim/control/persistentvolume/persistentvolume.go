// Package persistentvolume binds PVCs to volumes and reclaims released volumes.
// It simulates the volume controller, the provisioners, the ephemeral volume controller and the finalizer that protects a PVC in use.
package persistentvolume

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	pods    []int // pods whose PVCs may not exist yet
	refused []int // pods whose own PVCs the API server has rejected
	claims  []int // PVCs that have changed
	unbound []int // PVCs for which no volume was found
	free    []int // unbound volumes, some of which may have been bound since
	retry   bool  // whether something has changed that could help the unbound PVCs
	states  cluster.Table[state]
}

type state struct {
	queued, waiting bool
	class           string // the PVC's real StorageClass, while it uses the assumed one
	failing         bool   // whether the dump shows that the PVC is not getting a volume
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	notice := func(p *cluster.Pod) {
		if p.HasClaims {
			c.pods = append(c.pods, p.ID)
		}
	}
	in.On.PodPending.Watch(notice)
	in.On.PodBound.Watch(func(b cluster.Binding) {
		if b.Pod.Attempt == cluster.None {
			notice(b.Pod)
		}
	})
	in.On.PodChanged.Watch(func(p *cluster.Pod) {
		if p.Gone != cluster.Never {
			notice(p)
		}
	})
	in.On.ClaimChanged.Watch(c.enqueue)
	in.On.VolumeChanged.Watch(func(v *cluster.Volume) {
		if v.Claim == cluster.None && v.Gone == cluster.Never {
			c.free, c.retry = append(c.free, v.ID), true
		}
	})
	in.On.ObjectsChanged.Watch(func(cluster.Time) {
		c.retry = true
		c.retryRefused()
	})
	in.On.NodeAdded.Watch(func(*cluster.Node) { c.retry = true })
	in.On.NodeSelected.Watch(func(s cluster.Selection) { c.provision(s.Claim, s.Node) })
	in.On.BeforeSync.Add(c.work)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.pods, f.claims, f.unbound, f.free = slices.Clone(c.pods), slices.Clone(c.claims), slices.Clone(c.unbound), slices.Clone(c.free)
	f.states, f.refused = slices.Clone(c.states), slices.Clone(c.refused)
	return &f
}

func (c *Controller) enqueue(claim *cluster.Claim) {
	if s := c.states.Of(claim.ID); !s.queued && claim.Gone == cluster.Never && (claim.Volume == cluster.None || claim.Deleted != cluster.Never) {
		s.queued, c.claims = true, append(c.claims, claim.ID)
	}
}

func (c *Controller) work() bool {
	in := c.cluster
	switch {
	case in.ManagerDown():
		return false
	case len(c.pods) > 0:
		p := in.Pods[c.pods[0]]
		c.pods = c.pods[1:]
		c.syncPod(p)
	case len(c.claims) > 0:
		claim := in.Claims[c.claims[0]]
		c.claims = c.claims[1:]
		c.syncClaim(claim)
		c.states.Of(claim.ID).queued = false
	case c.retry && len(c.unbound) > 0:
		for _, id := range c.unbound {
			c.states[id].waiting = false
			c.enqueue(in.Claims[id])
		}
		c.unbound, c.retry = nil, false
	default:
		c.retry = false
		return false
	}
	return true
}

func (c *Controller) syncPod(p *cluster.Pod) {
	in := c.cluster
	for i := range p.Shape.Spec.Volumes {
		source := &p.Shape.Spec.Volumes[i]
		name := source.ClaimName(p.ShortName())
		if name == "" {
			continue
		}
		claim := in.FindClaim(p.Shape.Namespace, name, in.Now)
		switch exists := claim != nil && claim.Gone == cluster.Never; {
		case p.Gone != cluster.Never && exists && claim.Pod == p.ID:
			in.Claim(claim).Delete()
		case p.Gone != cluster.Never:
		case source.Ephemeral != nil && !exists:
			claim = c.createEphemeral(p, source.Ephemeral.VolumeClaimTemplate.Claim(p.Shape.Namespace, name).OwnedBy(p.ShortName()))
		case source.Ephemeral != nil && claim.Pod == cluster.None && kube.Or(claim.Metadata.Controller(), kube.Owner{}).Name == p.ShortName():
			claim.Pod = p.ID
		case claim == nil:
			claim = c.assumeClaim(p, source)
		}
		if claim != nil {
			c.enqueue(claim)
		}
	}
}

// createEphemeral creates a PVC that belongs to a pod. It returns nil if the API server rejects the PVC.
func (c *Controller) createEphemeral(p *cluster.Pod, object *kube.Claim) *cluster.Claim {
	in := c.cluster
	if running := p.Dumped() != nil && p.Node != cluster.None; !running && !admission.For(in).PassesClaim(in.Workloads[p.Owner], object, in.Root(p).Item) {
		c.refused = append(c.refused, p.ID)
		return nil
	}
	claim := in.AddClaim(object, nil)
	claim.Pod = p.ID
	return claim
}

func (c *Controller) retryRefused() { c.pods, c.refused = append(c.pods, c.refused...), nil }

func (c *Controller) syncClaim(claim *cluster.Claim) {
	if claim.Volume == cluster.None && (claim.Deleted == cluster.Never || claim.Item != nil) {
		c.bind(claim)
	}
	if s := c.states.Of(claim.ID); claim.Volume == cluster.None && !s.waiting {
		s.waiting, c.unbound = true, append(c.unbound, claim.ID)
	}
	if claim.Deleted == cluster.Never {
		return
	}
	for p := range c.cluster.UsersOf(claim.Key()) {
		if p.Node != cluster.None {
			return
		}
	}
	c.cluster.Claim(claim).Remove()
	c.retryRefused()
	if claim.Volume != cluster.None {
		c.reclaim(c.cluster.Volumes[claim.Volume])
	}
	for p := range c.cluster.UsersOf(claim.Key()) { // A new pod with the same name may need its own ephemeral PVC.
		c.pods = append(c.pods, p.ID)
	}
}

func (c *Controller) reclaim(v *cluster.Volume) {
	client, policy := c.cluster.Volume(v), v.Spec.PersistentVolumeReclaimPolicy
	v.Claim = cluster.None
	if policy == "Delete" || v.Deleted != cluster.Never {
		c.cluster.Log(v.Head().ID(), "VolumeDelete", "The volume was deleted along with its PVC.")
		client.Delete()
		return
	}
	client.Edit(func(object *kube.PersistentVolume) {
		object.Status.Phase = "Released"
		if policy == "Recycle" {
			object.Status.Phase, object.Spec.ClaimRef = "Available", nil
		}
	})
}
