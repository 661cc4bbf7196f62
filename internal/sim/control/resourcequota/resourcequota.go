// Package resourcequota tracks the usage of each ResourceQuota, and rejects a pod, a Job or a PVC that would exceed it.
package resourcequota

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	lapses  cluster.Alarm
	ledgers []ledger
	charges cluster.Table[charge] // by pod
	seen    int                   // how many pods have been charged
}

// charge is how much of a pod counts toward a quota.
type charge uint8

const (
	nothing    charge = iota
	objectOnly        // The pod has finished, or has been Terminating for a long time.
	whole
)

type ledger struct {
	quota *kube.ResourceQuota
	used  usage
	rest  usage // the part of status.used that the objects in the input do not account for
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	c.lapses = in.NewAlarm(cluster.GarbageIsCollected, func(id int) { c.podChanged(in.Pods[id]) })
	in.Ask.OverQuota, in.Ask.ClaimOverQuota = c.check, c.checkClaim
	in.On.ObjectsChanged.Watch(c.followQuotas)
	in.On.Loaded.Watch(c.chargeListed)
	in.On.Built.Watch(c.noteUncounted)
	in.On.PodChanged.Watch(c.podChanged)
	in.On.PodTerminating.Watch(func(t cluster.Termination) {
		if len(c.ledgers) > 0 {
			in.SetTimer(c.lapses, c.lapse(t.Pod), t.Pod.ID)
		}
	})
	in.On.ClaimChanged.Watch(func(claim *cluster.Claim) {
		if claim.Gone != cluster.Never {
			admission.For(in).RetryRefused(claim.Metadata.Namespace)
		}
	})
	in.On.WorkloadDeleted.Watch(func(w *cluster.Workload) {
		if w.Job != nil {
			admission.For(in).RetryRefused(w.Namespace)
		}
	})
}

// IsConsequence implements control.Routine. The timer frees quota only if the pod is still Terminating.
func (c *Controller) IsConsequence(t cluster.Timer, _ *control.Consequences) bool {
	return c.cluster.Pods[t.ID].Stopped == cluster.Never
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.ledgers, f.charges = slices.Clone(c.ledgers), slices.Clone(c.charges)
	for i, l := range f.ledgers {
		f.ledgers[i].used, f.ledgers[i].rest = maps.Clone(l.used), maps.Clone(l.rest)
	}
	return &f
}

// lapse is when a terminating pod stops counting: a grace period after its deletionTimestamp.
func (c *Controller) lapse(p *cluster.Pod) cluster.Time {
	if p.Deleted == cluster.Never {
		return cluster.Never
	}
	return cluster.Add(p.GraceEnds, max(0, p.GraceEnds-c.cluster.Pod(p).DeletionRequested()))
}

func (c *Controller) followQuotas(cluster.Time) {
	in, before := c.cluster, c.ledgers
	if len(before) == 0 { // Pods were not tracked while there were no quotas.
		c.charges, c.seen = nil, 0
	}
	c.ledgers = nil
	for _, item := range in.Objects("ResourceQuota") {
		l := ledger{quota: item.Object.(*kube.ResourceQuota), used: usage{}, rest: usage{}}
		if at := slices.IndexFunc(before, func(old ledger) bool { return old.quota.ID() == item.ID }); at >= 0 {
			c.ledgers = append(c.ledgers, ledger{l.quota, before[at].used, before[at].rest})
			continue
		}
		for id, charged := range c.charges {
			l.move(in.Pods[id].Shape, nothing, charged)
		}
		for name, amount := range l.quota.Status.Used {
			if in.Stage == cluster.Building {
				l.rest[canonical(name)] = amount.Amount(resourceOf(name))
			}
		}
		c.ledgers = append(c.ledgers, l)
	}
}

func (l *ledger) move(shape *placement.Shape, from, to charge) {
	if from == to || !covers(l.quota, shape) {
		return
	}
	l.used.add(usageOf(shape, from), -1)
	l.used.add(usageOf(shape, to), 1)
}

// chargeListed charges the pods in the input while it is still known that status.used includes them.
func (c *Controller) chargeListed(cluster.Time) {
	if len(c.ledgers) > 0 {
		c.catchUp()
	}
}

// catchUp charges the pods that were created since the last call.
func (c *Controller) catchUp() {
	for ; c.seen < len(c.cluster.Pods); c.seen++ {
		p := c.cluster.Pods[c.seen]
		c.recharge(p)
		for i := range c.ledgers {
			if l := &c.ledgers[i]; len(l.rest) > 0 && c.wasCounted(c.cluster.Workloads[p.Owner], p.Item != nil) && covers(l.quota, p.Shape) {
				l.rest.add(usageOf(p.Shape, c.charges[p.ID]), -1)
			}
		}
	}
}

