package control

import (
	"regexp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Described is a pool whose nodes the input describes instead of listing them.
type Described struct {
	platform.Pool
	Item *manifest.Item // This is nil for a pool from the command line, if there is no Scenario.
}

// DescribedPools lists the pools that the Scenario describes, followed by those of other objects. The first pool with a name hides the others.
func DescribedPools(c *cluster.Cluster) (pools []Described) {
	for i, declared := range c.Spec.NodePools {
		if declared.Describes() {
			pool := declared.Description(chosenPlatform(c))
			pool.Path = tree.Index("spec.nodePools", i)
			pools = append(pools, Described{pool, c.Input.Scenario})
		}
	}
	for _, item := range slices.Concat(c.Objects("ClusterConfig"), c.Objects("MachineSet")) {
		for _, pool := range item.Object.(platform.Describer).Pools() {
			if !slices.ContainsFunc(pools, func(other Described) bool { return other.Name == pool.Name }) {
				pools = append(pools, Described{pool, item})
			}
		}
	}
	var zones []string
	for i := range pools {
		if len(pools[i].Zones) == 0 && zones == nil {
			zones = DefaultZones(c.Input, pools)
		}
		if len(pools[i].Zones) == 0 {
			pools[i].Zones = zones
		}
	}
	return pools
}

// chosenPlatform returns the Scenario's platform, or else that of the Nodes in the input. It is nil if neither shows one.
func chosenPlatform(c *cluster.Cluster) *platform.Platform {
	for _, n := range c.Nodes {
		if n.Item != nil && n.Platform != platform.None {
			return n.Platform.Root()
		}
	}
	return platform.Named(c.Spec.Platform)
}

// letteredZone matches a zone whose neighbors differ only in the last letter.
var letteredZone = regexp.MustCompile(`^(|.*[\d-])[a-z]$`)

// DefaultZones returns the zones for nodes whose description gives none. They are the zones of the input's Nodes or pools.
// Without those, they are the zones that the input selects, with more added to make three.
func DefaultZones(input *manifest.Input, pools []Described) []string {
	const usual, most = 3, 6
	var zones []string
	add := func(names ...string) {
		for _, name := range names {
			if name != "" && kube.LabelValueFault(name) == "" && !slices.Contains(zones, name) {
				zones = append(zones, name)
			}
		}
	}
	for _, item := range input.Items {
		if node, is := item.Object.(*kube.Node); is {
			add(kube.Zone(node.Metadata.Labels))
		}
	}
	for _, pool := range pools {
		add(pool.Zones...)
	}
	if zones != nil {
		return slices.Sorted(slices.Values(zones))
	}
	for _, r := range Selected(input) {
		if kube.IsZoneLabel(r.Key) && r.Operator == "In" {
			add(r.Values...)
		}
	}
	slices.Sort(zones)
	prefix := ""
	if parts := letteredZone.FindStringSubmatch(append(zones, "")[0]); parts != nil {
		prefix = parts[1]
	}
	for letter := 'a'; len(zones) < usual; letter++ {
		add(prefix + string(letter))
	}
	slices.Sort(zones)
	return zones[:min(most, len(zones))]
}

// Selected lists what the input's pod templates, volumes and StorageClasses require of nodes.
func Selected(input *manifest.Input) (all []kube.Requirement) {
	for _, item := range input.Items {
		switch object := item.Object.(type) {
		case *kube.StorageClass:
			for _, topology := range object.AllowedTopologies {
				for _, e := range topology.MatchLabelExpressions {
					all = append(all, kube.Requirement{Key: e.Key, Operator: "In", Values: e.Values})
				}
			}
		case *kube.PersistentVolume:
			all = append(all, object.AsPod().NodeRequirements()...)
		default:
			if spec, _ := kube.SpecOf(object); spec != nil && (item.Kind != "Pod" || spec.NodeName == "") {
				all = append(all, spec.NodeRequirements()...)
			}
		}
	}
	return all
}

// KarpenterPools lists the input's NodePools that have a template for nodes, including the one that an eksctl ClusterConfig gets with Auto Mode.
func KarpenterPools(input *manifest.Input) (pools []*manifest.Item) {
	for i := 0; (input.Mentions("NodePool") || input.Mentions("ClusterConfig")) && i < len(input.Items); i++ {
		switch object := input.Items[i].Object.(type) {
		case *dialect.NodePool:
			if object.Spec.Template != nil {
				pools = append(pools, input.Items[i])
			}
		case *platform.ClusterConfig:
			if builtIn := object.BuiltInNodePool(); builtIn != nil && input.Find(builtIn.ID()) == nil {
				pools = append(pools, input.Items[i].Within(&manifest.Entry{Object: builtIn, ID: builtIn.ID(), Kind: builtIn.Kind}))
			}
		}
	}
	return pools
}
