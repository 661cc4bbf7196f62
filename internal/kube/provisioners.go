package kube

import "strings"

// Reach is what a provisioner ties a new volume to.
type Reach uint8

// The reaches.
const (
	Anywhere Reach = iota
	OneRegion
	TwoZones
	OneZone
	OneNode
)

// Provisioner is what is known of a CSI driver, from its manifests and its topology code.
type Provisioner struct {
	Name     string
	Reach    Reach
	Attaches bool
	Key      string // the node label for its reach, where it has one of its own
	InTree   string // the plugin that it took over from, under kubernetes.io/
}

const (
	driverEBS, driverPD       = "ebs.csi.aws.com", "pd.csi.storage.gke.io"
	driverAzure, driverCinder = "disk.csi.azure.com", "cinder.csi.openstack.org"
	driverVSphere             = "csi.vsphere.vmware.com"
)

// Provisioners lists them.
var Provisioners = []Provisioner{
	{driverEBS, OneZone, true, "topology.ebs.csi.aws.com/zone", "aws-ebs"},
	{"ebs.csi.eks.amazonaws.com", OneZone, true, "", ""},
	{"efs.csi.aws.com", Anywhere, false, "", ""},
	{driverPD, OneZone, true, "topology.gke.io/zone", "gce-pd"},
	{"filestore.csi.storage.gke.io", Anywhere, false, "", ""},
	{driverAzure, OneZone, true, "topology.disk.csi.azure.com/zone", "azure-disk"},
	{"file.csi.azure.com", Anywhere, false, "", "azure-file"},
	{driverCinder, OneZone, true, "topology.cinder.csi.openstack.org/zone", "cinder"},
	{driverVSphere, OneZone, true, "", "vsphere-volume"},
	{"csi.hetzner.cloud", OneRegion, true, "csi.hetzner.cloud/location", ""},
	{"dobs.csi.digitalocean.com", OneRegion, true, "region", ""},
	{"rancher.io/local-path", OneNode, false, "", ""},
	{"topolvm.io", OneNode, false, "", ""},
	{"openebs.io/local", OneNode, false, "", ""},
	{"local.csi.openebs.io", OneNode, false, "", ""},
	{"driver.longhorn.io", Anywhere, true, "", ""},
	{"rbd.csi.ceph.com", Anywhere, true, "", ""},
	{"cephfs.csi.ceph.com", Anywhere, false, "", ""},
	{"nfs.csi.k8s.io", Anywhere, false, "", ""},
}

// exception is a parameter that changes a driver's reach, if its value ends so.
type exception struct {
	driver, key, ending string
	reach               Reach
}

var exceptions = []exception{
	{"efs.csi.aws.com", "enforceZoneAffinity", "true", OneZone},
	{driverPD, "replication-type", "regional-pd", TwoZones},
	{driverPD, "type", "high-availability", TwoZones},
	{driverAzure, "skuName", "_ZRS", Anywhere},
	{driverAzure, "skuname", "_ZRS", Anywhere},
	{driverAzure, "storageaccounttype", "_ZRS", Anywhere},
	{"driver.longhorn.io", "dataLocality", "strict-local", OneNode},
	{"rbd.csi.ceph.com", "topologyConstrainedPools", "", OneZone},
}

// FindProvisioner also knows the in-tree names, and those that Rook prefixes with a namespace.
// For another it gives a zonal disk under that name, and false.
func FindProvisioner(name string, parameters Parameters) (Provisioner, bool) {
	for _, p := range Provisioners {
		if !strings.HasSuffix("."+name, "."+p.Name) && name != "kubernetes.io/"+p.InTree {
			continue
		}
		for _, e := range exceptions {
			if value, set := parameters[e.key]; set && e.driver == p.Name && strings.HasSuffix(value, e.ending) {
				p.Reach = e.reach
			}
		}
		if !strings.HasPrefix(name, "kubernetes.io/") {
			p.Name = name
		}
		return p, true
	}
	return Provisioner{Name: name, Reach: OneZone, Attaches: true}, false
}
