package podautoscaler

import (
	"math"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func isCPU(m kube.Metric) bool {
	return m.Type == "Resource" && m.Resource != nil && m.Resource.Name == kube.CPU
}

// propose returns the replica count that the metrics call for, and the name of the metric that calls for the most.
// The count is None if the metrics are inconclusive.
func (c *Controller) propose(a *autoscaler, w *cluster.Workload) (replicas int, metric string) {
	if !c.hasLoad(w) {
		return cluster.None, ""
	}
	replicas, unknown := cluster.None, false
	for _, m := range a.object.Metrics() {
		proposed := cluster.None
		if isCPU(m) {
			proposed = c.followCPU(a, w, m.Resource)
		}
		unknown = unknown || proposed == cluster.None
		if proposed > replicas {
			replicas, metric = proposed, "cpu resource"
			if m.Resource.Target.AverageValue == nil {
				metric += " utilization (percentage of request)"
			}
		}
	}
	if unknown && replicas < w.Replicas {
		return cluster.None, ""
	}
	return replicas, metric
}

// group holds the totals for a set of pods.
type group struct{ pods, requests, usage int64 }

func (g *group) add(other group) {
	g.pods, g.requests, g.usage = g.pods+other.pods, g.requests+other.requests, g.usage+other.usage
}

// ratio returns usage divided by its target. Like the real controller, it rounds the usage down first.
func (g *group) ratio(m *kube.ResourceMetric) float64 {
	if value := m.Target.AverageValue; value != nil {
		return float64(g.usage/g.pods) / float64(max(1, value.Milli))
	}
	return math.Floor(float64(g.usage)*100/float64(g.requests)) / float64(max(1, kube.Or(m.Target.AverageUtilization, 1)))
}

// requestOf returns a pod's CPU request. If a container has no CPU request, it returns that container's name instead.
func requestOf(spec *kube.PodSpec) (milli int64, lacking string) {
	if spec.Resources != nil && len(spec.Resources.Requests)+len(spec.Resources.Limits) > 0 {
		if own, stated := spec.Peak(kube.CPU, (*kube.Requirements).Request); stated {
			return own + spec.Overhead[kube.CPU].Milli, ""
		}
	}
	for i, container := range slices.Concat(spec.Containers, spec.InitContainers) {
		request, stated := container.Resources.Request(kube.CPU)
		switch {
		case i >= len(spec.Containers) && !container.IsSidecar():
		case !stated:
			return 0, container.Name
		default:
			milli += request.Milli
		}
	}
	return milli, ""
}

// measure groups the pods into those that have a metric, those that are running without one, and those that are Pending.
// Pods without a metric are counted as fully busy.
func (c *Controller) measure(a *autoscaler, w *cluster.Workload, m *kube.ResourceMetric) (measured, missing, pending group, known bool) {
	in := c.cluster
	for p := range in.Family(w) {
		request, lacking := requestOf(p.Shape.Spec)
		switch {
		case lacking != "" && m.Target.AverageValue == nil:
			item, path := in.Written(p)
			if in.Note(item, problem.Warning, problem.AutoscalerBlind, path+".containers",
				"The HPA can't scale %s on CPU utilization because container %s has no CPU request. Utilization is measured as a percentage of that request.",
				words.Code(w.Name), words.Code(lacking)) != nil {
				in.Warn(a.id, "FailedGetResourceMetric",
					"failed to get cpu utilization: missing request for cpu in container "+lacking+" of Pod "+p.ShortName())
			}
			return measured, missing, pending, false
		case !p.Active():
		case p.Phase() == "Pending":
			pending.add(group{1, request, 0})
		case p.Ready && !in.Nodes[p.Node].Dead:
			measured.add(group{1, request, 0})
		case m.Target.AverageValue != nil:
			missing.add(group{1, request, m.Target.AverageValue.Milli})
		default:
			missing.add(group{1, request, request * max(100, kube.Or(m.Target.AverageUtilization, 0)) / 100})
		}
	}
	in.Charge(int(measured.pods + missing.pods + pending.pods))
	if measured.pods == 0 || measured.requests == 0 && m.Target.AverageValue == nil {
		return measured, missing, pending, false
	}
	measured.usage = c.loads[w.ID] / measured.pods * measured.pods
	return measured, missing, pending, true
}

// followCPU returns the replica count for a CPU metric. Pods that it cannot measure count as idle when scaling up, and as busy when scaling down.
func (c *Controller) followCPU(a *autoscaler, w *cluster.Workload, m *kube.ResourceMetric) int {
	all, missing, pending, known := c.measure(a, w, m)
	if !known {
		return cluster.None
	}
	first, doubtful := all.ratio(m), missing.pods > 0
	if first > 1 {
		missing.usage, doubtful = 0, doubtful || pending.pods > 0
		all.add(pending)
	}
	if first != 1 {
		all.add(missing)
	}
	ratio, up, down := all.ratio(m), rulesOf(a.object, true), rulesOf(a.object, false)
	replicas := int(min(math.MaxInt32, math.Ceil(ratio*float64(all.pods))))
	switch {
	case 1-down.tolerance <= ratio && ratio <= 1+up.tolerance:
	case doubtful && (ratio > 1 && (first < 1 || replicas < w.Replicas) || ratio < 1 && (first > 1 || replicas > w.Replicas)):
	default:
		return replicas
	}
	return w.Replicas
}
