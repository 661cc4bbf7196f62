package kube

import "strings"

// Reach is the set of nodes that can use a newly provisioned volume.
type Reach uint8

// The reaches are listed from the widest to the narrowest.
const (
	Anywhere Reach = iota
	OneRegion
	TwoZones
	OneZone
	OneNode
)

// Provisioner describes a CSI driver. The facts come from the driver's manifests and its topology code.
type Provisioner struct {
	Name     string
	Reach    Reach
	Attaches bool
	Key      string // Key is the driver's own topology label, if it has one.
	InTree   string // InTree is the plugin that the driver replaced, without the kubernetes.io/ prefix.
}

const (
	driverEBS, driverPD       = "ebs.csi.aws.com", "pd.csi.storage.gke.io"
	driverAzure, driverCinder = "disk.csi.azure.com", "cinder.csi.openstack.org"
	driverVSphere             = "csi.vsphere.vmware.com"
)

// Provisioners lists the known drivers.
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

// exception is a StorageClass parameter that changes a driver's reach when its value has the given ending.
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

// FindProvisioner looks up a driver. It also accepts in-tree names, and names that Rook prefixes with a namespace. For an unknown driver it assumes
// zonal volumes and reports false.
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
