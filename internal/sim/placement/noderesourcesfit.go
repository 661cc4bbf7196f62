package placement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var (
	tooManyPods  = reason("Too many pods")
	insufficient = reason("")             // The histogram adds the name of each resource.
	tooSmall     = unresolvableReason("") // This accompanies insufficient if the request exceeds the node's allocatable.
)

var nodeResourcesFitPlugin = plugin{
	name: nodeResourcesFit, points: filtering | scoring, weight: 1, needs: preFilter, args: "scoringStrategy ignoredResources ignoredResourceGroups",
	filter: &filterRule{
		refuses: tooManyPods | insufficient | tooSmall, checkWithPods: checkFit, load: loadFit, shift: shiftFit, requeue: on(NodeChanged | PodLeft),
		explain: explainFit, one: "has insufficient resources", many: "have insufficient resources",
	},
	score: &scoreRule{rate: scoreFit}, // Its merit depends on the strategy, so it comes from fitMerit.
}

// fitMerit says why NodeResourcesFit prefers a node under this strategy.
func fitMerit(strategy *ScoringStrategy) string {
	resources := "scored resources"
	if r := strategy.Resources; len(r) == 2 && r[0].Name == kube.CPU && r[1].Name == kube.Memory {
		resources = "CPU and memory"
	}
	switch strategy.Type {
	case capacityRatio:
		return "its utilization would score higher on the `RequestedToCapacityRatio` curve"
	case mostAllocated:
		return fmt.Sprintf("it would have a larger share of its %s requested, which `MostAllocated` prefers", resources)
	}
	return fmt.Sprintf("it would have a larger share of its %s free", resources)
}

func requestAlike(a, b *Shape) bool {
	return a.Requests.equal(&b.Requests) && a.paddedIncoming.equal(&b.paddedIncoming)
}

// These are the scoring strategies other than the default.
const (
	mostAllocated = "MostAllocated"
	capacityRatio = "RequestedToCapacityRatio"
)

// needs lists the requests that must fit, in the order that upstream reports them.
func (p *profile) needs(s *Shape) []amount {
	var needs []amount
	for _, need := range append([]amount{{kube.CPU, s.Requests.CPU}, {kube.Memory, s.Requests.Memory}}, s.Requests.others...) {
		group, _, _ := strings.Cut(need.resource, "/")
		ignored := slices.Contains(p.fit.IgnoredResources, need.resource) || slices.Contains(p.fit.IgnoredResourceGroups, group)
		if need.value > 0 && (!ignored || !kube.IsExtended(need.resource)) {
			needs = append(needs, need)
		}
	}
	return needs
}

// stock is one resource that the pod needs, on one node.
type stock struct {
	need, capacity int64
	used           total
}

func (s *stock) free() int64 { return s.capacity - s.used.value() }
func (s *stock) lacks() bool { return s.capacity != unlimited && s.need > s.free() }

func (t *trial) full() bool { return t.pods != unlimited && t.podCount >= t.pods }

func loadFit(a *attempt, t *trial) {
	t.podCount, t.stocks = int64(len(t.residents)), t.stocks[:0]
	for _, need := range a.plan.needs {
		capacity, used := t.holding(need.resource)
		t.stocks = append(t.stocks, stock{need.value, capacity, used})
	}
}

func shiftFit(a *attempt, t *trial, other *Shape, sign int64) {
	t.podCount += sign
	for i, need := range a.plan.needs {
		t.stocks[i].used.add(sign * other.Requests.Get(need.resource))
	}
}

func checkFit(_ *attempt, t *trial) (r reasons) {
	if t.full() {
		r = tooManyPods
	}
	for i := range t.stocks {
		if s := &t.stocks[i]; s.lacks() {
			r |= insufficient
			if s.need > s.capacity {
				r |= tooSmall
			}
		}
	}
	return r
}

// shortage has one byte for each of a plan's needs. The byte is 1 if the node has too little of that resource.
type shortage string

// shortage reuses its previous result when it can, because most nodes are short of the same resources.
func (a *attempt) shortage(t *trial) shortage {
	var room [8]byte
	marks := room[:0]
	for i := range t.stocks {
		marks = append(marks, byte(one(t.stocks[i].lacks())))
	}
	if string(a.lastShortage) != string(marks) {
		a.lastShortage = shortage(marks)
	}
	return a.lastShortage
}

func explainFit(a *attempt, t *trial) []Refusal {
	refusal := Refusal{Path: "containers[0].resources"}
	if a.shape.Spec.Resources != nil {
		refusal.Path = "resources"
	}
	var texts []string
	if t.full() {
		texts = append(texts, tooManyPods.wording())
		refusal.Details = append(refusal.Details, fmt.Sprintf("The node already has %s, and its limit is %d.", words.Count(int(t.podCount), "pod"), t.pods))
		refusal.Short = append(refusal.Short, Shortfall{kube.PodCount, 1, 0})
	}
	for i, s := range t.stocks {
		if !s.lacks() {
			continue
		}
		resource, free := a.plan.needs[i].resource, max(0, s.free())
		texts = append(texts, "Insufficient "+resource)
		refusal.Details = append(append(refusal.Details, describeShortfall(resource, s.need, free, s.capacity)),
			a.shape.Spec.Origins(resource, kube.AddedRequest, kube.AddedOverhead)...)
		refusal.Short = append(refusal.Short, Shortfall{resource, s.need, free})
	}
	if len(t.nominated) > 0 {
		refusal.Details = append(refusal.Details, fmt.Sprintf("Some of the node's capacity is reserved for %s.", words.Count(len(t.nominated), "nominated pod")))
	}
	refusal.Reason = strings.Join(texts, ", ")
	return []Refusal{refusal}
}

