package placement

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Config is a KubeSchedulerConfiguration.
type Config struct {
	kube.Header
	Profiles                 []Profile      `help:"A pod chooses a profile with its schedulerName."`
	PercentageOfNodesToScore *int64         `help:"Lets a real scheduler stop early in a cluster of over 100 nodes. Here every node is scored."`
	Extenders                []kube.Present `help:"Extenders are not called here."`

	_ struct{} `unread:"parallelism leaderElection clientConnection enableProfiling enableContentionProfiling podInitialBackoffSeconds podMaxBackoffSeconds delayCacheUntilActive"`
}

// Profile is one scheduler's plugins and their arguments.
type Profile struct {
	SchedulerName            string `help:"A lone profile may leave this out, and is then default-scheduler."`
	PercentageOfNodesToScore *int64 `help:"Lets a real scheduler stop early in a cluster of over 100 nodes. Here every node is scored."`
	Plugins                  Plugins
	PluginConfig             []PluginConfig `help:"Arguments for plugins."`
}

// Plugins changes the default plugins.
type Plugins struct {
	MultiPoint PluginSet `help:"Applies to every extension point that a plugin has."`
	PreEnqueue PluginSet
	QueueSort  PluginSet
	PreFilter  PluginSet
	Filter     PluginSet `help:"The rules that refuse nodes."`
	PostFilter PluginSet `help:"Disable DefaultPreemption here to switch preemption off."`
	PreScore   PluginSet
	Score      PluginSet `help:"The rules that rank nodes, and their weights."`
	Bind       PluginSet

	Reserve, Permit, PreBind, PostBind PluginSet

	_ struct{} `unread:"placementGenerate placementScore podGroupPostFilter"`
}

// PluginSet changes the plugins of one extension point.
type PluginSet struct {
	Enabled  []PluginRef `help:"Added to the defaults, or given a new weight."`
	Disabled []PluginRef `help:"Taken from the defaults. The name * means all."`
}

// PluginRef names a plugin.
type PluginRef struct {
	Name   string `enum:"TaintToleration NodeAffinity NodeResourcesFit NodeResourcesBalancedAllocation PodTopologySpread InterPodAffinity ImageLocality NodePorts NodeUnschedulable VolumeBinding DefaultPreemption"`
	Weight int64  `help:"Multiplies the plugin's score, which runs from 0 to 100. Left out, it is 1, whatever the plugin's default."`
}

// PluginConfig gives one plugin its arguments.
type PluginConfig struct {
	Name string `enum:"NodeResourcesFit NodeResourcesBalancedAllocation PodTopologySpread InterPodAffinity NodeAffinity"`
	Args Args
}

// Args has the arguments of every plugin. Validate holds each plugin to its own.
type Args struct {
	ScoringStrategy                    *ScoringStrategy        `help:"NodeResourcesFit: whether to spread pods or pack them."`
	IgnoredResources                   []string                `help:"NodeResourcesFit: extended resources that always fit." from:"resource"`
	IgnoredResourceGroups              []string                `help:"NodeResourcesFit: prefixes, such as example.com, of extended resources that always fit."`
	Resources                          []WeightedResource      `help:"NodeResourcesBalancedAllocation: what to keep in balance. Default cpu and memory."`
	HardPodAffinityWeight              *int64                  `help:"InterPodAffinity: what a running pod's required affinity for the new pod adds to the score. Default 1."`
	IgnorePreferredTermsOfExistingPods bool                    `help:"InterPodAffinity: scores only pods that have preferred terms of their own."`
	DefaultingType                     string                  `help:"PodTopologySpread: List replaces the built-in spreading with defaultConstraints." enum:"System List"`
	DefaultConstraints                 []kube.SpreadConstraint `help:"PodTopologySpread: for pods that have no constraints, but have a Service, ReplicaSet or StatefulSet."`
	AddedAffinity                      *kube.NodeAffinity      `help:"NodeAffinity: applies to every pod of the profile."`
	Shape                              []CurvePoint            `help:"VolumeBinding: turns how full a free volume would be into a score."`

	written []string `unread:"*"`
}

// Decoded notes which fields were written, since only the plugin's name tells which are wrong.
func (a *Args) Decoded(n *tree.Node) {
	for _, member := range n.Children {
		a.written = append(a.written, member.Key)
	}
}

// ScoringStrategy is how NodeResourcesFit ranks nodes.
type ScoringStrategy struct {
	Type                     string             `help:"LeastAllocated spreads pods, MostAllocated packs them, and RequestedToCapacityRatio follows a curve." enum:"LeastAllocated MostAllocated RequestedToCapacityRatio"`
	Resources                []WeightedResource `help:"Default cpu and memory, with equal weights."`
	RequestedToCapacityRatio *Curve
}

// WeightedResource is a resource's part in a score.
type WeightedResource struct {
	Name   string `from:"resource"`
	Weight int64  `help:"Default 1."`
}

// Curve turns how full a node is into a score.
type Curve struct {
	Shape []CurvePoint `help:"Joined by straight lines."`
}

// CurvePoint is one corner of a Curve.
type CurvePoint struct {
	Utilization int64 `help:"From 0 to 100, in rising order."`
	Score       int64 `help:"From 0 to 10."`
}

// Handles reports whether a profile has that schedulerName. A nil Config is the default one.
func (c *Config) Handles(schedulerName string) bool {
	name := cmp.Or(schedulerName, defaultScheduler)
	if c == nil || len(c.Profiles) == 0 {
		return name == defaultScheduler
	}
	return slices.ContainsFunc(c.Profiles, func(p Profile) bool { return cmp.Or(p.SchedulerName, defaultScheduler) == name })
}
