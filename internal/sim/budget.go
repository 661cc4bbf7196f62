package sim

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
)

// Budget is a PodDisruptionBudget.
type Budget struct {
	*kube.Budget
	Item    *manifest.Item
	deleted bool
	members []int // pods that match, among the first scanned
	scanned int
}

func (b *Budget) covers(p *Pod) bool {
	return p.Shape.Namespace == b.Metadata.Namespace && b.Spec.Selector.Matches(p.Shape.Labels)
}

func (p *Pod) fromTheStart() bool { return p.Item != nil && p.Created <= 0 }

// standing is what the disruption controller writes into a budget's status.
type standing struct {
	healthy, desired, expected int
	pods                       int
}

func (s standing) slack() int {
	if s.expected == 0 {
		return 0
	}
	return s.healthy - s.desired
}

func (r *Run) standingOf(b *Budget, atStart bool) (s standing) {
	for ; b.scanned < len(r.Pods); b.scanned++ {
		if p := r.Pods[b.scanned]; p.Gone == Never && b.covers(p) {
			b.members = append(b.members, p.ID)
		}
	}
	b.members = sweep(b.members, func(id int) bool { return r.Pods[id].Gone != Never && !r.Pods[id].fromTheStart() })
	owners, scalable := map[int]bool{}, true
	for _, id := range b.members {
		p := r.Pods[id]
		exists, healthy, root := p.Gone == Never, p.ready, r.Root(p)
		replicas := root.Replicas
		if atStart {
			exists, healthy, replicas = p.fromTheStart(), p.healthyAtStart, root.replicasAtStart
		}
		if !exists {
			continue
		}
		if s.pods++; healthy {
			s.healthy++
		}
		if root.Kind != "Pod" && !owners[root.ID] {
			owners[root.ID] = true
			s.expected += replicas
			scalable = scalable && root.Kind != "DaemonSet" && root.Kind != "Job" && root.Kind != "CronJob"
		}
	}
	switch spec := &b.Spec; {
	case spec.MinAvailable != nil && !spec.MinAvailable.Percent:
		s.desired, s.expected = int(spec.MinAvailable.Value), s.pods
	case !scalable:
		s.expected = 0
	case spec.MinAvailable != nil:
		s.desired = spec.MinAvailable.Of(s.expected, true)
	case spec.MaxUnavailable != nil:
		s.desired = max(0, s.expected-spec.MaxUnavailable.Of(s.expected, true))
	default:
		s.expected = 0
	}
	return s
}

// allowance is disruptionsAllowed. A status in the text is trusted at the start, since a dump may lack some of the
// pods, and moves from there as the pods do. The zeros that kubectl create --dry-run prints are not a status.
func (r *Run) allowance(b *Budget) (int, standing) {
	now, status := r.standingOf(b, false), &b.Status
	dryRun := kube.Or(status.ExpectedPods, 1) == 0 && status.ObservedGeneration == nil
	if status.DisruptionsAllowed == nil || dryRun {
		return max(0, now.slack()), now
	}
	start := r.standingOf(b, true)
	if start.pods == 0 {
		return max(0, now.slack()), now
	}
	given, change := int(*status.DisruptionsAllowed), now.healthy-start.healthy-(now.desired-start.desired)
	switch {
	case given > 0:
	case status.CurrentHealthy != nil && status.DesiredHealthy != nil:
		given = min(0, int(*status.CurrentHealthy-*status.DesiredHealthy))
	default:
		given = min(0, start.slack())
	}
	return max(0, given+change), now
}

func (r *Run) budgetsNow() []placement.Budget {
	budgets := make([]placement.Budget, 0, len(r.Budgets))
	for _, b := range r.Budgets {
		if !b.deleted {
			allowed, _ := r.allowance(b)
			budgets = append(budgets, placement.Budget{Name: b.Metadata.Name, Namespace: b.Metadata.Namespace, Selector: b.Spec.Selector, Allowed: allowed})
		}
	}
	return budgets
}

// Hold is a budget's refusal to let a pod be evicted.
type Hold struct {
	Pod, Budget int
	Why         string
	Fatal       bool // kubectl does not retry
}

// mayEvict is the Eviction API's check. It returns nil if the pod may go.
func (r *Run) mayEvict(p *Pod) *Hold {
	if p.Started == Never || p.stuck || !p.Active() {
		return nil
	}
	hold := Hold{Pod: p.ID, Budget: None}
	for i, b := range r.Budgets {
		if b.deleted || !b.covers(p) {
			continue
		}
		if hold.Budget != None {
			hold.Fatal, hold.Why = true, "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support."
			return &hold
		}
		hold.Budget = i
	}
	if hold.Budget == None {
		return nil
	}
	b := r.Budgets[hold.Budget]
	allowed, s := r.allowance(b)
	if allowed > 0 || !p.ready && (b.Spec.UnhealthyPodEvictionPolicy == "AlwaysAllow" || s.healthy >= s.desired && s.desired > 0) {
		return nil
	}
	hold.Why = fmt.Sprintf("The disruption budget %s needs %d healthy pods and has %d currently.", b.Metadata.Name, s.desired, s.healthy)
	if s.expected == 0 {
		hold.Why = "The disruption budget " + b.Metadata.Name + " allows no disruption, since it cannot tell how many pods to expect."
	}
	return &hold
}

// PrepareBudgets finds each budget's pods now, so that forks need not each do it.
func (r *Run) PrepareBudgets() {
	for _, b := range r.Budgets {
		r.standingOf(b, false)
	}
}
