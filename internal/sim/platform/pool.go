package platform

import (
	"cmp"
	"maps"
	"regexp"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// ownPool names the pool of a described node whose platform has no label for that.
const ownPool = "kubewhen/pool"

// Pool describes a group of identical nodes.
type Pool struct {
	Name     string
	Path     string // This is the field that describes the pool.
	Platform *Platform
	Machine  Machine
	Count    int
	Max      int   // This is 0 if the description doesn't give it.
	MaxPods  int64 // This is 0 for the platform's own limit.
	Zones    []string
	Labels   kube.Labels
	Taints   []kube.Taint
	Spot     bool
	// MaxUnavailable applies to an upgrade. It is 0 for the platform's default.
	MaxUnavailable kube.Portion
	RepairsKubelet bool // EKS's optional node repair is on.
}

// Describer is an object that describes node pools.
type Describer interface{ Pools() []Pool }

// NodeName returns the name of one of the pool's nodes, counting from 0.
func (p *Pool) NodeName(index int) string { return p.Name + "-" + strconv.Itoa(index+1) }

// Node creates a node of the pool.
func (p *Pool) Node(name, zone string) *kube.Node {
	n := &kube.Node{Header: kube.Header{APIVersion: "v1", Kind: "Node", Metadata: kube.Meta{Name: name}}}
	n.Metadata.Labels = machineLabels(p.Machine)
	maps.Copy(n.Metadata.Labels, zoneLabels(cmp.Or(p.Machine.cloud, p.Platform.cloud), zone))
	if p.Platform.cloud != nil {
		n.Metadata.Labels[p.Platform.PoolLabel] = p.Name
	} else {
		n.Metadata.Labels[ownPool] = p.Name
	}
	if p.Platform.dress != nil {
		p.Platform.dress(n, p)
	}
	maps.Copy(n.Metadata.Labels, p.Labels)
	n.Spec.Taints = append(n.Spec.Taints, p.Taints...)
	n.Status.Capacity, n.Status.Allocatable = p.Platform.Resources(p.Machine, p.MaxPods)
	return n
}

func machineLabels(m Machine) kube.Labels {
	labels := kube.Labels{kube.LabelOS: "linux", kube.LabelArch: "amd64"}
	if m.ARM {
		labels[kube.LabelArch] = "arm64"
	}
	if m.Type != "" {
		labels[kube.LabelInstanceType] = m.Type
	}
	return labels
}

// regionOf matches the region in the name of a zone of AWS, Google Cloud or Azure.
var regionOf = regexp.MustCompile(`^(?:(.+-\d)[a-z]|(.+)-[a-z\d])$`)

// ZoneLabels returns the labels of a node in that zone on this platform.
func (p *Platform) ZoneLabels(zone string) kube.Labels { return zoneLabels(p.Root().cloud, zone) }

func zoneLabels(host *cloud, zone string) kube.Labels {
	labels := kube.Labels{}
	if zone == "" {
		return labels
	}
	labels[kube.LabelZone] = zone
	if host != nil {
		labels[host.zoneLabel] = zone
	}
	if parts := regionOf.FindStringSubmatch(zone); parts != nil {
		labels[kube.LabelRegion] = parts[1] + parts[2]
	}
	return labels
}
