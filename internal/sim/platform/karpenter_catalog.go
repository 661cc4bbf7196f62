package platform

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
)

const capacityType = "karpenter.sh/capacity-type"

// Catalog has the nodes that Karpenter can launch for one NodePool. A node combines one offering with one site.
type Catalog struct {
	Offerings []Offering    // These are sorted by price, cheapest first.
	Sites     []kube.Labels // Each has a zone, a capacity type, and a value for each custom label that the NodePool lets Karpenter choose.
	Taints    []kube.Taint
	// Partial is set if the NodePool may allow nodes that the catalog doesn't have.
	Partial bool

	platform *Platform
}

// Offering is an instance type, with the labels that depend on it and those of the NodePool.
type Offering struct {
	Labels                kube.Labels
	Capacity, Allocatable kube.ResourceList
}

// price stands in for the real prices, which are in no input. It follows the ratios between the sizes and categories of AWS.
func (o *Offering) price() float64 {
	price := 10*float64(o.Capacity[kube.CPU].Milli)/1000 + float64(o.Capacity[kube.Memory].Value)/gibi + 100*float64(o.Capacity[GPU].Value)
	if o.Labels[kube.LabelArch] == "arm64" {
		return 0.8 * price
	}
	return price
}

// Sort puts the offerings in order of price.
func (c *Catalog) Sort() {
	slices.SortStableFunc(c.Offerings, func(a, b Offering) int { return cmp.Compare(a.price(), b.price()) })
}

// ProvisionsOnAWS reports whether a NodePool has a template for nodes on AWS. A NodePool that only has budgets describes no nodes.
func ProvisionsOnAWS(pool *dialect.NodePool) bool {
	template := pool.Spec.Template
	return template != nil && slices.Contains([]string{"", "EC2NodeClass", "NodeClass"}, template.Spec.NodeClassRef.Kind)
}

// NewCatalog lists what a NodePool's requirements allow. The zones apply unless the requirements name their own.
// Wanted has what the input's pods select, so that the catalog includes the instance types that they name.
func NewCatalog(pool *dialect.NodePool, maxPods int64, zones []string, wanted []kube.Requirement) *Catalog {
	template := pool.Spec.Template
	c, prefix := &Catalog{platform: Karpenter, Taints: template.Spec.Taints}, "karpenter.k8s.aws/"
	own := template.Metadata.Labels.With(KarpenterPool, pool.Metadata.Name)
	if template.Spec.NodeClassRef.Kind == "NodeClass" {
		c.platform, prefix, own[computeType] = AutoMode, "eks.amazonaws.com/", "auto"
	}
	var ofType []kube.Requirement
	choices := map[string][]string{kube.LabelZone: zones, capacityType: {"spot", "on-demand"}}
	for _, r := range template.Spec.Requirements {
		switch {
		case r.Key == kube.LabelOS && r.Operator == "In" && len(r.Values) > 0:
			own[r.Key] = r.Values[0]
		case r.Key == kube.LabelArch || r.Key == kube.LabelInstanceType || strings.HasPrefix(r.Key, prefix+"instance-"):
			ofType = append(ofType, r.Requirement)
		case r.Operator == "In" && r.Key != capacityType:
			choices[r.Key] = r.Values
		case choices[r.Key] != nil:
			choices[r.Key] = slices.DeleteFunc(slices.Clone(choices[r.Key]), func(value string) bool { return !r.Matches(kube.Labels{r.Key: value}) })
		default:
			c.Partial = c.Partial || r.Operator == "Exists" // Karpenter gives such a label whatever value a pod asks for.
		}
	}
	c.addSites(choices)
	c.addOfferings(ofType, namedTypes(slices.Concat(ofType, wanted), prefix), own, prefix, maxPods)
	return c
}

// addSites adds every combination of the choices, up to a limit.
func (c *Catalog) addSites(choices map[string][]string) {
	const most = 64
	c.Sites = []kube.Labels{{}}
	for _, key := range kube.Keys(choices) {
		var sites []kube.Labels
		for _, site := range c.Sites {
			for _, value := range choices[key] {
				sites = append(sites, site.With(key, value))
			}
		}
		c.Sites, c.Partial = sites[:min(most, len(sites))], c.Partial || len(sites) > most
	}
	for _, site := range c.Sites {
		maps.Copy(site, c.platform.ZoneLabels(site[kube.LabelZone]))
	}
}

