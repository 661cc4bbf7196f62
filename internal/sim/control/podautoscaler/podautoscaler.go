// Package podautoscaler scales a workload according to its load, within the range of its HorizontalPodAutoscaler.
package podautoscaler

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// period is the time between two passes.
const period = 15 * time.Second

// Controller implements cluster.Controller.
type Controller struct {
	cluster     *cluster.Cluster
	passes      cluster.Alarm
	autoscalers []autoscaler // Deleted entries are not removed, because timers refer to them by index.
	fresh       bool         // whether some autoscalers have not had their first pass yet

	loads  map[int]int64 // by workload: its total CPU demand in millicores, if a Scenario sets it
	scaled map[int]bool  // by workload: whether an autoscaler has managed it
}

type autoscaler struct {
	id     string
	object *kube.Autoscaler // nil once it is deleted
	target int
	// Passes run a whole number of periods after the first one. Those that could not change anything are skipped.
	first, next cluster.Time
	history
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	if c.loads == nil {
		c.loads, c.scaled = map[int]int64{}, map[int]bool{}
	}
	c.passes = in.NewAlarm(cluster.ClientsRetry, c.due)
	in.On.ObjectsChanged.Watch(c.followObjects)
	in.On.WorkloadDefined.Watch(c.workloadChanged)
	in.On.WorkloadScaled.Watch(c.workloadChanged)
	in.On.WorkloadLoaded.Watch(c.loaded)
	in.On.PodChanged.Watch(c.podChanged)
	in.On.PodPending.Watch(c.podChanged)
	in.On.PodMounted.Watch(c.podChanged)
	in.On.NodeFailed.Watch(c.nodeChanged)
	in.On.ConditionPosted.Watch(func(post cluster.ConditionPost) { c.nodeChanged(post.Node) })
	in.On.ManagerStarted.Watch(func(cluster.Time) {
		for i := range c.autoscalers {
			c.autoscalers[i].first, c.autoscalers[i].next, c.autoscalers[i].history, c.fresh = cluster.Never, cluster.Never, history{}, true
		}
	})
	in.On.BeforeSync.Add(c.begin)
	in.On.Settled.Watch(c.resume)
	in.On.Concluded.Watch(c.conclude)
}

// IsConsequence implements control.Routine. An autoscaler runs its passes regardless of the what-if.
func (c *Controller) IsConsequence(cluster.Timer, *control.Consequences) bool { return false }

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.autoscalers, f.loads, f.scaled = slices.Clone(c.autoscalers), maps.Clone(c.loads), maps.Clone(c.scaled)
	for i := range f.autoscalers {
		h := &f.autoscalers[i].history
		h.recommended, h.rises, h.falls = slices.Clone(h.recommended), slices.Clone(h.rises), slices.Clone(h.falls)
	}
	return &f
}

const kind = "HorizontalPodAutoscaler"

func (c *Controller) followObjects(cluster.Time) {
	current := map[string]*kube.Autoscaler{}
	for _, item := range c.cluster.Objects(kind) {
		current[item.ID] = item.Object.(kube.Autoscaling).V2()
	}
	for i := range c.autoscalers {
		if a := &c.autoscalers[i]; a.object != nil {
			a.object = current[a.id]
			delete(current, a.id)
			c.wake(i)
		}
	}
	for _, item := range c.cluster.Objects(kind) {
		if object := current[item.ID]; object != nil {
			c.autoscalers, c.fresh = append(c.autoscalers,
				autoscaler{id: item.ID, object: object, target: cluster.None, first: cluster.Never, next: cluster.Never}), true
		}
	}
}

// begin runs the first passes immediately, so that each workload starts the simulation within its autoscaler's range.
func (c *Controller) begin() bool {
	if !c.fresh || c.cluster.ManagerDown() {
		return false
	}
	c.fresh = false
	for i := range c.autoscalers {
		if a := &c.autoscalers[i]; a.first == cluster.Never && a.object != nil {
			a.first = c.cluster.Now
			c.pass(i)
		}
	}
	return true
}

func (a *autoscaler) scales(w *cluster.Workload) bool {
	return a.object != nil && a.object.Spec.ScaleTargetRef.Name == w.Name && a.object.Spec.ScaleTargetRef.Kind == w.Kind &&
		a.object.Metadata.Namespace == w.Namespace
}

func (c *Controller) workloadChanged(w *cluster.Workload) {
	for i := range c.autoscalers {
		if c.autoscalers[i].scales(w) {
			c.wake(i)
		}
	}
}

func (c *Controller) hasLoad(w *cluster.Workload) bool {
	_, known := c.loads[w.ID]
	return known
}

// Holds reports whether an autoscaler keeps the workload at its size because its load is not known.
func (c *Controller) Holds(w *cluster.Workload) bool { return c.scaled[w.ID] && !c.hasLoad(w) }

func (c *Controller) loaded(load cluster.Load) {
	c.loads[load.Workload.ID] = load.Milli
	c.workloadChanged(load.Workload)
	c.cluster.Assume(nil, "", "Load is assumed to be spread evenly across the Ready pods and measured without delay. "+
		"On a real cluster, scaling can happen later, because metrics are up to 1m old. "+
		"The HPA checks them every %s, but not at the same moments as in the simulation.", words.Duration(period))
}

