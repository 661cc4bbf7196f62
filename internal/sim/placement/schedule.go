package placement

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Budget is a PodDisruptionBudget at the moment of an attempt.
type Budget struct {
	Name, Namespace string
	Selector        *kube.Selector
	Allowed         int
}

// Outcome is the result of one attempt.
type Outcome struct {
	NodeID    int    // -1 if no node fits
	Message   string // the FailedScheduling text
	Nominated int    // This is the pod's nominated node after the attempt, or -1.
	// The rest is behind a pointer to save memory. A simulation keeps every outcome, and most have no particulars.
	*Particulars
}

// Particulars holds the less common parts of an Outcome. The pointer is never nil, and the value must not be changed.
type Particulars struct {
	// Counts is the first sentence of the Message, without its period. It counts the nodes by the reason why they were filtered out.
	Counts string

	Victims   []*Pod         // to be deleted now, most important first
	Chosen    []VictimChoice // for each victim
	Displaced []*Pod         // pods of lower priority whose nomination to that node ends
	Bindings  []Binding      // for the pod's PVCs that were waiting for their first consumer
	Budgets   []Budget       // the PDBs at the time, if preemption needed them
	// ByVolume is set if the pod is unschedulable and some node was filtered out because of where the pod's volumes are.
	ByVolume bool
	// Hopeless is set if the pod is unschedulable and removing other pods wouldn't help.
	Hopeless bool
}

var noParticulars = &Particulars{}

// Schedule tries to schedule a pod without changing the cluster. If no profile handles the pod, it uses the first profile.
// It calls budgets only if preemption has potential victims.
func (c *Cluster) Schedule(pod *Pod, budgets func() []Budget) Outcome {
	a := c.begin(pod)
	return a.conclude(a.findBest(), budgets)
}

// Best returns the sorted names of the nodes that share the top score. It costs as much as Schedule.
func (c *Cluster) Best(pod *Pod) []string {
	a := c.begin(pod)
	return a.names(a.findBest())
}

// attempt is the working state of one scheduling attempt. A cluster reuses a single one to avoid allocations.
type attempt struct {
	*Cluster
	pod       *Pod
	shape     *Shape
	profile   *profile
	plan      *plan
	nominated int32 // -1 if none

	naming   naming
	skews    []skew
	affinity affinityState
	volumes  volumeState
	// peerChecks are the checkAmongPeers functions that apply to this pod.
	peerChecks []func(*attempt, int32, *trial) reasons

	feasible, best  []int32
	raw, normalized []int64   // one scorer's, by index into feasible
	costs           []float64 // likewise, for the spread score
	trial, spare    trial
	lastShortage    shortage
	pool            []int64

	// explanation is nil unless the caller asked for reasons.
	explanation *Explanation
	searches    map[search][]string
}

func (c *Cluster) begin(pod *Pod) *attempt {
	if c.scratch == nil {
		c.scratch = &attempt{Cluster: c}
	}
	a := c.scratch
	a.pod, a.shape, a.nominated = pod, pod.Shape, c.assignmentOf(pod).nominated-1
	a.pool, a.explanation = a.pool[:0], nil
	a.profile = c.setting.profileFor(pod.Shape)
	c.currentLayout()
	a.choosePlan()
	a.peerChecks = a.peerChecks[:0]
	for _, f := range a.profile.prepared {
		if f.prepare(a) {
			a.peerChecks = append(a.peerChecks, f.checkAmongPeers)
		}
	}
	return a
}

// numbers returns a zeroed scratch slice that is valid until the next attempt.
func (a *attempt) numbers(count int) []int64 {
	if len(a.pool)+count > cap(a.pool) {
		a.pool = make([]int64, 0, 2*(cap(a.pool)+count))
	}
	from := len(a.pool)
	a.pool = a.pool[:from+count]
	clear(a.pool[from:])
	return a.pool[from : from+count : from+count]
}

func (a *attempt) findBest() []int32 {
	// A nominated node that passes wins without scoring.
	var refused reasons
	nominated := a.nominated >= 0 && a.hosts[a.nominated].Node != nil
	if nominated {
		refused = a.judgeNode(a.nominated)
	}
	if a.naming.cuts {
		a.wordCut(refused)
	}
	if nominated && refused == 0 {
		a.best = append(a.best[:0], a.nominated)
		return a.best
	}
	a.filterNodes()
	if len(a.feasible) < 2 {
		return a.feasible
	}
	if a.setting.Steering != nil {
		return a.steer(a.setting.Steering)
	}
	return a.rank()
}

