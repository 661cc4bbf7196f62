package resume

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/podautoscaler"
)

func (d *dumper) policies() {
	for _, item := range slices.Concat(d.Objects("StorageClass"), d.Objects("PriorityClass")) {
		d.add(item.Object, 0)
	}
	for _, b := range d.Budgets {
		status := d.Ask.BudgetStatus(b)
		d.add(b.Budget, 0)["status"] = object{"observedGeneration": 1, "disruptionsAllowed": status.Allowed,
			"currentHealthy": status.Healthy, "desiredHealthy": status.Desired, "expectedPods": status.Expected}
	}
	for _, item := range d.Objects("ResourceQuota") {
		var used int64
		for _, p := range d.Pods {
			// The quota controller stops counting a Terminating pod a grace period after its deletionTimestamp.
			if p.Stopped == cluster.Never && (p.Deleted == cluster.Never || d.Now < 2*p.GraceEnds-p.Deleted) {
				used += p.Shape.Requests.Get("cpu")
			}
		}
		d.add(item.Object, 0)["status"] = object{"used": object{"requests.cpu": strconv.FormatInt(used, 10) + "m"}}
	}
	for i, item := range d.Objects("HorizontalPodAutoscaler") {
		d.autoscaler(item.Object.(*kube.Autoscaler), i)
	}
}

func (d *dumper) autoscaler(a *kube.Autoscaler, index int) {
	const period, longestPolicy = 15 * time.Second, 90 * time.Second
	state := peek(cluster.Find[*podautoscaler.Controller](d.Cluster), "autoscalers", index)
	created := cluster.Time(state.FieldByName("first").Int())
	last := d.Now - (d.Now-created)%period
	w := d.Workloads[slices.IndexFunc(d.Workloads, func(w *cluster.Workload) bool { return w.Name == a.Metadata.Name })]
	status := object{"currentReplicas": w.Replicas, "desiredReplicas": w.Replicas}
	d.add(a, created)["status"] = status
	load, size, scaled, rose := 0, 2, -kube.Longest, false
	for i := range d.Events.Len() {
		switch e := d.Event(i); {
		case e.Reason == "Load" && e.Object == w.Key():
			load, _ = strconv.Atoi(strings.TrimSuffix(e.Message[strings.LastIndexByte(e.Message, ' ')+1:], "m."))
			if e.At > last {
				d.hidden = "a load that hasn't been measured"
			}
		case e.Reason == "SuccessfulRescale" && e.Object == a.ID():
			if e.At == last {
				status["currentReplicas"] = size
			}
			if d.Now-scaled < longestPolicy && size < sizeIn(e.Message) != rose {
				d.hidden = "an HPA's earlier scaling in the other direction"
			}
			rose, size, scaled, status["lastScaleTime"] = size < sizeIn(e.Message), sizeIn(e.Message), e.At, d.stamp(e.At)
		}
	}
	measured := 0
	for _, p := range d.Pods {
		switch {
		case d.Root(p) != w || p.ReadyAt > last || p.Created == last && last == scaled || min(p.Deleted, p.Stopped) < last:
		case p.Gone != cluster.Never || p.Transition > last && p.Deleted == cluster.Never || !d.Nodes[p.Node].At(last).Up() || p.Marked():
			d.hidden = "which pods an HPA measured"
		default:
			measured++
		}
	}
	recommended := state.FieldByName("history").FieldByName("recommended")
	window := kube.Seconds(*a.Spec.Behavior.ScaleDown.StabilizationWindowSeconds)
	for i := range recommended.Len() - 1 {
		if cluster.Time(recommended.Index(i).FieldByName("at").Int()) > last-window {
			d.hidden = "an HPA's earlier recommendations"
		}
	}
	if measured == 0 {
		d.hidden = "a load that hasn't been measured"
		return
	}
	limited := object{"type": "ScalingLimited", "status": "False", "reason": "DesiredWithinRange"}
	switch wanted := int(recommended.Index(recommended.Len() - 1).FieldByName("count").Int()); {
	case wanted > w.Replicas && w.Replicas < int(a.Spec.MaxReplicas):
		limited["status"], limited["reason"] = "True", "ScaleUpLimit"
	case wanted < w.Replicas:
		limited["status"], limited["reason"] = "True", "ScaleDownLimit"
	case d.Now-scaled < longestPolicy && rose && !slices.ContainsFunc(d.Pods, func(p *cluster.Pod) bool { return d.Root(p) == w && p.Created == scaled && p.Gone == cluster.Never }):
		d.hidden = "how far an HPA scaled up"
	}
	status["conditions"] = []object{{"type": "AbleToScale", "status": "True", "reason": "ReadyForNewScale"}, limited}
	status["currentMetrics"] = []object{{"type": "Resource", "resource": object{"name": "cpu", "current": object{"averageValue": strconv.Itoa(load/measured) + "m"}}}}
}

// sizeIn reads the replica count from a SuccessfulRescale event.
func sizeIn(message string) int {
	size, _ := strconv.Atoi(strings.TrimSuffix(strings.Fields(message)[2], ";"))
	return size
}