// wasCounted reports whether status.used already includes a pod.
// It does if the pod is in the input, or belongs to a live workload whose pods the input omits.
func (c *Controller) wasCounted(owner *cluster.Workload, listed bool) bool {
	root := c.cluster.Workloads[owner.Root]
	return c.cluster.Stage <= cluster.Placing && (listed || root.Listed == nil && root.Cron == nil && root.Object != nil && root.Object.Head().Metadata.Live())
}

// recharge updates how much of the pod counts toward each quota, and reports whether that freed any quota.
func (c *Controller) recharge(p *cluster.Pod) bool {
	was, is := *c.charges.Of(p.ID), whole
	if p.Gone != cluster.Never {
		is = nothing
	} else if p.Stopped != cluster.Never || c.lapse(p) <= c.cluster.Now {
		is = objectOnly
	}
	for i := range c.ledgers {
		c.ledgers[i].move(p.Shape, was, is)
	}
	c.charges[p.ID] = is
	return is < was
}

func (c *Controller) podChanged(p *cluster.Pod) {
	if len(c.ledgers) == 0 || c.cluster.Stage == cluster.Building {
		return
	}
	c.catchUp()
	if c.recharge(p) {
		admission.For(c.cluster).RetryRefused(p.Shape.Namespace)
	}
}

const jobCount = "count/jobs.batch"

func (c *Controller) check(owner *cluster.Workload, shape *placement.Shape) (string, bool) {
	if len(c.ledgers) == 0 {
		return "", false
	}
	c.catchUp()
	for i := range c.ledgers {
		if l := &c.ledgers[i]; shape != nil && covers(l.quota, shape) {
			if missing := unstated(l.quota, shape.Spec); missing != "" {
				return "failed quota: " + l.quota.Metadata.Name + ": must specify " + missing, false
			}
		}
	}
	for i := range c.ledgers {
		l, why := &c.ledgers[i], ""
		switch {
		case shape == nil && l.quota.Metadata.Namespace == owner.Namespace && l.quota.Spec.Hard[jobCount].Text != "":
			why = l.exceeded(usage{jobCount: 1}, c.countJobs(l, owner))
		case shape != nil && covers(l.quota, shape):
			used := maps.Clone(l.used)
			for name, amount := range l.rest {
				if amount > 0 && !c.wasCounted(owner, false) {
					used[name] += amount
				}
			}
			why = l.exceeded(usageOf(shape, whole), used)
		}
		if why != "" {
			return why, true
		}
	}
	return "", false
}

// countJobs counts the Jobs in a namespace, excluding the one that is being admitted.
func (c *Controller) countJobs(l *ledger, asking *cluster.Workload) usage {
	var present, listed int64
	for _, item := range c.cluster.Input.Items {
		if l.rest[jobCount] == 0 {
			break
		}
		if job, isJob := item.Object.(*kube.Job); isJob && job.Metadata.Live() && job.Metadata.Namespace == asking.Namespace {
			listed++
		}
	}
	for _, id := range c.cluster.ListWorkloads("Job") {
		if c.cluster.Workloads[id].Namespace == asking.Namespace && id != asking.ID {
			present++
		}
	}
	return usage{jobCount: present + max(0, l.rest[jobCount]-listed)}
}

func (l *ledger) exceeded(requested, used usage) string {
	var parts [3][]string
	for _, name := range kube.Keys(l.quota.Spec.Hard) {
		hard, resource, key := l.quota.Spec.Hard[name], resourceOf(name), canonical(name)
		if requested[key] == 0 || used[key] <= hard.Amount(resource)-requested[key] {
			continue
		}
		for i, amount := range [...]kube.Quantity{kube.QuantityOf(resource, requested[key]), kube.QuantityOf(resource, used[key]), hard} {
			parts[i] = append(parts[i], name+"="+amount.Canonical(resource))
		}
	}
	if parts[0] == nil {
		return ""
	}
	return "exceeded quota: " + l.quota.Metadata.Name + ", requested: " + strings.Join(parts[0], ",") + ", used: " + strings.Join(parts[1], ",") +
		", limited: " + strings.Join(parts[2], ",")
}

// noteUncounted reports the quota limits that could block a pod but that the simulation does not enforce.
func (c *Controller) noteUncounted(cluster.Time) {
	for _, item := range c.cluster.Objects("ResourceQuota") {
		names := slices.DeleteFunc(kube.Keys(item.Object.(*kube.ResourceQuota).Spec.Hard), func(name string) bool {
			return !strings.HasSuffix(name, ".apps")
		})
		if len(names) > 0 {
			c.cluster.Note(item, problem.Note, problem.NotModeled, "spec.hard",
				"ResourceQuota %s also limits %s, which the simulation doesn't enforce. Only limits on pods, Jobs and PVCs are modeled.",
				words.Code(item.Name()), words.And(words.Codes(names)))
		}
	}
}
