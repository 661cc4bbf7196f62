package cluster

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Volume is a PersistentVolume and its history.
type Volume struct {
	*kube.PersistentVolume // as it is now
	ID                     int
	Item                   *manifest.Item // nil unless it is in the input
	Claim                  int            // None unless it is bound
	Deleted, Gone          Time
	ByChance               bool // Its location was chosen without regard to any pod.
	Shared                 bool // The input shows it in use on several nodes, regardless of its access modes.

	Node int // the node that it is attached to if it can attach to only one, or None
}

// FindVolume returns the volume with that name, or nil if it doesn't exist.
func (c *Cluster) FindVolume(name string) *Volume {
	if id, found := c.volumeNames[name]; found && c.Volumes[id].Gone == Never {
		return c.Volumes[id]
	}
	return nil
}

// AddVolume creates a volume. The item may be nil.
func (c *Cluster) AddVolume(object *kube.PersistentVolume, item *manifest.Item) *Volume {
	v := &Volume{PersistentVolume: object, ID: len(c.Volumes), Item: item, Claim: None, Node: None, Deleted: Never, Gone: Never}
	c.Volumes, c.volumeNames[object.Metadata.Name] = append(c.Volumes, v), v.ID
	c.On.VolumeChanged.tell(v)
	return v
}

// VolumeClient changes one volume.
type VolumeClient struct {
	c *Cluster
	v *Volume
}

// Volume returns the client for a volume.
func (c *Cluster) Volume(v *Volume) VolumeClient { return VolumeClient{c, v} }

// Edit replaces the volume with an edited copy.
func (x VolumeClient) Edit(edit func(*kube.PersistentVolume)) {
	object := *x.v.PersistentVolume
	edit(&object)
	x.v.PersistentVolume = &object
	x.c.On.VolumeChanged.tell(x.v)
}

// Delete requests the volume's deletion. The volume is removed only if it isn't bound.
func (x VolumeClient) Delete() {
	x.v.Deleted = min(x.v.Deleted, x.c.Now)
	if x.v.Claim == None {
		x.v.Gone = x.c.Now
	}
	x.c.On.VolumeChanged.tell(x.v)
}

// Attach attaches the volume to a node.
func (x VolumeClient) Attach(node int) {
	x.v.Node = node
	x.c.History.Attachments = append(x.c.History.Attachments, history.Attachment{At: x.c.Now, Volume: x.v.ID, Node: node})
}

// Detach detaches the volume from its node.
func (x VolumeClient) Detach(how history.Detach) {
	x.c.History.Attachments = append(x.c.History.Attachments, history.Attachment{At: x.c.Now, Volume: x.v.ID, Node: x.v.Node, Detach: how})
	x.v.Node = None
}