func (c *Controller) podChanged(p *cluster.Pod) {
	if root := c.cluster.Root(p); c.hasLoad(root) {
		c.workloadChanged(root)
	}
}

func (c *Controller) nodeChanged(n *cluster.Node) {
	for _, id := range n.Pods {
		c.podChanged(c.cluster.Pods[id])
	}
}

// wake schedules the autoscaler's next pass.
func (c *Controller) wake(i int) {
	a, now := &c.autoscalers[i], c.cluster.Now
	if a.first == cluster.Never || a.next != cluster.Never || a.object == nil {
		return
	}
	a.next = a.first + max(now-a.first+period-1, a.passed-a.first+period)/period*period
	c.cluster.SetTimer(c.passes, a.next, i)
}

func (c *Controller) due(i int) {
	if a := &c.autoscalers[i]; a.next == c.cluster.Now {
		a.next = cluster.Never
		if a.object != nil && !c.cluster.ManagerDown() {
			c.pass(i)
		}
	}
}

func (c *Controller) findTarget(a *autoscaler) *cluster.Workload {
	in := c.cluster
	if a.target != cluster.None && a.scales(in.Workloads[a.target]) && in.Workloads[a.target].Deleted == cluster.Never {
		return in.Workloads[a.target]
	}
	for _, id := range in.ListWorkloads(a.object.Spec.ScaleTargetRef.Kind) {
		if w := in.Workloads[id]; a.scales(w) && (w.Selector != nil || kube.Deploys(w.Kind)) {
			a.target = id
			return w
		}
	}
	return nil
}

func (c *Controller) pass(i int) {
	in, a := c.cluster, &c.autoscalers[i]
	a.resume(in.Now)
	w := c.findTarget(a)
	if w == nil {
		return
	}
	if a.recommended == nil {
		a.recommend(in.Now, w.Replicas)
	}
	least, most := int(kube.Or(a.object.Spec.MinReplicas, 1)), int(a.object.Spec.MaxReplicas)
	desired, reason, restless := w.Replicas, "", false
	switch {
	case w.Replicas == 0: // Scaling to zero disables the autoscaler.
	case w.Replicas > most:
		desired, reason = most, "Current number of replicas above Spec.MaxReplicas"
	case w.Replicas < least:
		desired, reason = least, "Current number of replicas below Spec.MinReplicas"
	default:
		proposed, metric := c.propose(a, w)
		if proposed == cluster.None {
			break
		}
		desired, reason = max(least, 1, min(most, a.stabilize(a.object, in.Now, w.Replicas, proposed))), "All metrics below target"
		if proposed >= w.Replicas {
			reason = metric + " above target"
		}
		restless = !a.settled(a.object, in.Now)
	}
	if desired != w.Replicas {
		in.Log(a.id, "SuccessfulRescale", "New size: "+strconv.Itoa(desired)+"; reason: "+reason)
		a.record(a.object, in.Now, desired-w.Replicas)
		in.Workload(w).Scale(desired)
	}
	c.scaled[w.ID] = true
	if restless {
		c.wake(i)
	}
}

func (c *Controller) item(a *autoscaler) *manifest.Item {
	items := c.cluster.Objects(kind)
	return items[slices.IndexFunc(items, func(item *manifest.Item) bool { return item.ID == a.id })]
}

// conclude reports the autoscalers that had no target or incomplete metrics, and the loads that had no autoscaler.
func (c *Controller) conclude(cluster.Time) {
	in := c.cluster
	for i := range c.autoscalers {
		a := &c.autoscalers[i]
		if a.object == nil {
			continue
		}
		ref, w := &a.object.Spec.ScaleTargetRef, c.findTarget(a)
		switch {
		case w == nil && a.target == cluster.None:
			in.Note(c.item(a), problem.Note, problem.NotFound, "spec.scaleTargetRef",
				"HPA %s has nothing to scale because the input has no scalable %s named %s in the same namespace.",
				words.Code(a.object.Metadata.Name), ref.Kind, words.Code(ref.Name))
		case w == nil:
		case !c.hasLoad(w):
			in.Note(c.item(a), problem.Note, problem.AutoscalerHeld, "spec.maxReplicas",
				"%s stays at %s because its load is unknown. Its HPA can scale it up to %d. "+
					"To simulate load, add a Scenario event such as `{at: 5m, load: %s, cpu: 2}`.",
				words.Code(w.Name), words.Count(w.Replicas, "replica"), a.object.Spec.MaxReplicas, w.Name)
		case slices.ContainsFunc(a.object.Metrics(), func(m kube.Metric) bool { return !isCPU(m) }):
			in.Note(c.item(a), problem.Note, problem.AutoscalerHeld, "spec.metrics",
				"%s can scale up on CPU but never scales down in the simulation. "+
					"Only its CPU load is known, and the HPA doesn't scale down while its other metrics are missing.", words.Code(w.Name))
		}
	}
	for _, w := range in.Roots() {
		if c.hasLoad(w) && !c.scaled[w.ID] {
			in.Note(in.Input.Scenario, problem.Warning, problem.NoAutoscaler, "spec.events",
				"The load on %s has no effect because no HorizontalPodAutoscaler scales it. Add one with a `scaleTargetRef` that points to %[1]s.",
				words.Code(w.Name))
		}
	}
}
