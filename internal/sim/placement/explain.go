package placement

import (
	"slices"
	"sort"
)

// Explanation is the outcome of a scheduling attempt, together with the reasons for it.
type Explanation struct {
	Outcome
	Nodes []Verdict // in NodeID order
	Best  []string
	// Feasible counts the nodes that pass every filter.
	Feasible int
	// ByNomination is set if the pod is scheduled on its nominated node, regardless of the scores.
	ByNomination bool
	// Steered is set if Steering chose the node, regardless of the scores.
	Steered bool
	// Halted is the pre-filter failure that ended the attempt before any node was checked, or nil.
	Halted *Refusal

	// Blocked has sentences about each topology domain that can't take the pod, and so keeps the pod out of the other domains too.
	Blocked []string

	Preemption *NodeChoice // nil unless the pod preempts
	Candidates []Candidate // nodes where preemption would work, best first

	strategy *ScoringStrategy // how NodeResourcesFit scored the nodes
}

// Verdict is one node's filter results and scores.
type Verdict struct {
	NodeID   int
	Name     string
	Refusals []Refusal // This lists every failed filter in order. The event names only the first.
	Scores   []Score   // in upstream's order, without skipped plugins
	Total    int64
}

// Refusal is one filter's reason for filtering out a node.
type Refusal struct {
	Plugin  string
	Reason  string   // This is upstream's wording. Several reasons are joined by ", ".
	Details []string // Each entry is one or more whole sentences, such as "The node is cordoned."
	Path    string   // This is the responsible field in the pod's spec, such as "topologySpreadConstraints[0]".
	Short   []Shortfall

	ofCordon bool // The only untolerated taint is the one that cordoning adds.
}

// Shortfall is a resource that does not fit.
type Shortfall struct {
	Resource   string
	Need, Free int64
}

// Score is one plugin's score for one node.
type Score struct {
	Plugin                  string
	Raw, Normalized, Weight int64
}

// Candidate is a node on which preemption would make room.
type Candidate struct {
	Name            string
	Victims, Spared []*Pod
	Violations      int  // the number of victims whose eviction violates a PDB
	Tied            bool // The node is as good as the chosen node, or is the chosen node.
}

// Explain is like Schedule, but also returns the reasons. The Outcome is the same.
func (c *Cluster) Explain(pod *Pod, budgets func() []Budget) Explanation {
	a, e := c.begin(pod), &Explanation{}
	best := a.findBest()
	e.Best, e.strategy = a.names(best), &a.profile.strategy
	a.explanation, a.searches = e, map[search][]string{}
	e.Outcome = a.conclude(best, budgets)
	e.Nodes = make([]Verdict, len(a.layout.present))
	for i, id := range a.layout.present {
		e.Nodes[i] = Verdict{NodeID: int(id), Name: a.hosts[id].Name, Refusals: a.explainNode(id)}
	}
	if e.NodeID < 0 && a.volumes.fault.Reason == "" {
		e.Blocked = a.blockedDomains()
	}
	a.filterNodes()
	for i := 0; len(a.feasible) > 0 && i < len(a.profile.scorers); i++ {
		a.noteScores(a.profile.scorers[i], a.profile.weights[i])
	}
	e.Feasible, e.ByNomination = len(a.feasible), e.NodeID >= 0 && e.NodeID == int(a.nominated)
	e.Steered = c.setting.Steering != nil && e.Feasible > 1 && !e.ByNomination
	if a.volumes.fault.Reason != "" {
		e.Halted = new(a.volumes.fault)
	}
	return *e
}

func (a *attempt) explainNode(id int32) []Refusal {
	var refusals []Refusal
	r := a.judgeNode(id)
	if r&claimFault != 0 {
		return []Refusal{a.volumes.fault}
	}
	if cut := r & cuts; cut != 0 {
		refusals = append(refusals, a.explainNaming(cut))
	}
	for _, f := range a.profile.filters {
		if r&f.refuses() == 0 {
			continue
		}
		for _, refusal := range f.filter.explain(a, &a.trial) {
			refusal.Plugin = f.name
			refusals = append(refusals, refusal)
		}
	}
	return refusals
}

