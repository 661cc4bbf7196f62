package admission

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
)

// fargate is what the input shows of the Fargate profiles, which are in no dump. It never changes after the objects are loaded.
type fargate struct {
	workloads map[int]bool // the top-level workloads that have a pod on a Fargate node
	only      bool         // Every node is on Fargate.
	used      bool
}

// findFargate works out which pods run on Fargate.
func (a *Controller) findFargate(cluster.Time) {
	in, f := a.cluster, &fargate{workloads: map[int]bool{}}
	for _, n := range in.Nodes {
		for i := 0; n.Platform == platform.Fargate && i < len(n.Pods); i++ {
			f.workloads[in.Root(in.Pods[n.Pods[i]]).ID] = true
		}
		f.used = f.used || n.Platform == platform.Fargate
	}
	f.only = f.used && !in.Input.Mentions("NodePool") && !slices.ContainsFunc(in.Nodes, func(n *cluster.Node) bool { return n.Platform != platform.Fargate })
	for _, item := range in.Objects("ClusterConfig") {
		f.used = f.used || len(item.Object.(*platform.ClusterConfig).FargateProfiles) > 0
	}
	for _, w := range in.Roots() {
		f.used = f.used || w.Template != nil && w.Template.Spec.SchedulerName == platform.FargateScheduler
	}
	if f.used && in.Spec.Platform != platform.None.Name {
		a.fargate = f
		a.generation++
	}
}

// UsesFargate reports whether any pod may run on Fargate.
func (a *Controller) UsesFargate() bool { return a.fargate != nil }

// withFargate moves a new pod to Fargate if a profile is likely to select it, as Fargate's webhook does.
func (a *Controller) withFargate(w *cluster.Workload, labels kube.Labels, spec *kube.PodSpec) *kube.PodSpec {
	if a.fargate == nil || w.Kind == "DaemonSet" || spec.NodeName != "" {
		return spec
	}
	if a.fargate.only || a.fargate.workloads[w.Root] || spec.SchedulerName == platform.FargateScheduler ||
		slices.ContainsFunc(a.cluster.Objects("ClusterConfig"), func(item *manifest.Item) bool {
			return item.Object.(*platform.ClusterConfig).RunsOnFargate(w.Namespace, labels)
		}) {
		return onFargate(spec)
	}
	return spec
}

// onFargate keeps a pod that is too large from taking a node that was launched for another pod.
func onFargate(spec *kube.PodSpec) *kube.PodSpec {
	spec = platform.OnFargate(spec)
	if requests := placement.NewShape("", nil, spec, nil, nil).Requests; platform.ExceedsFargate(requests.CPU, requests.Memory) {
		spec.NodeSelector = spec.NodeSelector.With(kube.LabelInstanceType, "larger-than-fargate")
	}
	return spec
}
