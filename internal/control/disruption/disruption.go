// Package disruption keeps the status of PodDisruptionBudgets. It works each out when it is read.
package disruption

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	members cluster.Table[members] // by budget
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.On.BudgetStatus = c.status
	in.On.PodUpdated.Watch(func(cluster.PodUpdate) { c.members = nil })
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.members = slices.Clone(c.members)
	for i := range f.members {
		f.members[i].pods = slices.Clip(f.members[i].pods)
	}
	return &f
}

// members are the pods that a budget covers, among the first scanned.
type members struct {
	pods    []int
	scanned int
}

func (c *Controller) status(b *cluster.Budget) cluster.BudgetStatus {
	allowed, now := c.allowance(b)
	return cluster.BudgetStatus{Healthy: now.healthy, Desired: now.desired, Expected: now.expected, Allowed: allowed}
}

func fromTheStart(p *cluster.Pod) bool { return p.Item != nil && p.Created <= 0 }

type counts struct {
	healthy, desired, expected int
	pods                       int
}

func (s counts) slack() int {
	if s.expected == 0 {
		return 0
	}
	return s.healthy - s.desired
}

func (c *Controller) count(b *cluster.Budget, atStart bool) (s counts) {
	m := c.members.Of(b.Index)
	for ; m.scanned < len(c.cluster.Pods); m.scanned++ {
		if p := c.cluster.Pods[m.scanned]; p.Gone == cluster.Never && b.Covers(p) {
			m.pods = append(m.pods, p.ID)
		}
	}
	m.pods = cluster.Sweep(m.pods, func(id int) bool {
		return c.cluster.Pods[id].Gone != cluster.Never && !fromTheStart(c.cluster.Pods[id])
	})
	owners, scalable := map[int]bool{}, true
	for _, id := range m.pods {
		p := c.cluster.Pods[id]
		exists, healthy, root := p.Gone == cluster.Never, p.Ready, c.cluster.Root(p)
		replicas := root.Replicas
		if atStart {
			exists, healthy, replicas = fromTheStart(p), p.ListedReady, root.ListedReplicas
		}
		if !exists {
			continue
		}
		s.pods++
		if healthy {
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
func (c *Controller) allowance(b *cluster.Budget) (int, counts) {
	now, status := c.count(b, false), &b.Status
	dryRun := kube.Or(status.ExpectedPods, 1) == 0 && status.ObservedGeneration == nil
	if status.DisruptionsAllowed == nil || dryRun {
		return max(0, now.slack()), now
	}
	start := c.count(b, true)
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