func describeShortfall(resource string, need, free, capacity int64) string {
	request, allocatable := describeAmount(resource, need), kube.FormatAmount(resource, capacity)
	switch freeText := kube.FormatAmount(resource, free); {
	case capacity == 0:
		return fmt.Sprintf("The pod requests %s, but the node has none.", request)
	case free == 0:
		return fmt.Sprintf("The pod requests %s, but the node has none free (%s allocatable).", request, allocatable)
	case freeText != kube.FormatAmount(resource, need):
		return fmt.Sprintf("The pod requests %s, but the node has only %s free (%s allocatable).", request, freeText, allocatable)
	}
	// The two amounts look the same after rounding, so the message gives the difference.
	gap := kube.FormatAmount(resource, need-free)
	if hasByteUnit(allocatable) && !hasByteUnit(gap) {
		gap = words.Count(int(need-free), "byte")
	}
	return fmt.Sprintf("The pod requests %s, which is %s more than the node has free (%s allocatable).", request, gap, allocatable)
}

// describeAmount returns a phrase such as "2 CPU", "8Gi of memory" or "1 `example.com/gpu`".
func describeAmount(resource string, value int64) string {
	switch text := kube.FormatAmount(resource, value); {
	case resource == kube.CPU:
		return text + " CPU"
	case resource == kube.Memory:
		return text + " of memory"
	case hasByteUnit(text):
		return text + " of " + words.Code(resource)
	default:
		return text + " " + words.Code(resource)
	}
}

// hasByteUnit reports whether a formatted amount ends in a unit such as Mi or Gi.
func hasByteUnit(text string) bool { return strings.HasSuffix(text, "i") }

// rated is a resource as it counts in the NodeResourcesFit or NodeResourcesBalancedAllocation score.
type rated struct {
	resource        string
	cpu, memory     bool // These avoid comparing the name for each node.
	request, weight int64
}

// ratedResources leaves out the extended resources that the pod does not ask for.
func ratedResources(resources []WeightedResource, requests *Resources) []rated {
	var list []rated
	for _, resource := range resources {
		r := rated{resource.Name, resource.Name == kube.CPU, resource.Name == kube.Memory, requests.Get(resource.Name), max(resource.Weight, 1)}
		if r.request > 0 || r.cpu || r.memory || r.resource == kube.EphemeralStorage {
			list = append(list, r)
		}
	}
	return list
}

func (a *attempt) rateFit(h *host) int32 {
	strategy := &a.profile.strategy
	curved, packs := strategy.Type == capacityRatio, strategy.Type == mostAllocated
	var sum, weights int64
	for i := range a.plan.fitRated {
		r, capacity, held := &a.plan.fitRated[i], h.cpu, h.paddedCPU
		if r.memory {
			capacity, held = h.memory, h.paddedMemory
		} else if !r.cpu {
			capacity, held = h.holding(r.resource)
		}
		if capacity <= 0 {
			continue
		}
		used := min(plus(held.value(), r.request), capacity)
		var points int64
		switch {
		case curved:
			points = strategy.RequestedToCapacityRatio.at(percent(used, capacity))
		case packs:
			points = percent(used, capacity)
		default:
			points = percent(capacity-used, capacity)
		}
		if points > 0 || !curved {
			sum, weights = sum+points*r.weight, weights+r.weight
		}
	}
	switch {
	case weights == 0:
		return 0
	case curved:
		return int32((2*sum + weights) / (2 * weights))
	}
	return int32(sum / weights)
}

// at returns the curve's score at a utilization, scaled to the range 0 to 100.
func (c *Curve) at(utilization int64) int64 {
	if c == nil || len(c.Shape) == 0 {
		return 0
	}
	left := c.Shape[0]
	for _, right := range c.Shape[1:] {
		if utilization <= left.Utilization {
			break
		}
		if utilization <= right.Utilization {
			return 10*left.Score + 10*(right.Score-left.Score)*(utilization-left.Utilization)/(right.Utilization-left.Utilization)
		}
		left = right
	}
	return 10 * left.Score
}

func scoreFit(a *attempt, raw, normalized []int64) bool {
	rows := a.plan.rows
	for i, id := range a.feasible {
		raw[i] = int64(rows[id].fit)
	}
	copy(normalized, raw)
	return true
}

// MayHaveRoom returns false only if the node is certainly too full for the pod, even with preemption.
func (c *Cluster) MayHaveRoom(s *Shape, node int) bool {
	if node >= len(c.hosts) || c.hosts[node].Node == nil {
		return false
	}
	h := c.hosts[node]
	lacks := func(need, capacity int64, used total) bool {
		return need > 0 && capacity != unlimited && need > capacity-used.value()
	}
	return len(h.residents) > 0 && h.lowestPriority < s.priority || c.setting.profileFor(s).enforced&insufficient == 0 ||
		!lacks(s.Requests.CPU, h.cpu, h.usedCPU) && !lacks(s.Requests.Memory, h.memory, h.usedMemory)
}