// Verdict returns the verdict for the node with that ID.
func (e *Explanation) Verdict(id int) *Verdict {
	return &e.Nodes[sort.Search(len(e.Nodes), func(i int) bool { return e.Nodes[i].NodeID >= id })]
}

func (a *attempt) noteScores(scorer *plugin, weight int64) {
	scored := a.score(scorer)
	// Upstream skips a score plugin only if its preScore step asks for that.
	if !scored && scorer.score != nil && !scorer.score.neverSkipped && a.profile.preScorers.has(scorer.name) {
		return
	}
	for i, id := range a.feasible {
		v, s := a.explanation.Verdict(int(id)), Score{Plugin: scorer.name, Weight: weight}
		if scored {
			s.Raw, s.Normalized = a.raw[i], a.normalized[i]
		}
		if v.Scores == nil {
			v.Scores = make([]Score, 0, len(a.profile.scorers))
		}
		v.Scores, v.Total = append(v.Scores, s), v.Total+s.Normalized*weight
	}
}

func (a *attempt) noteCandidates(all []eviction) {
	sort.Slice(all, func(i, j int) bool { return a.cheaper(&all[i], &all[j]) })
	for i := range all {
		e := &all[i]
		a.explanation.Candidates = append(a.explanation.Candidates, Candidate{
			Name: a.hosts[e.id].Name, Victims: podsOf(e.victims), Spared: podsOf(e.spared),
			Violations: int(e.costs[brokenBudgets]), Tied: e.firstDifference(&all[0]) < 0,
		})
	}
	a.explanation.Preemption = a.nodeChoice(all)
}

func podsOf(residents []resident) []*Pod {
	var pods []*Pod
	for _, r := range residents {
		pods = append(pods, r.Pod)
	}
	return pods
}

// Objection returns the scheduler's first reason for filtering out a node for the pod, or "" if the node passes.
func (c *Cluster) Objection(pod *Pod, id int) string {
	a := c.begin(pod)
	a.searches = map[search][]string{}
	if a.naming.cuts {
		a.wordCut(0)
	}
	if refusals := a.explainNode(int32(id)); len(refusals) > 0 {
		return refusals[0].Reason
	}
	return ""
}

// Objections returns the refusals without the taint that cordoning adds, which would only repeat that the node is cordoned.
func (v *Verdict) Objections() []Refusal {
	if len(v.Refusals) < 2 || v.Refusals[0].Plugin != nodeUnschedulable {
		return v.Refusals
	}
	return slices.DeleteFunc(slices.Clone(v.Refusals), func(r Refusal) bool { return r.ofCordon })
}

// Distance measures how far a filtered-out node is from fitting. It counts the failed filters first, then whether the node was
// ever meant for the pod, and then how much of each request is missing.
func (v *Verdict) Distance() (distance float64) {
	for _, refusal := range v.Objections() {
		distance++
		distance += pluginNamed(refusal.Plugin).filter.distance
		for _, short := range refusal.Short {
			distance += float64(0.1 * float64(short.Need-max(0, short.Free)) / float64(max(1, short.Need)))
		}
	}
	return distance
}

// Merit says why a score plugin prefers a node. It is a clause that follows "because", such as "it matches the preferred node affinity better".
func (e *Explanation) Merit(plugin string) string {
	if plugin == nodeResourcesFit {
		return fitMerit(e.strategy)
	}
	if plugin == dynamicResources { // It scores every node 0 here, so it has no rule.
		return "it has the devices that the pod's ResourceClaims prefer"
	}
	return pluginNamed(plugin).score.merit
}

// Fault says why a filter plugin filters out a node. It returns a singular and a plural predicate, such as "is cordoned" and "are cordoned".
func Fault(plugin string) (one, many string) {
	filter := pluginNamed(plugin).filter
	return filter.one, filter.many
}
