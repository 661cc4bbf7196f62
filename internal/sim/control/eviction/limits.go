package eviction

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// podArrived schedules a check of the pod's limits for the first pass after the pod starts.
func (c *Controller) podArrived(p *cluster.Pod) {
	in := c.cluster
	c.wake(p.Node)
	if p.Meta.Annotations[kube.AnnotationUsage] == "" || p.Mounted == cluster.Never {
		return
	}
	used, _ := uses(p, kube.Memory)
	unlimited := func(container kube.Container) bool { return container.Resources.Limits[kube.Memory].Value == 0 }
	if limit, _ := p.Shape.Spec.Peak(kube.Memory, (*kube.Requirements).Limit); used > limit && !slices.ContainsFunc(p.Shape.Spec.Containers, unlimited) {
		item, path := in.Written(p)
		in.Note(item, problem.Warning, problem.NotModeled, path+".containers",
			"%s uses more memory than its limit, so a real container would be OOMKilled and restarted in place. "+
				"An OOM kill is not an eviction, and is not modeled.", words.Code(in.Root(p).Name))
	}
	if overLimit(p) != "" && !control.IsCritical(in, p) {
		in.SetTimer(c.limits, cluster.Add(in.After(Period), in.Ask.Startup(p).Running), p.ID)
	}
}

// overLimit returns the kubelet's message, without its period, if the pod exceeds a storage limit. Otherwise it returns "".
func overLimit(p *cluster.Pod) string {
	usage, _ := p.Meta.Annotations.Usage()
	for _, v := range p.Shape.Spec.Volumes {
		if limit := kube.Or(kube.Or(v.EmptyDir, kube.EmptyDir{}).SizeLimit, kube.Quantity{}); limit.Value > 0 &&
			usage[kube.EmptyDirPrefix+v.Name].Value > limit.Value {
			return fmt.Sprintf("Usage of EmptyDir volume %q exceeds the limit %q", v.Name, limit.Canonical(kube.EphemeralStorage))
		}
	}
	used, _ := uses(p, kube.EphemeralStorage)
	if limit, stated := p.Shape.Spec.Peak(kube.EphemeralStorage, (*kube.Requirements).Limit); stated && used > limit {
		return "Pod ephemeral local storage usage exceeds the total limit of containers " + kube.QuantityOf(kube.EphemeralStorage, limit).Text
	}
	return ""
}

func (c *Controller) enforceLimits(p *cluster.Pod) {
	in := c.cluster
	if why := overLimit(p); why != "" && p.Active() && p.Started != cluster.Never && !in.Nodes[p.Node].Silent() {
		item, path := in.Written(p)
		in.Note(item, problem.Warning, problem.StorageLimit, path+".containers", "The kubelet evicts every %s pod with this message: %s. "+
			"The simulation evicts each pod at the kubelet's first check, but a real pod runs until it has written that much data.",
			words.Code(in.Root(p).Name), why)
		in.Pod(p).EvictByKubelet(&reason.KubeletEviction{Pressure: reason.DiskPressure, Limit: why, Message: why + ". "})
	}
}
