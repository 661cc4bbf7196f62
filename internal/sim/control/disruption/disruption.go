// Package disruption computes the status of PodDisruptionBudgets on demand, and implements the Eviction API's check.
package disruption

import (
	"maps"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	index   *index
	members cluster.Table[[]int] // by PDB: the pods that it covers, among those scanned so far
	scanned int
	synced  map[string]counts      // by PDB ID: the counts from just before its sync began to fail
	frozen  []cluster.BudgetStatus // the statuses from when the controller manager went down

	// A PDB status in the input describes the pods and replicas in the input. These tables record them, and never change after loading.
	listedReady    cluster.Table[bool] // by pod
	listedReplicas cluster.Table[int]  // by workload
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	if c.synced == nil {
		c.synced = map[string]counts{}
	}
	in.Ask.BudgetStatus, in.Ask.Evict = c.status, c.evict
	in.On.BudgetAdded.Watch(c.noteDisruptedPods)
	in.On.Loaded.Watch(c.keepListedReplicas)
	in.On.PodBound.Watch(func(b cluster.Binding) {
		if b.Listed {
			*c.listedReady.Of(b.Pod.ID) = b.Pod.Ready
		}
	})
	in.On.PodUpdated.Watch(func(cluster.PodUpdate) { c.members, c.scanned = nil, 0 })
	in.On.PodPending.Watch(c.keepLastSync)
	in.On.ManagerStopped.Watch(c.freeze)
	in.On.ManagerStarted.Watch(func(cluster.Time) { c.frozen = nil })
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.members, f.synced, f.frozen = slices.Clone(c.members), maps.Clone(c.synced), slices.Clone(c.frozen)
	f.listedReady, f.listedReplicas = slices.Clip(c.listedReady), slices.Clip(c.listedReplicas)
	for i := range f.members {
		f.members[i] = slices.Clip(f.members[i])
	}
	return &f
}

func (c *Controller) keepListedReplicas(cluster.Time) {
	c.listedReplicas = make([]int, len(c.cluster.Workloads))
	for i, w := range c.cluster.Workloads {
		c.listedReplicas[i] = w.Replicas
	}
}

func (c *Controller) noteDisruptedPods(b *cluster.Budget) {
	if evicting := kube.Keys(b.Status.DisruptedPods); len(evicting) > 0 {
		c.cluster.Note(b.Item, problem.Note, problem.NotModeled, "status.disruptedPods",
			"PDB %s has just allowed the eviction of %s, according to `status.disruptedPods`. "+
				"The PDB's status already reflects that, but the simulation deletes a pod only if it has a `deletionTimestamp`.",
			words.Code(b.Metadata.Name), words.SomeNames(evicting, 3))
	}
}

// freeze saves each PDB's status for the duration of a controller manager outage. Evictions use up the allowed disruptions, and nothing restores them.
func (c *Controller) freeze(cluster.Time) {
	if c.frozen != nil || !c.cluster.ManagerDown() {
		return
	}
	c.frozen = make([]cluster.BudgetStatus, len(c.cluster.Budgets))
	for i, b := range c.cluster.Budgets {
		c.frozen[i] = c.compute(b)
	}
}

func (c *Controller) status(b *cluster.Budget) cluster.BudgetStatus {
	switch {
	case c.frozen == nil:
		return c.compute(b)
	case b.Index < len(c.frozen):
		return c.frozen[b.Index]
	}
	return cluster.BudgetStatus{}
}

func (c *Controller) compute(b *cluster.Budget) cluster.BudgetStatus {
	allowed, now := c.allowance(b)
	if last, found := c.synced[b.ID()]; now.failure != "" && found {
		now.healthy, now.desired = last.healthy, last.desired
	} else if now.failure != "" {
		now.healthy, now.desired = int(kube.Or(b.Status.CurrentHealthy, 0)), int(kube.Or(b.Status.DesiredHealthy, 0))
	}
	status := cluster.BudgetStatus{Healthy: now.healthy, Desired: now.desired, Expected: now.expected, Allowed: allowed}
	if now.failure != "" {
		culprit := c.cluster.Pods[now.culprit]
		owner := c.cluster.Workloads[culprit.Owner]
		status.Failure = &reason.SyncFailure{Message: now.failure, Pod: culprit.Mention(), OwnerKind: owner.Kind, OwnerName: owner.Name}
	}
	return status
}

