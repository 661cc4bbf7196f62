package cluster

import (
	"iter"
	"maps"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// Claim is a PersistentVolumeClaim, through the whole run. Times that have not come are Never.
type Claim struct {
	*kube.Claim // as it is now
	ID          int
	Item        *manifest.Item // nil unless it is in the text
	Volume      int            // None until it is bound
	Pod         int            // with which it goes, if it is ephemeral; else None
	// Assumed is set where the text does not say how its volume is made, or where that is.
	Assumed bool

	Created, BoundAt, Deleted, Gone Time

	earlier int // the one that had its name before, or None
}

// claimName is what is known by namespace/name.
type claimName struct {
	latest int
	users  []int // the pods that name it, and perhaps some that are gone
}

// FindClaim returns the last claim of that name that was made by a moment, even if it is gone; or nil.
func (c *Cluster) FindClaim(namespace, name string, at Time) *Claim {
	known, found := c.claimNames[namespace+"/"+name]
	for id := known.latest; found && id != None; id = c.Claims[id].earlier {
		if c.Claims[id].Created <= at {
			return c.Claims[id]
		}
	}
	return nil
}

// ClaimsOf yields the name of each of the pod's claims, with the claim if it exists at that moment; else with nil.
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

// UsersOf yields the pods that exist and name a claim, oldest first. It takes the name with its namespace.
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

// AddClaim creates one. The item may be nil.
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

// ClaimClient changes one claim.
type ClaimClient struct {
	c     *Cluster
	claim *Claim
}

// Claim gives the client for a claim.
func (c *Cluster) Claim(claim *Claim) ClaimClient { return ClaimClient{c, claim} }

// Edit writes a new version.
func (x ClaimClient) Edit(edit func(*kube.Claim)) {
	object := *x.claim.Claim
	object.Metadata.Annotations = kube.Annotations{}
	maps.Copy(object.Metadata.Annotations, x.claim.Metadata.Annotations)
	edit(&object)
	x.claim.Claim = &object
	x.c.On.ClaimChanged.tell(x.claim)
}

// Select tells its provisioner where its first pod is going.
func (x ClaimClient) Select(n *Node) { x.c.On.NodeSelected.tell(Selection{x.claim, n}) }

// Bind gives it a volume, for good.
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

// Delete asks for it to go. A finalizer keeps it for as long as a pod on a node names it.
func (x ClaimClient) Delete() {
	if x.claim.Deleted == Never {
		x.claim.Deleted = x.c.Now
		x.Edit(func(object *kube.Claim) { object.Metadata.DeletionTimestamp.Time = x.c.Clock(x.c.Now) })
	}
}

// Remove takes that finalizer off.
func (x ClaimClient) Remove() {
	x.claim.Gone = x.c.Now
	x.c.On.ClaimChanged.tell(x.claim)
}
