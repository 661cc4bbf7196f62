package cluster

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// ForcedDetachWait is how long an unwanted disk stays with a node that is not Ready and has not unmounted it.
const ForcedDetachWait = 6 * time.Minute

// Volume is a PersistentVolume, through the whole run.
type Volume struct {
	*kube.PersistentVolume // as it is now
	ID                     int
	Item                   *manifest.Item // nil unless it is in the text
	Claim                  int            // None unless it is bound
	Deleted, Gone          Time
	ByChance               bool // its place was chosen with no pod in mind
	Shared                 bool // the text shows it in use on several nodes, whatever its access modes

	// These are for a disk that only one node can have.
	Node     int
	Unwanted Time // since when no pod there has needed it
}

// Attachment is a disk's coming to a node, or leaving it.
type Attachment struct {
	At           Time
	Volume, Node int
	Detach       Detach
}

// Detach is how a node comes to let go of a disk.
type Detach uint8

// The ways.
const (
	NotDetached Detach = iota
	Unmounted
	OutOfService
	Forced
)

// FindVolume returns the one of that name, unless it is gone.
func (r *Record) FindVolume(name string) *Volume {
	if id, found := r.volumeNames[name]; found && r.Volumes[id].Gone == Never {
		return r.Volumes[id]
	}
	return nil
}

// Exclusive reports whether a volume has to be attached, and to one node at a time.
func (r *Record) Exclusive(v *Volume) bool {
	driver, _ := v.Driver()
	switch {
	case v.Shared || kube.Shared(v.Spec.AccessModes):
		return false
	case driver == "":
		return v.Spec.ISCSI != nil || v.Spec.RBD != nil || v.Spec.VsphereVolume != nil
	}
	if item := r.FindObject("CSIDriver", driver); item != nil {
		return kube.Or(item.Object.(*kube.CSIDriver).Spec.AttachRequired, true)
	}
	provisioner, _ := kube.FindProvisioner(driver, nil)
	return provisioner.Attaches
}

// Wants reports whether the pod's volumes have to be on its node. A Terminating pod on a silent node is still reported running.
func (p *Pod) Wants() bool {
	return p.Node != None && p.Stopped == Never && (p.Deleted == Never || p.Started != Never)
}

// HoldersOf lists the pods that keep a disk on its present node.
func (r *Record) HoldersOf(v *Volume) (holders []*Pod) {
	if v.Claim == None {
		return nil
	}
	for p := range r.UsersOf(r.Claims[v.Claim].Key()) {
		if p.Node == v.Node && p.Wants() {
			holders = append(holders, p)
		}
	}
	return holders
}

// WaitsForOlder reports whether a Deployment's pod waits for a disk that a pod of an earlier revision keeps on a node that is up.
func (r *Record) WaitsForOlder(p *Pod) bool {
	return p.Mounted == Never && p.Awaited != None && kube.Deploys(r.Root(p).Kind) && slices.ContainsFunc(r.HoldersOf(r.Volumes[p.Awaited]),
		func(holder *Pod) bool {
			return holder.Ready && r.Root(holder) == r.Root(p) && holder.Revision != p.Revision
		})
}

// AddVolume creates one. The item may be nil.
func (c *Cluster) AddVolume(object *kube.PersistentVolume, item *manifest.Item) *Volume {
	v := &Volume{PersistentVolume: object, ID: len(c.Volumes), Item: item, Claim: None, Node: None, Unwanted: Never, Deleted: Never, Gone: Never}
	c.Volumes, c.volumeNames[object.Metadata.Name] = append(c.Volumes, v), v.ID
	c.On.VolumeChanged.tell(v)
	return v
}

// VolumeClient changes one volume.
type VolumeClient struct {
	c *Cluster
	v *Volume
}

// Volume gives the client for a volume.
func (c *Cluster) Volume(v *Volume) VolumeClient { return VolumeClient{c, v} }

// Edit writes a new version.
func (x VolumeClient) Edit(edit func(*kube.PersistentVolume)) {
	object := *x.v.PersistentVolume
	edit(&object)
	x.v.PersistentVolume = &object
	x.c.On.VolumeChanged.tell(x.v)
}

// Delete removes it, once it is not bound.
func (x VolumeClient) Delete() {
	x.v.Deleted = min(x.v.Deleted, x.c.Now)
	if x.v.Claim == None {
		x.v.Gone = x.c.Now
	}
	x.c.On.VolumeChanged.tell(x.v)
}

// Attach gives a disk to a node.
func (x VolumeClient) Attach(node int) {
	x.v.Node, x.v.Unwanted = node, Never
	x.c.Attachments = append(x.c.Attachments, Attachment{x.c.Now, x.v.ID, node, NotDetached})
}

// Detach takes it away.
func (x VolumeClient) Detach(how Detach) {
	x.c.Attachments = append(x.c.Attachments, Attachment{x.c.Now, x.v.ID, x.v.Node, how})
	x.v.Node, x.v.Unwanted = None, Never
}

// Mount records that a pod has all its volumes, so that its kubelet can start it.
func (x PodClient) Mount() {
	x.p.Mounted = x.c.Now
	x.c.On.PodMounted.tell(x.p)
}

// sayUnmounted is a clause that says what a pod on a node lacks.
func (r *Record) sayUnmounted(p *Pod) string {
	for name, claim := range r.ClaimsOf(p, r.Now) {
		if claim == nil {
			return "there is no claim " + name
		}
		if claim.Volume == None {
			return "its claim " + name + " is unbound, and a pod with nodeName passes by the scheduler, which would choose a volume"
		}
		if v := r.Volumes[claim.Volume]; v.Node != None && v.Node != p.Node {
			return "it waits for the disk of the claim " + name + ", which " + r.sayHeld(v)
		}
	}
	return "it waits for the controller manager to attach its disks"
}

func (r *Record) sayHeld(v *Volume) string {
	n, holders, wait := r.Nodes[v.Node], r.HoldersOf(v), words.Duration(ForcedDetachWait)
	switch {
	case holders == nil:
		return n.Name + " has not unmounted: it is detached by force " + wait + " after the last pod there went, if the node is not Ready"
	case n.Silent():
		return "the silent node " + n.Name + " keeps for as long as " + holders[0].ShortName() + " exists. " +
			"The out-of-service taint frees it at once, and deleting that pod by force or the Node frees it after " + wait
	}
	return holders[0].ShortName() + " has on " + n.Name + ", and only one node can have it"
}
