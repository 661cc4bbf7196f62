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

// plugin is one of upstream's plugins. DynamicResources and NodeDeclaredFeatures pass every pod here.
type plugin struct {
	name   string
	points point
	weight int64
	// needs are the earlier extension points that must be enabled, or upstream's filter or score fails.
	needs point
	// args are the fields that its pluginConfig may have.
	args string

	// alike reports whether two pods can share what a plan caches for this plugin. It is nil if a plan caches nothing for the plugin,
	// or only results that depend on the pods' requests.
	alike  func(a, b *Shape) bool
	filter *filterRule
	score  *scoreRule
}

func (p *plugin) refuses() reasons {
	if p.filter == nil {
		return 0
	}
	return p.filter.refuses
}

// filterRule is a plugin's filter. It sets one of the three check functions, which determines how long its result can be cached.
type filterRule struct {
	refuses reasons
	// prepare, if set, runs at the start of an attempt. It reports whether checkAmongPeers needs to run.
	prepare func(*attempt) bool
	// findFault, if set, is a pre-filter that checks the pod's PVCs. It returns the zero Refusal if they pass.
	findFault func(*attempt) Refusal

	checkNode       func(*attempt, *host) reasons                // This depends only on the Node object.
	checkWithPods   func(*attempt, *trial) reasons               // This also depends on the node's pods.
	checkAmongPeers func(a *attempt, id int32, t *trial) reasons // This also depends on other nodes' pods. The trial may be nil.

	// load and shift, if set, maintain the filter's counts in a trial. See attempt.load and attempt.shift.
	load  func(*attempt, *trial)
	shift func(a *attempt, t *trial, other *Shape, sign int64)

	// requeue returns the events that could make the filter pass a pod that it failed before.
	requeue func(*Shape) Events

	explain func(*attempt, *trial) []Refusal
	// one and many are the singular and plural phrases that Fault returns.
	one, many string
	// distance is added to a node's Distance. It is set for filters whose failure suggests that the node was never meant for the pod.
	distance float64
}

type scoreRule struct {
	// rate fills in both scores of each feasible node, or returns false to be skipped.
	rate func(a *attempt, raw, normalized []int64) bool
	// merit is the clause that Merit returns.
	merit string
	// neverSkipped makes the plugin appear with a score of 0 when rate returns false.
	neverSkipped bool
}

// Events is a set of changes to a cluster, as upstream's queueing hints name them.
type Events uint8

// These are the events.
const (
	NodeChanged    Events = 1 << iota // A node was added or changed.
	PodLeft                           // A pod was removed, or its nomination ended.
	PeerChanged                       // A pod was bound or started terminating.
	StorageChanged                    // A PVC or a volume changed.

	AnyEvent = NodeChanged | PodLeft | PeerChanged | StorageChanged
)

func on(events Events) func(*Shape) Events { return func(*Shape) Events { return events } }

// RequeueOn returns the events that could make an unschedulable pod schedulable.
func (s *Shape) RequeueOn() (events Events) {
	for _, p := range registry {
		if p.filter != nil {
			events |= p.filter.requeue(s)
		}
	}
	return events
}

// These plugin names are also used outside the plugins' own files.
const (
	nodeUnschedulable  = "NodeUnschedulable"
	nodeAffinity       = "NodeAffinity"
	nodeResourcesFit   = "NodeResourcesFit"
	podTopologySpread  = "PodTopologySpread"
	interPodAffinity   = "InterPodAffinity"
	dynamicResources   = "DynamicResources"
	defaultPreemption  = "DefaultPreemption"
	balancedAllocation = "NodeResourcesBalancedAllocation"
)

// registry is the default profile, in upstream's order.
var registry = pluginList{
	{name: "SchedulingGates", points: preEnqueue},
	{name: "PrioritySort", points: queueSort},
	{name: "NodeName", points: filtering},
	&nodeUnschedulablePlugin,
	&taintTolerationPlugin,
	&nodeAffinityPlugin,
	&nodePortsPlugin,
	&nodeResourcesFitPlugin,
	&volumeRestrictionsPlugin,
	&nodeVolumeLimitsPlugin,
	&volumeBindingPlugin,
	&volumeZonePlugin,
	&podTopologySpreadPlugin,
	&interPodAffinityPlugin,
	{name: dynamicResources, points: preEnqueue | filtering | postFilter | score, weight: 2, needs: preFilter, args: "filterTimeout bindingTimeout"},
	{name: defaultPreemption, points: preEnqueue | postFilter, args: "minCandidateNodesPercentage minCandidateNodesAbsolute"},
	&balancedAllocationPlugin,
	&imageLocalityPlugin,
	{name: "DefaultBinder", points: bind},
	{name: "NodeDeclaredFeatures", points: filtering, needs: preFilter},
}

func pluginNamed(name string) *plugin {
	if i := registry.index(name); i >= 0 {
		return registry[i]
	}
	return nil
}

// hooks are the registry's functions, grouped by when they are called. They all run, even for a plugin that a
// profile disables, because the node inclusion policies of topology spread read their results.
type hooks struct {
	alike         []func(a, b *Shape) bool
	prepared      []*filterRule
	checkNode     []func(*attempt, *host) reasons
	checkWithPods []func(*attempt, *trial) reasons
	load          []func(*attempt, *trial)
	shift         []func(*attempt, *trial, *Shape, int64)
}

func newHooks() (h hooks) {
	for _, p := range registry {
		if p.alike != nil {
			h.alike = append(h.alike, p.alike)
		}
		f := p.filter
		if f == nil {
			continue
		}
		if f.prepare != nil {
			h.prepared = append(h.prepared, f)
		}
		if f.checkNode != nil {
			h.checkNode = append(h.checkNode, f.checkNode)
		}
		if f.checkWithPods != nil {
			h.checkWithPods = append(h.checkWithPods, f.checkWithPods)
		}
		if f.shift != nil {
			h.load, h.shift = append(h.load, f.load), append(h.shift, f.shift)
		}
	}
	return h
}
