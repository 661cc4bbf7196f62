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

// plugin is one of upstream's plugins. Those for resource claims and declared features pass every pod here.
type plugin struct {
	name   string
	points point
	weight int64
	// needs are the earlier points without which upstream's filter or score fails.
	needs point
	// args are the fields that its pluginConfig may have.
	args string

	// alike reports whether two pods get the same from what a plan caches of this plugin. It is nil if a plan caches nothing,
	// or only what depends on their requests.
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

// filterRule has one of three checks. Which one says how long its result may be cached.
type filterRule struct {
	refuses reasons
	// prepare, if set, begins an attempt, and reports whether checkAmongPeers has anything to look at.
	prepare func(*attempt) bool
	// findFault, if set, is a pre-filter that looks at the pod's claims. It gives the zero Refusal if they pass.
	findFault func(*attempt) Refusal

	checkNode       func(*attempt, *host) reasons                // depends on the Node object alone
	checkWithPods   func(*attempt, *trial) reasons               // and on the pods of that node
	checkAmongPeers func(a *attempt, id int32, t *trial) reasons // and on other nodes' pods; the trial may be nil

	// load and shift, if set, keep the filter's counts in a trial: see attempt.load and attempt.shift.
	load  func(*attempt, *trial)
	shift func(a *attempt, t *trial, other *Shape, sign int64)

	// requeue gives the events after which it may pass a pod that it has refused.
	requeue func(*Shape) Events

	explain func(*attempt, *trial) []Refusal
	// one and many say what it holds against one node, and against several.
	one, many string
	// distance is added to a node's Distance, where a refusal suggests that the node was never meant for the pod.
	distance float64
}

type scoreRule struct {
	// rate fills in both scores of each feasible node, or returns false to be skipped.
	rate func(a *attempt, raw, normalized []int64) bool
	// merit says what a higher score means.
	merit string
	// neverSkipped shows it as 0 where rate returns false.
	neverSkipped bool
}

// Events is a set of changes to a cluster, as upstream's queueing hints name them.
type Events uint8

// The events.
const (
	NodeChanged    Events = 1 << iota // or was added
	PodLeft                           // it is gone, or its nomination has ended
	PeerChanged                       // a pod was bound, or began to terminate
	StorageChanged                    // a claim or a volume

	AnyEvent = NodeChanged | PodLeft | PeerChanged | StorageChanged
)

func on(events Events) func(*Shape) Events { return func(*Shape) Events { return events } }

// RequeueOn gives the events that could make room for a pod that fits nowhere.
func (s *Shape) RequeueOn() (events Events) {
	for _, p := range registry {
		if p.filter != nil {
			events |= p.filter.requeue(s)
		}
	}
	return events
}

// Names that are needed outside their plugins.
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

// hooks are the registry's functions, listed by when they are called. All run, even those of a plugin that a
// profile disables, since the spread's policies read their results.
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
