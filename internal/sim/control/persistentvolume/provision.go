package persistentvolume

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// provisionerOf finds the provisioner from the PVC's StorageClass or annotation. It reports false if the provisioner is not a known one.
func (c *Controller) provisionerOf(claim *cluster.Claim) (kube.Provisioner, bool) {
	name, parameters := claim.Metadata.Annotations[kube.AnnotationProvisioner], kube.Parameters(nil)
	own, _ := claim.Class()
	if class := c.findClass(cmp.Or(c.states.Of(claim.ID).class, own)); class != nil {
		name, parameters = class.Provisioner, class.Parameters
	}
	provisioner, known := kube.FindProvisioner(cmp.Or(name, kube.AssumedClass.Provisioner), parameters)
	switch {
	case name == kube.NoProvisioner: // The dump shows the PVC as bound, and volumes without a provisioner are nearly always local.
		provisioner.Reach, provisioner.Name = kube.OneNode, ""
	case !known && kube.Shared(claim.Spec.AccessModes):
		provisioner.Reach = kube.Anywhere
	}
	return provisioner, known
}

// provision creates a volume for a PVC in a location that the given node can reach.
func (c *Controller) provision(claim *cluster.Claim, n *cluster.Node) *cluster.Volume {
	provisioner, known := c.provisionerOf(claim)
	v := c.makeVolume(claim, provisioner, c.reach(provisioner, n))
	if !known || claim.Assumed {
		c.noteAssumed(claim, provisioner, known)
	}
	return v
}

// makeVolume creates a volume and binds the PVC to it. The volume has no node affinity if the requirement has no key.
func (c *Controller) makeVolume(claim *cluster.Claim, provisioner kube.Provisioner, reach kube.Requirement) *cluster.Volume {
	in := c.cluster
	object := &kube.PersistentVolume{Header: kube.Header{APIVersion: "v1", Kind: "PersistentVolume"}}
	object.Metadata.Name = "pvc-" + kube.Suffix(cluster.Mix(tree.Str(claim.Key()).Fingerprint(), uint64(claim.Created)), 8)
	for in.FindVolume(object.Metadata.Name) != nil {
		object.Metadata.Name += "0"
	}
	object.Metadata.Name, object.Status.Phase = cmp.Or(claim.Spec.VolumeName, object.Metadata.Name), "Bound"
	spec := &object.Spec
	spec.Capacity, spec.AccessModes, spec.PersistentVolumeReclaimPolicy = claim.Spec.Resources.Requests, claim.Spec.AccessModes, "Delete"
	spec.VolumeMode, spec.CSI = claim.Spec.VolumeMode, &kube.CSISource{Driver: provisioner.Name, VolumeHandle: object.Metadata.Name}
	if class := c.classOf(claim); class != nil {
		spec.StorageClassName, spec.PersistentVolumeReclaimPolicy = class.Metadata.Name, cmp.Or(class.ReclaimPolicy, "Delete")
	}
	if reach.Key != "" {
		spec.NodeAffinity.Required = &kube.NodeSelector{NodeSelectorTerms: []kube.NodeTerm{{MatchExpressions: []kube.Requirement{reach}}}}
	}
	v := in.AddVolume(object, nil)
	in.Claim(claim).Bind(v)
	if !claim.Metadata.Live() {
		in.Log(claim.Head().ID(), "ProvisioningSucceeded", strings.TrimSpace("Successfully provisioned volume "+object.Metadata.Name+" "+object.Where()))
	}
	return v
}

// keyOf is the label by which the provisioner would tie a volume to that node, or "".
func keyOf(provisioner kube.Provisioner, n *cluster.Node) string {
	var keys []string
	switch provisioner.Reach {
	case kube.OneNode:
		keys = []string{kube.LabelHostname}
	case kube.OneZone, kube.TwoZones:
		keys = []string{kube.LabelZone, provisioner.Key, kube.LabelBetaZone}
	case kube.OneRegion:
		keys = []string{provisioner.Key, kube.LabelRegion}
	case kube.Anywhere:
	}
	for _, key := range keys {
		if n.Labels[key] != "" {
			return key
		}
	}
	return ""
}

func (c *Controller) reach(provisioner kube.Provisioner, n *cluster.Node) kube.Requirement {
	key := keyOf(provisioner, n)
	r := kube.Requirement{Key: key, Operator: "In", Values: []string{n.Labels[key]}}
	if provisioner.Reach == kube.TwoZones {
		places := c.places(provisioner, kube.AssumedClass)
		at := slices.IndexFunc(places, func(other *cluster.Node) bool { return other.Labels[key] == r.Values[0] })
		if len(places) > 1 {
			r.Values = append(r.Values, places[(at+1)%len(places)].Labels[key])
		}
	}
	return r
}

// places returns one node for each location where the StorageClass can create a volume, sorted by location.
func (c *Controller) places(provisioner kube.Provisioner, class *kube.StorageClass) (nodes []*cluster.Node) {
	byPlace := map[string]*cluster.Node{}
	c.cluster.Charge(len(c.cluster.Nodes))
	for _, n := range c.cluster.Nodes {
		if !n.Deleted && !n.Inferred && class.Allows(n.Labels) {
			byPlace[n.Labels[keyOf(provisioner, n)]] = n
		}
	}
	if len(byPlace) > 1 {
		delete(byPlace, "")
	}
	for _, place := range kube.Keys(byPlace) {
		nodes = append(nodes, byPlace[place])
	}
	return nodes
}

// provisionAtOnce provisions a volume for Immediate binding. Its zone depends only on the PVC's name.
func (c *Controller) provisionAtOnce(claim *cluster.Claim, class *kube.StorageClass) {
	in := c.cluster
	provisioner, _ := c.provisionerOf(claim)
	places := c.places(provisioner, class)
	if places == nil {
		return
	}
	name := claim.Metadata.Name
	v := c.provision(claim, places[rotation(name)%uint32(len(places))])
	v.ByChance = len(places) > 1
	if v.ByChance {
		item := in.FindObject("StorageClass", class.Metadata.Name)
		cluster.Offer(in.Note(item, problem.Warning, problem.VolumeZone, "volumeBindingMode",
			"StorageClass %s uses `Immediate` binding, so each volume is placed without regard to its pod. "+
				"The provisioner picks a zone from each PVC's name, so two PVCs of one pod can be in different zones. The volume of PVC %s is created %s.",
			words.Code(class.Metadata.Name), words.Code(name), v.Location()),
			&problem.Fix{Title: "Bind when the first pod is scheduled", Value: tree.Str(kube.FirstConsumer)})
	}
}

// rotation is the number by which the CSI provisioner chooses among the sorted zones. It is a hash of the PVC's name.
// A name that ends in an ordinal is taken for a StatefulSet's. Only the word before the ordinal is hashed, so that a pod's PVCs share a zone,
// and the ordinal is added, so that the pods take turns.
func rotation(name string) uint32 {
	hashed, parts := name, strings.Split(name, "-")
	ordinal, err := strconv.ParseUint(parts[len(parts)-1], 10, 32)
	if err == nil && len(parts) > 1 {
		hashed = parts[len(parts)-2]
	} else {
		ordinal = 0
	}
	hash := fnv.New32()
	_, _ = hash.Write([]byte(hashed)) // Writing to a hash never fails.
	return hash.Sum32() + uint32(ordinal)
}
