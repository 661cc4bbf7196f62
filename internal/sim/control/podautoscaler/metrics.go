package podautoscaler

import (
	"math"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

func isCPU(m kube.Metric) bool {
	return m.Type == "Resource" && m.Resource != nil && m.Resource.Name == kube.CPU
}

// propose gives the count that the metrics ask for, and the name of the one that asks most. It is None if they cannot say.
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

// group sums some of the pods.
type group struct{ pods, requests, usage int64 }

func (g *group) add(other group) {
	g.pods, g.requests, g.usage = g.pods+other.pods, g.requests+other.requests, g.usage+other.usage
}

// ratio is of use to its target. The real controller rounds the use down first.
func (g *group) ratio(m *kube.ResourceMetric) float64 {
	if value := m.Target.AverageValue; value != nil {
		return float64(g.usage/g.pods) / float64(max(1, value.Milli))
	}
	return math.Floor(float64(g.usage)*100/float64(g.requests)) / float64(max(1, kube.Or(m.Target.AverageUtilization, 1)))
}

// requestOf also names a container that has no request for CPU, if there is any.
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

// measure sorts the pods into those that have a metric, those that run without one, and those that have yet to run.
// The second are given the use that they would have if they were busy.
func (c *Controller) measure(a *autoscaler, w *cluster.Workload, m *kube.ResourceMetric) (measured, missing, pending group, known bool) {
	in := c.cluster
	for p := range in.Family(w) {
		request, lacking := requestOf(p.Shape.Spec)
		switch {
		case lacking != "" && m.Target.AverageValue == nil:
			item, path := in.Written(p)
			if in.Note(item, problem.Warning, problem.AutoscalerBlind, path+".containers",
				"The autoscaler of %s does not follow its load: missing request for cpu in container %s. Utilization is a percentage of that request.", w.Name, lacking) != nil {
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

// followCPU is cautious about the pods that it cannot measure: idle if it would scale up, and busy if down.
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
