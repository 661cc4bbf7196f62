package scenario

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// ValidStart reports whether a simulation may start at that time. The allowed years are the same as in AWS cron expressions.
func ValidStart(start time.Time) bool { return start.Year() >= 1970 && start.Year() <= 2199 }

// Validate checks what can be checked without the cluster.
func (s *Scenario) Validate() (problems problem.List) {
	spec := &s.Spec
	if !spec.Start.IsZero() && !ValidStart(spec.Start.Time) {
		problems.Invalid("spec.start", spec.Start.Encode().Text, "must be between the years 1970 and 2199")
	}
	if spec.Minor() > LatestMinor {
		problems.Add(problem.Note, problem.Assumed, "spec.kubernetesVersion", "Kubernetes 1.%d is assumed to behave like 1.%d.", spec.Minor(), LatestMinor)
	}
	for _, gate := range kube.Keys(spec.FeatureGates) {
		if gate != Gate {
			problems.Add(problem.Warning, problem.NotModeled, "spec.featureGates["+gate+"]",
				"The feature gate %s has no effect here. kubewhen models only %s.", words.Code(gate), words.Code(Gate))
		}
	}
	if grace := spec.Latency.NodeMonitorGracePeriod; grace != nil && grace.Duration <= latency.Lease {
		problems.Add(problem.Warning, problem.NotModeled, "spec.latency.nodeMonitorGracePeriod",
			"On a real cluster, this grace period would make healthy nodes keep turning Unknown, because heartbeats arrive only every %s. "+
				"kubewhen doesn't model that. Use a longer grace period.", words.Duration(latency.Lease))
	}
	if spec.Platform != "" {
		problems.OneOf("spec.platform", spec.Platform, platform.Names(platform.Choices)...)
	}
	for i, pool := range spec.NodePools {
		path := tree.Index("spec.nodePools", i)
		if slices.IndexFunc(spec.NodePools, func(other NodePool) bool { return other.Name == pool.Name }) < i && pool.Name != "" {
			problems.Invalid(path+".name", pool.Name, "must be unique, but another pool already has this name")
		}
		problems = append(problems, pool.Validate(path)...)
	}
	if way := spec.Placed().Replicas; way != "" {
		problems.OneOf("spec.placement.replicas", way, Together, AcrossNodes, AcrossZones)
	}
	for i, acceptance := range spec.Accept {
		acceptance.validate(tree.Index("spec.accept", i), &problems)
	}
	for i := range spec.Events {
		spec.Events[i].validate(tree.Index("spec.events", i), &problems)
	}
	return problems
}

func (e *Event) validate(path string, problems *problem.List) {
	actions := 0
	for _, set := range []bool{e.Fail != nil, e.NotReady != nil, e.Recover != nil, e.Delay != nil, e.Outage != "", e.Run != "", e.Apply != nil, e.Load != "",
		e.Upgrade != nil, e.Reclaim != nil, e.Pressure != nil} {
		if set {
			actions++
		}
	}
	switch {
	case actions != 1:
		problems.Required(path,
			"an event must have exactly one of `fail`, `notReady`, `recover`, `delay`, `outage`, `load`, `upgrade`, `reclaim`, `pressure`, `run` or `apply`")
	case e.Delay != nil && e.By == nil:
		problems.Required(path+".by", "a `delay` event must set how late the heartbeats arrive, such as `by: 70s`")
	case e.Delay == nil && e.By != nil:
		problems.Forbidden(path+".by", "only a `delay` event can set `by`")
	case e.Load != "" && (e.CPU == nil || e.CPU.Milli < 0):
		problems.Required(path+".cpu", "a `load` event must set the workload's total CPU demand, such as `cpu: 1500m`")
	case e.Load == "" && e.CPU != nil:
		problems.Forbidden(path+".cpu", "only a `load` event can set `cpu`")
	case e.For != nil && (e.Recover != nil || e.Load != "" || e.Run != "" || e.Apply != nil || e.Upgrade != nil || e.Reclaim != nil):
		problems.Forbidden(path+".for", "only `fail`, `notReady`, `delay`, `outage` and `pressure` events can set `for`")
	case e.Upgrade == nil && e.UpgradeRules != UpgradeRules{}:
		problems.Forbidden(path, "only an `upgrade` event can set `like`, `maxSurge`, `maxUnavailable`, `bootTime`, `drainTimeout`, `force` or `soak`")
	case e.MaxUnavailable != nil && e.MaxUnavailable.Value == 0 && e.hasNoSurge():
		problems.Invalid(path+".maxUnavailable", "0", "may not be 0 when `maxSurge` is 0, because no node could be upgraded")
	case e.Fail == nil && e.Cause != "":
		problems.Forbidden(path+".cause", "only a `fail` event can set `cause`")
	case e.Reclaim == nil && e.Notice != nil:
		problems.Forbidden(path+".notice", "only a `reclaim` event can set `notice`")
	case e.Pressure != nil && (e.Short == nil || e.Short.Value < 0):
		problems.Required(path+".short", "a `pressure` event must set how much the kubelet has to free, such as `short: 2Gi`")
	case e.Pressure == nil && (e.Short != nil || e.Resource != ""):
		problems.Forbidden(path, "only a `pressure` event can set `resource` or `short`")
	case e.Upgrade == nil && e.Target() != nil && e.Target().Workers:
		problems.Required(path, "this event must name its nodes, because only an `upgrade` event can use `{}` for all workers")
	case e.Window == "" && e.Edge != "":
		problems.Forbidden(path+".edge", "only an event that sets `window` can set `edge`")
	case e.Window != "" && e.At != nil && !e.At.Time.IsZero():
		problems.Forbidden(path+".at", "when `window` is set, `at` must be an offset such as `10m`, not a timestamp")
	}
	if e.Edge != "" {
		problems.OneOf(path+".edge", e.Edge, "start", "cutoff", "end")
	}
	if e.Like != "" {
		problems.OneOf(path+".like", e.Like, platform.Names(platform.Procedures)...)
	}
	if e.Cause != "" {
		problems.OneOf(path+".cause", e.Cause, platform.FailureNames...)
	}
	if e.Resource != "" {
		problems.OneOf(path+".resource", e.Resource, "memory", "disk")
	}
	if e.Outage != "" {
		problems.OneOf(path+".outage", e.Outage, "controller-manager", "scheduler")
	}
}
