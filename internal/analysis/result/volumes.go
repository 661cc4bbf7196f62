package result

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/attachdetach"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Claim is a PVC and its history throughout the simulation. Its methods return Never for something that has not happened.
type Claim struct{ of *cluster.Claim }

// ID returns the PVC's index in Run.Claims.
func (c Claim) ID() int { return c.of.ID }

// Name returns the PVC's name without the namespace.
func (c Claim) Name() string { return c.of.Metadata.Name }

// Object returns the PVC as it is when the simulation ends.
func (c Claim) Object() *kube.Claim { return c.of.Claim }

// Item returns the input item that defines the PVC, or nil if the PVC is not in the input.
func (c Claim) Item() *manifest.Item { return c.of.Item }

// Volume returns the ID of the PVC's volume, or None if the PVC is unbound.
func (c Claim) Volume() int { return c.of.Volume }

// Assumed reports whether the input leaves out how the PVC's volume is provisioned or where it is.
func (c Claim) Assumed() bool { return c.of.Assumed }

// Created returns when the PVC was created.
func (c Claim) Created() Time { return c.of.Created }

// BoundAt returns when the PVC was bound to its volume.
func (c Claim) BoundAt() Time { return c.of.BoundAt }

// Gone returns when the PVC was removed from the API server.
func (c Claim) Gone() Time { return c.of.Gone }

// Volume is a PersistentVolume.
type Volume struct{ of *cluster.Volume }

// Object returns the volume as it is when the simulation ends.
func (v Volume) Object() *kube.PersistentVolume { return v.of.PersistentVolume }

// Claim returns the ID of the PVC that the volume is bound to when the simulation ends, or None.
func (v Volume) Claim() int { return v.of.Claim }

// Node returns the ID of the node that the volume is attached to when the simulation ends, or None.
func (v Volume) Node() int { return v.of.Node }

// Where describes the nodes that can use the volume, as in "in zone a". It returns "" if all nodes can.
func (v Volume) Where() string { return v.of.Where() }

// Location is Where for a sentence, with the names marked as code.
func (v Volume) Location() string { return v.of.Location() }

// IsLocal reports whether the volume is local to one node.
func (v Volume) IsLocal() bool { return v.of.IsLocal() }

// Reaches reports whether a node with the given labels can use the volume.
func (v Volume) Reaches(labels kube.Labels) bool { return v.of.Reaches(labels) }

// Claims lists every PVC that has existed in the simulation, indexed by ID.
func (r *Run) Claims() []Claim { return handles[Claim](r.cluster.Claims) }

// Volume returns the volume with the given ID.
func (r *Run) Volume(id int) Volume { return Volume{r.cluster.Volumes[id]} }

// UnboundClaim returns the name of the pod's first PVC that is unbound when the simulation ends, or "".
func (r *Run) UnboundClaim(p Pod) string {
	for name, claim := range r.cluster.ClaimsOf(p.of, r.Now()) {
		if claim != nil && claim.Volume == None {
			return name
		}
	}
	return ""
}

// Disk is a PVC together with the volume that it is bound to.
type Disk struct {
	Claim  Claim
	Volume Volume
}

// Disks lists the pod's PVCs that are bound at the given time.
func (r *Run) Disks(p Pod, at Time) (disks []Disk) {
	for _, claim := range r.cluster.ClaimsOf(p.of, at) {
		if claim != nil && claim.BoundAt <= at {
			disks = append(disks, Disk{Claim{claim}, r.Volume(claim.Volume)})
		}
	}
	return disks
}

// FindDisk returns the first of the pod's Disks that passes the test, or nil.
func (r *Run) FindDisk(p Pod, at Time, test func(Disk) bool) *Disk {
	for _, disk := range r.Disks(p, at) {
		if test(disk) {
			return &disk
		}
	}
	return nil
}

// BlockingDisk returns the volume whose location filtered out some nodes in the pod's last scheduling attempt, or nil.
func (r *Run) BlockingDisk(p Pod) *Disk {
	if !r.cluster.History.Attempts[p.Attempt()].ByVolume {
		return nil
	}
	return r.FindDisk(p, r.Now(), Disk.IsTied)
}

// IsTied reports whether only some nodes can use the volume.
func (d Disk) IsTied() bool { return d.Volume.Where() != "" }

// Attached returns the volumes that are attached to each node at the given time, keyed by node ID.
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

// Handover returns the node that last released the volume that a pod had to wait for, and how the volume was detached.
// The node is None if no node has released it.
func (r *Run) Handover(p Pod) (node int, how history.Detach) {
	all, awaited := r.cluster.History.Attachments, cluster.Find[*attachdetach.Controller](r.cluster).Awaited(p.of)
	for i := len(all) - 1; i >= 0 && awaited != None && all[i].At >= p.Bound(); i-- {
		if a := all[i]; a.Volume == awaited && a.At <= p.Mounted() && a.Detach != history.NotDetached {
			return a.Node, a.Detach
		}
	}
	return None, history.NotDetached
}