// keepLastSync saves a PDB's counts when a new pod is about to make its sync fail.
// A failed sync leaves the last counts in place, and they still decide whether unready pods can be evicted.
func (c *Controller) keepLastSync(p *cluster.Pod) {
	if c.cluster.Stage <= cluster.Placing || scaleFailure(c.cluster.Workloads[p.Owner], p) == "" {
		return
	}
	for _, b := range c.budgetsOf(p) {
		if s := c.count(b, false); s.culprits == 1 {
			c.synced[b.ID()] = s
		}
	}
}

func fromTheStart(p *cluster.Pod) bool { return p.Item != nil && p.Created <= 0 }

type counts struct {
	healthy, desired, expected int
	pods                       int
	failure                    string
	culprit, culprits          int
}

func (s counts) slack() int {
	if s.expected == 0 || s.failure != "" {
		return 0
	}
	return s.healthy - s.desired
}

func (c *Controller) count(b *cluster.Budget, atStart bool) (s counts) {
	owners := map[int]bool{}
	for _, id := range c.membersOf(b) {
		p := c.cluster.Pods[id]
		exists, healthy, root := p.Gone == cluster.Never, p.Ready, c.cluster.Root(p)
		replicas := root.Replicas
		if atStart {
			exists, healthy, replicas = fromTheStart(p), c.listedReady.At(p.ID), c.listedReplicas.At(root.ID)
		}
		if !exists {
			continue
		}
		s.pods++
		if healthy {
			s.healthy++
		}
		if failure := scaleFailure(c.cluster.Workloads[p.Owner], p); failure != "" && (!atStart || c.cluster.Workloads[p.Owner].Deleted == cluster.Never) {
			s.failure, s.culprit, s.culprits = failure, p.ID, s.culprits+1
		} else if root.Kind != "Pod" && !owners[root.ID] {
			owners[root.ID] = true
			s.expected += replicas
		}
	}
	// An integer minAvailable does not depend on the owners' replica counts.
	if spec := &b.Spec; spec.MaxUnavailable == nil && (spec.MinAvailable == nil || !spec.MinAvailable.Percent) {
		s.expected, s.failure = 0, ""
		if spec.MinAvailable != nil {
			s.expected = s.pods
		}
	}
	s.desired = b.Desired(s.expected)
	return s
}

// scaleFailure returns the controller's error if it cannot read the replica count of a pod's owner, or "" if it can.
func scaleFailure(owner *cluster.Workload, p *cluster.Pod) string {
	const noScale = " does not implement the scale subresource"
	switch {
	case owner.Kind == "Job":
		return "jobs.batch" + noScale
	case owner.Kind == "DaemonSet":
		return "daemonsets.apps" + noScale
	case owner.Kind == cluster.StaticKind:
		return "nodes" + noScale
	case owner.Kind != "Pod" && owner.Deleted != cluster.Never:
		return "found no controllers for pod " + strconv.Quote(p.ShortName())
	}
	return ""
}

// allowance computes disruptionsAllowed.
// A dump may omit some pods, so a status in the input is trusted as the starting value and then adjusted as pods change.
// The status is ignored if it is the zeros that kubectl create --dry-run prints, or if it was written for a different spec.
func (c *Controller) allowance(b *cluster.Budget) (int, counts) {
	now, status := c.count(b, false), &b.Status
	dryRun := kube.Or(status.ExpectedPods, 1) == 0 && status.ObservedGeneration == nil
	edited := status.ExpectedPods != nil && status.DesiredHealthy != nil && int(*status.DesiredHealthy) != b.Desired(int(*status.ExpectedPods))
	if status.DisruptionsAllowed == nil || dryRun || edited || b.Changed || now.failure != "" {
		return max(0, now.slack()), now
	}
	start := c.count(b, true)
	if start.pods == 0 || start.failure != "" {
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
