package placement

import (
	"fmt"
	"math"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var (
	spreadUnlabeled = unresolvableReason("node(s) didn't match pod topology spread constraints (missing required label)")
	spreadSkewed    = reason("node(s) didn't match pod topology spread constraints")
)

var podTopologySpreadPlugin = plugin{
	name: podTopologySpread, points: filtering | scoring, weight: 2, needs: preFilter | preScore, args: "defaultingType defaultConstraints",
	filter: &filterRule{
		refuses: spreadUnlabeled | spreadSkewed, prepare: prepareSpread, checkAmongPeers: checkSpread, load: loadSpread, shift: shiftSpread,
		requeue: requeueSpread, explain: explainSpread,
		one: "violates a topology spread constraint", many: "violate a topology spread constraint",
	},
	score: &scoreRule{rate: scoreSpread, merit: "it keeps the matching pods more evenly spread"},
}

func requeueSpread(s *Shape) Events {
	if slices.ContainsFunc(s.Spec.TopologySpreadConstraints, func(c kube.SpreadConstraint) bool { return c.WhenUnsatisfiable == doNotSchedule }) {
		return AnyEvent
	}
	return NodeChanged | PodLeft
}

const (
	doNotSchedule  = "DoNotSchedule"
	scheduleAnyway = "ScheduleAnyway"
)

// builtInSpread applies to a pod with a Service, ReplicaSet or StatefulSet, and no constraints of its own.
var builtInSpread = []kube.SpreadConstraint{
	{TopologyKey: kube.LabelHostname, WhenUnsatisfiable: scheduleAnyway, MaxSkew: 3},
	{TopologyKey: kube.LabelZone, WhenUnsatisfiable: scheduleAnyway, MaxSkew: 5},
}

// constraint is a topology spread constraint with its selector resolved.
type constraint struct {
	*kube.SpreadConstraint
	pods  podFilter
	index int // in the pod's spec, or -1 for a default
}

func (a *attempt) usesBuiltInSpread() bool {
	return len(a.shape.Spec.TopologySpreadConstraints) == 0 && a.profile.spread.DefaultingType != "List"
}

func (a *attempt) spreadConstraints() (hard, soft []constraint) {
	sources := a.shape.Spec.TopologySpreadConstraints
	var siblings *kube.Selector
	if len(sources) == 0 {
		siblings = a.setting.siblings(a.shape)
		if siblings == nil {
			return nil, nil
		}
		sources = a.profile.spread.DefaultConstraints
		if a.usesBuiltInSpread() {
			sources = builtInSpread
		}
	}
	namespaces := []string{a.shape.Namespace}
	for i := range sources {
		c, selector := constraint{SpreadConstraint: &sources[i], index: -1}, siblings
		if siblings == nil {
			c.index, selector = i, a.shape.narrowed(c.LabelSelector, c.MatchLabelKeys, nil)
		}
		c.pods = newPodFilter(selector, namespaces, nil)
		if c.WhenUnsatisfiable == doNotSchedule {
			hard = append(hard, c)
		} else {
			soft = append(soft, c)
		}
	}
	return hard, soft
}

// matching counts the constraint's pods by node. An empty selector counts none.
func (a *attempt) matching(c *constraint) []int32 {
	if c.pods.selector.Empty() {
		return a.tally(&podFilter{}).live
	}
	return a.tally(&c.pods).live
}

// choosy reports whether the constraint's policies could leave any node out.
func (a *attempt) choosy(c *constraint) bool {
	return c.NodeTaintsPolicy == "Honor" || c.NodeAffinityPolicy != "Ignore" && (a.picksNodes() || a.pod.OnlyNode != "")
}

// admits reports whether the constraint's node inclusion policies include a node.
func (a *attempt) admits(c *constraint, id int32) bool {
	fixed := a.row(id).fixed
	switch {
	case c.NodeTaintsPolicy == "Honor" && fixed&tainted != 0:
		return false
	case c.NodeAffinityPolicy == "Ignore":
		return true
	case a.pod.OnlyNode != "" || fixed&notEnforced != 0:
		return a.selects(a.hosts[id])
	}
	return fixed&notSelected == 0
}

// skew is a hard constraint with the pods in each domain counted.
type skew struct {
	*constraint
	domainSums
	self    int64 // 1 if the pod would count itself
	counted int64 // the number of eligible domains

	// The second lowest count is needed when a trial adds pods to the emptiest domain.
	emptiest       int32
	lowest, second int64
	emptiestName   string // It is looked up only for an explanation.
}

func (a *attempt) hasHardKeys(id int32) bool {
	for i := range a.skews {
		if a.skews[i].domains[id] == noDomain {
			return false
		}
	}
	return true
}

func prepareSpread(a *attempt) bool {
	a.skews = a.skews[:0]
	for i := range a.plan.hard {
		c := &a.plan.hard[i]
		a.skews = append(a.skews, skew{
			constraint: c, domainSums: a.newSums(c.TopologyKey), self: int64(one(c.pods.selector.Matches(a.shape.Labels))),
			emptiest: noDomain, lowest: math.MaxInt32, second: math.MaxInt32,
		})
	}
	for i := range a.skews {
		s := &a.skews[i]
		counts, choosy, takesPart := a.matching(s.constraint), a.choosy(s.constraint), a.numbers(s.size)
		for id, domain := range s.domains {
			if domain != noDomain && (len(a.skews) == 1 || a.hasHardKeys(int32(id))) && (!choosy || a.admits(s.constraint, int32(id))) {
				s.sums[domain] += int64(counts[id])
				takesPart[domain] = 1
			}
		}
		for domain, sum := range s.sums {
			if takesPart[domain] == 0 {
				continue
			}
			s.counted++
			if sum < s.lowest {
				s.emptiest, s.lowest, s.second = int32(domain), sum, s.lowest
			} else if sum < s.second {
				s.second = sum
			}
		}
	}
	return len(a.skews) > 0
}

func (s *skew) tooFewDomains() bool { return s.counted < kube.Or(s.MinDomains, 1) }

// measure returns a domain's pod count after a change, and the global minimum.
func (s *skew) measure(domain int32, change int64) (count, lowest int64) {
	count = s.sums[domain] + change
	switch {
	case s.tooFewDomains():
		return count, 0
	case domain == s.emptiest:
		return count, min(count, s.second)
	}
	return count, min(count, s.lowest)
}

func checkSpread(a *attempt, id int32, t *trial) reasons {
	for i := range a.skews {
		s, change := &a.skews[i], int64(0)
		if s.domains[id] == noDomain {
			return spreadUnlabeled
		}
		if t != nil {
			change = t.spread[i]
		}
		if count, lowest := s.measure(s.domains[id], change); count+s.self-lowest > s.MaxSkew {
			return spreadSkewed
		}
	}
	return 0
}

func loadSpread(a *attempt, t *trial) {
	t.spread = t.spread[:0]
	for range a.plan.hard {
		t.spread = append(t.spread, 0)
	}
}

// shiftSpread updates a trial's counts. Like upstream, it counts terminating pods and pods that match an empty selector,
// although the initial counts leave both out.
func shiftSpread(a *attempt, t *trial, shape *Shape, sign int64) {
	for i := range a.skews {
		if s := &a.skews[i]; s.pods.matches(shape, a.setting) && a.hasHardKeys(t.id) && a.admits(s.constraint, t.id) {
			t.spread[i] += sign
		}
	}
}

// describe explains why the domain with the given label value can't have count matching pods.
func (s *skew) describe(value, emptiest string, count, lowest int64) string {
	result := fmt.Sprintf("The topology spread skew would be %d, which exceeds `maxSkew: %d`.", count-lowest, s.MaxSkew)
	domain, pods := words.Code(s.key+"="+value), words.Count(int(count), "matching pod")
	if s.tooFewDomains() {
		return fmt.Sprintf("%s The domain %s would have %s. The global minimum counts as 0 because the cluster has %s, fewer than `minDomains: %d`.",
			result, domain, pods, words.Count(int(s.counted), "eligible domain"), kube.Or(s.MinDomains, 1))
	}
	return fmt.Sprintf("%s The domain %s would have %s, while the emptiest domain, %s, has %s.", result, domain, pods, emptiest, words.Number(int(lowest)))
}

func explainSpread(a *attempt, t *trial) []Refusal {
	var refusals []Refusal
	for i := range a.skews {
		s, reason := &a.skews[i], spreadUnlabeled
		var detail string
		if domain := s.domains[t.id]; domain == noDomain {
			detail = fmt.Sprintf("The pod's topology spread constraint uses the key %s, but the node doesn't have that label.", words.Code(s.key))
		} else {
			count, lowest := s.measure(domain, t.spread[i])
			if count+s.self-lowest <= s.MaxSkew {
				continue
			}
			reason, detail = spreadSkewed, s.describe(t.Labels[s.key], a.emptiestOf(s), count+s.self, lowest)
		}
		refusal := Refusal{Reason: reason.wording(), Details: []string{detail}}
		if s.index >= 0 {
			refusal.Path = tree.Index("topologySpreadConstraints", s.index)
		}
		refusals = append(refusals, refusal)
	}
	return refusals
}
