package placement

// point is a set of the scheduler's extension points.
type point uint8

const (
	preEnqueue point = 1 << iota
	queueSort
	preFilter
	filter
	postFilter
	preScore
	score
	bind

	filtering = preFilter | filter
	scoring   = preScore | score
)

// plugin is one of upstream's plugins. Those for volumes, claims and declared features pass every pod here.
type plugin struct {
	name   string
	points point
	weight int64
	// needs are the earlier points without which upstream's filter or score fails.
	needs point
	// args are the fields that its pluginConfig may have.
	args string

	refuses reasons
	explain func(*attempt, *trial) []Refusal
	// score fills in both scores of each feasible node, or returns false to be skipped. Without it, they are 0.
	score func(a *attempt, raw, normalised []int64) bool
}

// Names that are needed outside the registry.
const (
	nodeAffinity       = "NodeAffinity"
	nodeResourcesFit   = "NodeResourcesFit"
	podTopologySpread  = "PodTopologySpread"
	interPodAffinity   = "InterPodAffinity"
	dynamicResources   = "DynamicResources"
	defaultPreemption  = "DefaultPreemption"
	balancedAllocation = "NodeResourcesBalancedAllocation"
)

// registry is the default profile, in upstream's order.
var registry = []plugin{
	{name: "SchedulingGates", points: preEnqueue},
	{name: "PrioritySort", points: queueSort},
	{name: "NodeName", points: filtering},
	{name: "NodeUnschedulable", points: filtering, refuses: cordoned, explain: explainCordon},
	{
		name: "TaintToleration", points: filtering | scoring, weight: 3, needs: preScore,
		refuses: tainted, explain: explainTaints, score: scoreTaints,
	},
	{
		name: nodeAffinity, points: filtering | scoring, weight: 2, args: "addedAffinity",
		refuses: notEnforced | notSelected, explain: explainNodeAffinity, score: scoreNodeAffinity,
	},
	{name: "NodePorts", points: filtering, needs: preFilter, refuses: portTaken, explain: explainPorts},
	{
		name: nodeResourcesFit, points: filtering | scoring, weight: 1, needs: preFilter, args: "scoringStrategy ignoredResources ignoredResourceGroups",
		refuses: tooManyPods | insufficient | tooSmall, explain: explainFit, score: scoreFit,
	},
	{name: "VolumeRestrictions", points: filtering, needs: preFilter},
	{name: "NodeVolumeLimits", points: filtering},
	{name: "VolumeBinding", points: filtering | scoring, needs: preFilter, args: "bindTimeoutSeconds shape"},
	{name: "VolumeZone", points: filtering},
	{
		name: podTopologySpread, points: filtering | scoring, weight: 2, needs: preFilter | preScore, args: "defaultingType defaultConstraints",
		refuses: spreadUnlabelled | spreadSkewed, explain: explainSpread, score: scoreSpread,
	},
	{
		name: interPodAffinity, points: filtering | scoring, weight: 2, needs: preFilter | preScore, args: "hardPodAffinityWeight ignorePreferredTermsOfExistingPods",
		refuses: affinityUnmet | antiAffinityUnmet | existingAntiAffinity, explain: explainPodAffinity, score: scorePodAffinity,
	},
	{name: dynamicResources, points: preEnqueue | filtering | postFilter | score, weight: 2, needs: preFilter, args: "filterTimeout bindingTimeout"},
	{name: defaultPreemption, points: preEnqueue | postFilter, args: "minCandidateNodesPercentage minCandidateNodesAbsolute"},
	{name: balancedAllocation, points: scoring, weight: 1, args: "resources", score: scoreBalance},
	{name: "ImageLocality", points: score, weight: 1, score: scoreImages},
	{name: "DefaultBinder", points: bind},
	{name: "NodeDeclaredFeatures", points: filtering, needs: preFilter},
}

func pluginNamed(name string) *plugin {
	for i := range registry {
		if registry[i].name == name {
			return &registry[i]
		}
	}
	return nil
}
