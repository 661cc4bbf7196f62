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
	Profiles                 []Profile      `help:"The scheduling profiles. A pod selects one with <spec.schedulerName>."`
	PercentageOfNodesToScore *int64         `help:"Lets a real scheduler stop searching early in a cluster with more than 100 nodes. The simulation always scores every node."`
	Extenders                []kube.Present `help:"Scheduler extenders. The simulation doesn't call them."`

	_ struct{} `unread:"parallelism leaderElection clientConnection enableProfiling enableContentionProfiling podInitialBackoffSeconds podMaxBackoffSeconds delayCacheUntilActive"`
}

// Profile is one scheduler's plugins and their arguments.
type Profile struct {
	SchedulerName            string `help:"The name that pods use to select this profile. If there is only one profile, the default is <default-scheduler>."`
	PercentageOfNodesToScore *int64 `help:"Lets a real scheduler stop searching early in a cluster with more than 100 nodes. The simulation always scores every node."`
	Plugins                  Plugins
	PluginConfig             []PluginConfig `help:"The arguments for each plugin."`
}

// Plugins changes the default plugins.
type Plugins struct {
	MultiPoint PluginSet `help:"Enables or disables a plugin at every extension point that it implements."`
	PreEnqueue PluginSet
	QueueSort  PluginSet
	PreFilter  PluginSet
	Filter     PluginSet `help:"The plugins that filter out nodes that can't run the pod."`
	PostFilter PluginSet `help:"The plugins that run when no node passes the filters. To turn off preemption, disable DefaultPreemption here."`
	PreScore   PluginSet
	Score      PluginSet `help:"The plugins that rank the feasible nodes, and their weights."`
	Bind       PluginSet

	Reserve, Permit, PreBind, PostBind PluginSet

	_ struct{} `unread:"placementGenerate placementScore podGroupPostFilter"`
}

// PluginSet changes the plugins of one extension point.
type PluginSet struct {
	Enabled  []PluginRef `help:"Plugins to add to the defaults. <List> a default plugin here to change its weight."`
	Disabled []PluginRef `help:"Default plugins to disable. Use the name <*> to disable all of them."`
}

// PluginRef names a plugin.
type PluginRef struct {
	Name   string `enum:"TaintToleration NodeAffinity NodeResourcesFit NodeResourcesBalancedAllocation PodTopologySpread InterPodAffinity ImageLocality NodePorts NodeUnschedulable VolumeBinding DefaultPreemption"`
	Weight int64  `help:"Multiplies the plugin's score, which ranges from 0 to 100. If omitted, the weight is 1, not the plugin's default weight."`
}

// PluginConfig gives one plugin its arguments.
type PluginConfig struct {
	Name string `enum:"NodeResourcesFit NodeResourcesBalancedAllocation PodTopologySpread InterPodAffinity NodeAffinity"`
	Args Args
}

// Args combines the arguments of every plugin. Validate checks that each plugin gets only its own.
type Args struct {
	ScoringStrategy                    *ScoringStrategy        `help:"Tells NodeResourcesFit whether to spread pods across nodes or bin pack them."`
	IgnoredResources                   []string                `help:"Extended resources that the NodeResourcesFit filter ignores." from:"resource"`
	IgnoredResourceGroups              []string                `help:"Groups of extended resources, such as <example.com>, that the NodeResourcesFit filter ignores."`
	Resources                          []WeightedResource      `help:"The resources that NodeResourcesBalancedAllocation keeps in balance. Defaults to cpu and memory."`
	HardPodAffinityWeight              *int64                  `help:"The weight that InterPodAffinity gives to an existing pod's required affinity for the new pod. Defaults to 1."`
	IgnorePreferredTermsOfExistingPods bool                    `help:"Makes InterPodAffinity skip scoring unless the new pod has preferred terms of its own."`
	DefaultingType                     string                  `help:"Set this to <List> to make PodTopologySpread use <defaultConstraints> instead of its built-in constraints." enum:"System List"`
	DefaultConstraints                 []kube.SpreadConstraint `help:"The constraints that PodTopologySpread applies to pods that have none of their own and belong to a Service, ReplicaSet or StatefulSet."`
	AddedAffinity                      *kube.NodeAffinity      `help:"Node affinity that the NodeAffinity plugin adds to every pod that uses this profile."`
	Shape                              []CurvePoint            `help:"The curve that VolumeBinding uses to turn the utilization of an available volume into a score."`

	written []string `unread:"*"`
}

// Decoded records which fields were set. They are checked later, because the valid fields depend on the plugin's name.
func (a *Args) Decoded(n *tree.Node) {
	for _, member := range n.Children {
		a.written = append(a.written, member.Key)
	}
}

// ScoringStrategy is how NodeResourcesFit ranks nodes.
type ScoringStrategy struct {
	Type                     string             `help:"<LeastAllocated> spreads pods, <MostAllocated> bin packs them, and <RequestedToCapacityRatio> scores nodes with a custom curve." enum:"LeastAllocated MostAllocated RequestedToCapacityRatio"`
	Resources                []WeightedResource `help:"The resources to score. Defaults to cpu and memory, with equal weights."`
	RequestedToCapacityRatio *Curve
}

// WeightedResource is a resource and its weight in a score.
type WeightedResource struct {
	Name   string `from:"resource"`
	Weight int64  `help:"The weight of this resource in the score. Defaults to 1."`
}

// Curve maps a node's utilization to a score.
type Curve struct {
	Shape []CurvePoint `help:"The points of the scoring curve. Scores between two points are interpolated linearly."`
}

// CurvePoint is one point of a Curve.
type CurvePoint struct {
	Utilization int64 `help:"The utilization as a percentage, from 0 to 100. <List> the points in increasing order."`
	Score       int64 `help:"The score at this utilization, from 0 to 10."`
}

// Handles reports whether a profile has that schedulerName. A nil Config is the default one.
func (c *Config) Handles(schedulerName string) bool {
	name := cmp.Or(schedulerName, defaultScheduler)
	if c == nil || len(c.Profiles) == 0 {
		return name == defaultScheduler
	}
	return slices.ContainsFunc(c.Profiles, func(p Profile) bool { return cmp.Or(p.SchedulerName, defaultScheduler) == name })
}
