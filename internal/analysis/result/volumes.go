package result

// Disk is a claim with its volume.
type Disk struct {
	Claim  *Claim
	Volume *Volume
}

// Disks lists a pod's claims that are bound at a moment.
func (r *Run) Disks(p *Pod, at Time) (disks []Disk) {
	for _, claim := range r.ClaimsOf(p, at) {
		if claim != nil && claim.BoundAt <= at {
			disks = append(disks, Disk{claim, r.Volumes[claim.Volume]})
		}
	}
	return disks
}

// FindDisk returns the first of them that passes a test, or nil.
func (r *Run) FindDisk(p *Pod, at Time, test func(Disk) bool) *Disk {
	for _, disk := range r.Disks(p, at) {
		if test(disk) {
			return &disk
		}
	}
	return nil
}

// BlockingDisk is the one whose place has kept a pod from some nodes in its last attempt, or nil.
func (r *Run) BlockingDisk(p *Pod) *Disk {
	if !r.Attempts[p.Attempt].ByVolume {
		return nil
	}
	return r.FindDisk(p, r.Now, Disk.IsTied)
}

// IsTied reports whether only some nodes can use the volume.
func (d Disk) IsTied() bool { return d.Volume.Where() != "" }

// Attached gives the disks that each node has at a moment.
func (r *Run) Attached(at Time) map[int][]Disk {
	nodes := map[int]int{}
	for _, a := range r.Attachments {
		if a.At > at {
			break
		}
		nodes[a.Volume] = a.Node
		if a.Detach != NotDetached {
			delete(nodes, a.Volume)
		}
	}
	attached := map[int][]Disk{}
	for _, claim := range r.Claims {
		if node, found := nodes[claim.Volume]; found && claim.BoundAt <= at && at < claim.Gone {
			attached[node] = append(attached[node], Disk{claim, r.Volumes[claim.Volume]})
		}
	}
	return attached
}

// Handover gives the node that last let go of the disk for which a pod had to wait, and how. The node is None if none has.
func (r *Run) Handover(p *Pod) (node int, how Detach) {
	for i := len(r.Attachments) - 1; i >= 0 && p.Awaited != None && r.Attachments[i].At >= p.Bound; i-- {
		if a := r.Attachments[i]; a.Volume == p.Awaited && a.At <= p.Mounted && a.Detach != NotDetached {
			return a.Node, a.Detach
		}
	}
	return None, NotDetached
}