// addOfferings adds the instance types that meet the requirements. Of those with the same size and architecture, only the first is kept,
// unless they are named. A requirement on a property that isn't known, such as the network bandwidth, is assumed to be met.
func (c *Catalog) addOfferings(requirements []kube.Requirement, names []string, own kube.Labels, prefix string, maxPods int64) {
	named := len(names)
	for family := range strings.FieldsSeq("c6i m6i r6i c6g m6g r6g t3 t4g c7i m7i r7i c7g m7g r7g c8g m8g r8g c5a m5 r5 i4i g5 g6") {
		names = append(names, sizesOf(family)...)
	}
	seen := map[Machine]bool{}
	for i, name := range names {
		m := Size(name)
		if m.cloud != aws {
			c.Partial = c.Partial || i < named
			continue
		}
		labels := instanceLabels(m, prefix)
		size := Machine{CPU: m.CPU, Memory: m.Memory, GPUs: m.GPUs, ARM: m.ARM, Family: m.Family[:1]}
		if seen[size] && i >= named || slices.ContainsFunc(requirements, func(r kube.Requirement) bool {
			_, isKnown := labels[r.Key]
			return (isKnown || strings.HasPrefix(r.Key, prefix+"instance-gpu-") && m.GPUs == 0) && !r.Matches(labels)
		}) {
			continue
		}
		maps.Copy(labels, own)
		o := Offering{Labels: labels}
		o.Capacity, o.Allocatable = c.platform.Resources(m, maxPods)
		c.Offerings, seen[size] = append(c.Offerings, o), true
	}
	c.Partial = c.Partial || c.Offerings == nil
	c.Sort()
}

// namedTypes lists the instance types that the requirements name, directly or by their family.
func namedTypes(requirements []kube.Requirement, prefix string) (names []string) {
	for _, r := range requirements {
		for _, value := range r.Values {
			if r.Key == kube.LabelInstanceType && r.Operator == "In" {
				names = append(names, value)
			} else if r.Key == prefix+"instance-family" && r.Operator == "In" {
				names = append(names, sizesOf(value)...)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// sizesOf lists the instance types that families like this one usually have.
func sizesOf(family string) (names []string) {
	sizes := "large xlarge 2xlarge 4xlarge 8xlarge 12xlarge 16xlarge 24xlarge"
	switch {
	case strings.HasPrefix(family, "t"):
		sizes = "small medium large xlarge 2xlarge"
	case strings.HasPrefix(family, "g"):
		sizes = "xlarge 2xlarge 4xlarge 8xlarge 12xlarge 16xlarge"
	case Size(family + ".large").ARM:
		sizes = "medium large xlarge 2xlarge 4xlarge 8xlarge 12xlarge 16xlarge"
	case family == "c5" || family == "c5d" || family == "c5n":
		sizes = "large xlarge 2xlarge 4xlarge 9xlarge 18xlarge"
	}
	for size := range strings.FieldsSeq(sizes) {
		names = append(names, family+"."+size)
	}
	return names
}

func instanceLabels(m Machine, prefix string) kube.Labels {
	labels := machineLabels(m)
	_, size, _ := strings.Cut(m.Type, ".")
	for key, value := range map[string]string{
		"category": m.Family[:1], "family": m.Family, "generation": m.Family[1:2], "size": size, "hypervisor": "nitro",
		"cpu": strconv.FormatInt(m.Cores(), 10), "memory": strconv.FormatInt(m.Memory/mebi, 10),
	} {
		labels[prefix+"instance-"+key] = value
	}
	if m.GPUs > 0 {
		labels[prefix+"instance-gpu-count"], labels[prefix+"instance-gpu-manufacturer"] = strconv.FormatInt(m.GPUs, 10), "nvidia"
	}
	return labels
}

// AsksForInstance reports whether a pod selects a property of the instance type or requests a device, so that a type outside the catalog may suit it.
func AsksForInstance(spec *kube.PodSpec) bool {
	return len(spec.Devices()) > 0 || slices.ContainsFunc(spec.NodeRequirements(), func(r kube.Requirement) bool { return strings.Contains(r.Key, "/instance-") })
}
