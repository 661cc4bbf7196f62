package cluster

import (
	"iter"
	"maps"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// Claim is a PersistentVolumeClaim and its history. The time of anything that hasn't happened is Never.
type Claim struct {
	*kube.Claim // as it is now
	ID          int
	Item        *manifest.Item // nil unless it is in the input
	Volume      int            // None until it is bound
	Pod         int            // the pod that owns an ephemeral PVC, or None
	// Assumed is set if the input doesn't say how the PVC's volume is provisioned or where it is.
	Assumed bool

	Created, BoundAt, Deleted, Gone Time

	earlier int // the previous PVC with the same name, or None
}

// claimName tracks the PVCs and the pods that use one namespace/name.
type claimName struct {
	latest int
	users  []int // the pods that refer to the name, possibly including removed pods
}

// FindClaim returns the latest PVC with that name that was created by the given time, even if it has been removed. It returns nil if there is none.
func (c *Cluster) FindClaim(namespace, name string, at Time) *Claim {
	known, found := c.claimNames[namespace+"/"+name]
	for id := known.latest; found && id != None; id = c.Claims[id].earlier {
		if c.Claims[id].Created <= at {
			return c.Claims[id]
		}
	}
	return nil
}

// ClaimsOf yields the name of each of the pod's PVCs, with the PVC itself, or nil if it doesn't exist at that time.
func (c *Cluster) ClaimsOf(p *Pod, at Time) iter.Seq2[string, *Claim] {
	return func(yield func(string, *Claim) bool) {
		for i := 0; p.HasClaims && i < len(p.Shape.Spec.Volumes); i++ {
			name := p.Shape.Spec.Volumes[i].ClaimName(p.ShortName())
			if name == "" {
				continue
			}
			claim := c.FindClaim(p.Shape.Namespace, name, at)
			if claim != nil && claim.Gone <= at {
				claim = nil
			}
			if !yield(name, claim) {
				return
			}
		}
	}
}

// UsersOf yields the existing pods that refer to a PVC, oldest first. The key is the PVC's namespace/name.
func (c *Cluster) UsersOf(key string) iter.Seq[*Pod] {
	return func(yield func(*Pod) bool) {
		for _, id := range c.claimNames[key].users {
			if c.Pods[id].Gone == Never && !yield(c.Pods[id]) {
				return
			}
		}
	}
}

func (x PodClient) nameClaims() {
	c, p := x.c, x.p
	for i := range p.Shape.Spec.Volumes {
		if name := p.Shape.Spec.Volumes[i].ClaimName(p.ShortName()); name != "" {
			key := p.Shape.Namespace + "/" + name
			known := c.claimNames.get(key)
			if len(known.users) == cap(known.users) {
				known.users = Sweep(known.users, func(id int) bool { return c.Pods[id].Gone != Never })
			}
			known.users, p.HasClaims = append(known.users, p.ID), true
			c.claimNames[key] = known
		}
	}
}

// claimNames is keyed by namespace and name.
type claimNames map[string]claimName

func (names claimNames) get(key string) claimName {
	if known, found := names[key]; found {
		return known
	}
	return claimName{latest: None}
}

// AddClaim creates a PVC. The item may be nil.
func (c *Cluster) AddClaim(object *kube.Claim, item *manifest.Item) *Claim {
	known := c.claimNames.get(object.Key())
	claim := &Claim{Claim: object, ID: len(c.Claims), Item: item, Volume: None, Pod: None, earlier: known.latest,
		Created: c.Now, BoundAt: Never, Deleted: Never, Gone: Never}
	if !object.Metadata.DeletionTimestamp.IsZero() {
		claim.Deleted = c.Now
	}
	known.latest, c.Claims = claim.ID, append(c.Claims, claim)
	c.claimNames[object.Key()] = known
	c.On.ClaimChanged.tell(claim)
	return claim
}

// ClaimClient changes one PVC.
type ClaimClient struct {
	c     *Cluster
	claim *Claim
}

// Claim returns the client for a PVC.
func (c *Cluster) Claim(claim *Claim) ClaimClient { return ClaimClient{c, claim} }

// Edit replaces the PVC with an edited copy.
func (x ClaimClient) Edit(edit func(*kube.Claim)) {
	object := *x.claim.Claim
	object.Metadata.Annotations = kube.Annotations{}
	maps.Copy(object.Metadata.Annotations, x.claim.Metadata.Annotations)
	edit(&object)
	x.claim.Claim = &object
	x.c.On.ClaimChanged.tell(x.claim)
}

// Select tells the PVC's provisioner which node was chosen for its first pod.
func (x ClaimClient) Select(n *Node) { x.c.On.NodeSelected.tell(Selection{x.claim, n}) }

// Bind permanently binds the PVC to a volume.
func (x ClaimClient) Bind(v *Volume) {
	claim := x.claim
	claim.Volume, claim.BoundAt, v.Claim = v.ID, x.c.Now, claim.ID
	x.c.Volume(v).Edit(func(object *kube.PersistentVolume) {
		object.Spec.ClaimRef = &kube.ClaimRef{Namespace: claim.Metadata.Namespace, Name: claim.Metadata.Name, UID: claim.Metadata.UID}
		object.Status.Phase = "Bound"
	})
	x.Edit(func(object *kube.Claim) {
		object.Spec.VolumeName, object.Status.Phase, object.Metadata.Annotations[kube.AnnotationBound] = v.Metadata.Name, "Bound", "yes"
	})
}

// Delete requests the PVC's deletion. A finalizer keeps it for as long as a scheduled pod uses it.
func (x ClaimClient) Delete() {
	if x.claim.Deleted == Never {
		x.claim.Deleted = x.c.Now
		x.Edit(func(object *kube.Claim) { object.Metadata.DeletionTimestamp.Time = x.c.Clock(x.c.Now) })
	}
}

// Remove removes the finalizer, which completes the PVC's deletion.
func (x ClaimClient) Remove() {
	x.claim.Gone = x.c.Now
	x.c.On.ClaimChanged.tell(x.claim)
}
