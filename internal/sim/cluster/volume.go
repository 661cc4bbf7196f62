package cluster

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Volume is a PersistentVolume, through the whole run.
type Volume struct {
	*kube.PersistentVolume // as it is now
	ID                     int
	Item                   *manifest.Item // nil unless it is in the text
	Claim                  int            // None unless it is bound
	Deleted, Gone          Time
	ByChance               bool // its place was chosen with no pod in mind
	Shared                 bool // the text shows it in use on several nodes, whatever its access modes

	Node int // that has it, if it is a disk that only one node can have; else None
}

// FindVolume returns the one of that name, unless it is gone.
func (c *Cluster) FindVolume(name string) *Volume {
	if id, found := c.volumeNames[name]; found && c.Volumes[id].Gone == Never {
		return c.Volumes[id]
	}
	return nil
}

// AddVolume creates one. The item may be nil.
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
	x.v.Node = node
	x.c.History.Attachments = append(x.c.History.Attachments, history.Attachment{At: x.c.Now, Volume: x.v.ID, Node: node})
}

// Detach takes it away.
func (x VolumeClient) Detach(how history.Detach) {
	x.c.History.Attachments = append(x.c.History.Attachments, history.Attachment{At: x.c.Now, Volume: x.v.ID, Node: x.v.Node, Detach: how})
	x.v.Node = None
}
