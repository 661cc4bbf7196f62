package result

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/attachdetach"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Claim is a PersistentVolumeClaim, through the whole run. Times that have not come are Never.
type Claim struct{ of *cluster.Claim }

// ID is its place among the run's claims.
func (c Claim) ID() int { return c.of.ID }

// Name is its name without the namespace.
func (c Claim) Name() string { return c.of.Metadata.Name }

// Object is the claim as it is at the end.
func (c Claim) Object() *kube.Claim { return c.of.Claim }

// Item is nil unless it is in the text.
func (c Claim) Item() *manifest.Item { return c.of.Item }

// Volume is the ID of its volume, or None while it is unbound.
func (c Claim) Volume() int { return c.of.Volume }

// Assumed reports whether the text does not say how its volume is made, or where that is.
func (c Claim) Assumed() bool { return c.of.Assumed }

// Created is when it was created.
func (c Claim) Created() Time { return c.of.Created }

// BoundAt is when it got its volume.
func (c Claim) BoundAt() Time { return c.of.BoundAt }

// Gone is when the object went.
func (c Claim) Gone() Time { return c.of.Gone }

// Volume is a PersistentVolume.
type Volume struct{ of *cluster.Volume }

// Object is the volume as it is at the end.
func (v Volume) Object() *kube.PersistentVolume { return v.of.PersistentVolume }

// Claim is the ID of the claim that has it at the end, or None.
func (v Volume) Claim() int { return v.of.Claim }

// Node is the ID of the node that it is attached to at the end, or None.
func (v Volume) Node() int { return v.of.Node }

// Where names the nodes that can use it, or is "" if all can.
func (v Volume) Where() string { return v.of.Where() }

// Location is Where for a sentence, with the names marked as code.
func (v Volume) Location() string { return v.of.Location() }

// IsLocal reports whether it is on one node.
func (v Volume) IsLocal() bool { return v.of.IsLocal() }

// Reaches reports whether a node with those labels can use it.
func (v Volume) Reaches(labels kube.Labels) bool { return v.of.Reaches(labels) }

// Claims lists all that the run has had, by ID.
func (r *Run) Claims() []Claim { return handles[Claim](r.cluster.Claims) }

// Volume returns the one with an ID.
func (r *Run) Volume(id int) Volume { return Volume{r.cluster.Volumes[id]} }

// UnboundClaim names the first of a pod's claims that has no volume at the end, or is "".
func (r *Run) UnboundClaim(p Pod) string {
	for name, claim := range r.cluster.ClaimsOf(p.of, r.Now()) {
		if claim != nil && claim.Volume == None {
			return name
		}
	}
	return ""
}

// Disk is a claim with its volume.
type Disk struct {
	Claim  Claim
	Volume Volume
}

// Disks lists a pod's claims that are bound at a moment.
func (r *Run) Disks(p Pod, at Time) (disks []Disk) {
	for _, claim := range r.cluster.ClaimsOf(p.of, at) {
		if claim != nil && claim.BoundAt <= at {
			disks = append(disks, Disk{Claim{claim}, r.Volume(claim.Volume)})
		}
	}
	return disks
}

// FindDisk returns the first of them that passes a test, or nil.
func (r *Run) FindDisk(p Pod, at Time, test func(Disk) bool) *Disk {
	for _, disk := range r.Disks(p, at) {
		if test(disk) {
			return &disk
		}
	}
	return nil
}

// BlockingDisk is the one whose place has kept a pod from some nodes in its last attempt, or nil.
func (r *Run) BlockingDisk(p Pod) *Disk {
	if !r.cluster.History.Attempts[p.Attempt()].ByVolume {
		return nil
	}
	return r.FindDisk(p, r.Now(), Disk.IsTied)
}

// IsTied reports whether only some nodes can use the volume.
func (d Disk) IsTied() bool { return d.Volume.Where() != "" }

// Attached gives the disks that each node has at a moment.
func (r *Run) Attached(at Time) map[int][]Disk {
	nodes := map[int]int{}
	for _, a := range r.cluster.History.Attachments {
		if a.At > at {
			break
		}
		nodes[a.Volume] = a.Node
		if a.Detach != history.NotDetached {
			delete(nodes, a.Volume)
		}
	}
	attached := map[int][]Disk{}
	for _, claim := range r.cluster.Claims {
		if node, found := nodes[claim.Volume]; found && claim.BoundAt <= at && at < claim.Gone {
			attached[node] = append(attached[node], Disk{Claim{claim}, r.Volume(claim.Volume)})
		}
	}
	return attached
}

// Handover gives the node that last let go of the disk for which a pod had to wait, and how. The node is None if none has.
func (r *Run) Handover(p Pod) (node int, how history.Detach) {
	all, awaited := r.cluster.History.Attachments, cluster.Find[*attachdetach.Controller](r.cluster).Awaited(p.of)
	for i := len(all) - 1; i >= 0 && awaited != None && all[i].At >= p.Bound(); i-- {
		if a := all[i]; a.Volume == awaited && a.At <= p.Mounted() && a.Detach != history.NotDetached {
			return a.Node, a.Detach
		}
	}
	return None, history.NotDetached
}