// refusals returns every reason why a node is filtered out. It uses the cached row instead of a trial when it can.
func (a *attempt) refusals(id int32) reasons {
	row := a.row(id)
	if row.nominees {
		return a.judgeNode(id)
	}
	r := row.refused
	if a.naming.active {
		r = a.forPod(id, r)
	}
	return (r | a.checkAmongPeers(id, nil)) & a.profile.enforced
}

func (a *attempt) filterNodes() {
	nodes, feasible := a.layout.present, a.feasible[:0]
	if a.naming.cuts {
		nodes = a.naming.nodes
	}
	rowsDecide, rows, stamps, enforced := !a.naming.active && len(a.peerChecks) == 0, a.plan.rows, a.stamps, a.profile.enforced
	for _, id := range nodes {
		if r := &rows[id]; rowsDecide && r.seen > stamps[id].changed && !r.nominees {
			if r.refused&enforced == 0 {
				feasible = append(feasible, id)
			}
		} else if a.refusals(id) == 0 {
			feasible = append(feasible, id)
		}
	}
	a.feasible = feasible
}

// tieBreak ranks tied nodes. It depends on names, so that adding a node seldom moves a pod.
func (a *attempt) tieBreak(id int32) uint64 {
	const half = 32
	if h := a.hosts[id]; a.setting.Pack != 0 {
		return scramble(a.setting.Pack^h.zoneHash)>>half<<half | scramble(a.setting.Pack^h.nameHash)>>half
	}
	return scramble(a.pod.Tie ^ a.hosts[id].nameHash)
}

func (c *Cluster) names(nodes []int32) []string {
	names := make([]string, len(nodes))
	for i, id := range nodes {
		names[i] = c.hosts[id].Name
	}
	slices.Sort(names)
	return names
}

func (a *attempt) conclude(best []int32, budgets func() []Budget) Outcome {
	if len(best) == 0 {
		return a.fail(budgets)
	}
	winner, most := best[0], uint64(0)
	for _, id := range best {
		if tieBreak := a.tieBreak(id); tieBreak > most {
			winner, most = id, tieBreak
		}
	}
	outcome := Outcome{NodeID: int(winner), Nominated: -1, Particulars: noParticulars}
	if bindings, _ := bindingsOn(a, winner); bindings != nil {
		outcome.Particulars = &Particulars{Bindings: bindings}
	}
	return outcome
}

func (a *attempt) fail(budgets func() []Budget) Outcome {
	nodes := len(a.layout.present)
	if nodes == 0 {
		const message = "no nodes available to schedule pods"
		return Outcome{NodeID: -1, Nominated: -1, Message: message, Particulars: &Particulars{Counts: message}}
	}
	counts, resolvable := histogram{short: a.numbers(len(a.plan.needs))}, a.feasible[:0]
	byVolume := false
	for _, id := range a.layout.present {
		r := a.profile.first(a.refusals(id))
		byVolume = byVolume || r&(volumeElsewhere|otherZone) != 0
		var short shortage
		if row := &a.plan.rows[id]; row.nominees {
			short = a.shortage(&a.trial)
		} else if row.refused&insufficient != 0 {
			short = a.plan.short[id]
		}
		counts.add(a, r, short)
		if r&unresolvable == 0 {
			resolvable = append(resolvable, id)
		}
	}
	outcome := Outcome{NodeID: -1, Nominated: int(a.nominated), Particulars: &Particulars{Counts: counts.text(a), ByVolume: byVolume, Hopeless: len(resolvable) == 0}}
	if _, reason := a.halted(); reason != "" {
		outcome.Counts = noneAvailable(nodes, reason)
	}
	if len(a.profile.postFilters) == 0 {
		outcome.Nominated = -1
	}
	suffix := ""
	for _, p := range a.profile.postFilters {
		if p.name == defaultPreemption {
			text, found := a.preempt(&outcome, resolvable, func() []Budget {
				outcome.Budgets = budgets()
				return outcome.Budgets
			})
			suffix = " preemption: " + text
			if found {
				break
			}
		} else if !a.claimsPrepared() {
			suffix, outcome.Nominated = " not found", int(a.nominated)
			break
		}
	}
	outcome.Message = outcome.Counts + "." + suffix
	return outcome
}

// halted returns the pre-filter that filtered out every node, and its reason. Both are "" if none did.
func (a *attempt) halted() (plugin, reason string) {
	if a.naming.conflict {
		return nodeAffinity, termsConflict.wording()
	}
	return a.volumes.fault.Plugin, a.volumes.fault.Reason
}

// claimsPrepared reports whether the pre-filter of DynamicResources ran. If not, its post-filter ends the attempt with an error.
func (a *attempt) claimsPrepared() bool {
	at := a.profile.preFilters.index(dynamicResources)
	plugin, _ := a.halted()
	return at >= 0 && (plugin == "" || at < a.profile.preFilters.index(plugin))
}
