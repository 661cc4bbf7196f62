package cluster

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Shortage describes a node whose available memory or disk space falls below a hard eviction threshold.
type Shortage struct {
	Node     int
	Pressure reason.Pressure
	Amount   int64
	Until    Time // Never if it ends once Amount has been freed
	Origin   Origin
}

// RunShort puts the node under resource pressure.
func (x NodeClient) RunShort(s Shortage) {
	s.Node = x.n.ID
	x.c.On.NodeShort.tell(s)
}

// SetPressure posts the condition, and the taint that goes with it.
func (x NodeClient) SetPressure(pressure reason.Pressure, under bool) {
	n := x.n
	if n.Pressure[pressure] == under {
		return
	}
	n.Pressure[pressure] = under
	event := [...]string{"NodeHasSufficientMemory", "NodeHasNoDiskPressure", "NodeHasSufficientPID"}[pressure]
	if under {
		event = [...]string{"NodeHasInsufficientMemory", "NodeHasDiskPressure", "NodeHasInsufficientPID"}[pressure]
	}
	x.c.Log(n.Key(), event, "Node "+n.Name+" status is now: "+event)
	x.Edit(func(spec *placement.Node) {
		spec.Taints = taint.Set(spec.Taints, pressure.Taint(), kube.NoSchedule, under)
	})
}

// EvictByKubelet kills the pod's containers. The Pod object remains, in the Failed phase.
func (x PodClient) EvictByKubelet(why *reason.KubeletEviction) {
	const killed = 137
	c, p := x.c, x.p
	c.Warn(p.Key(), "Evicted", strings.TrimSpace(why.Message))
	p.eviction, c.History.Evictions = len(c.History.Evictions), append(c.History.Evictions, history.Eviction{Pod: p.ID, At: c.Now, Cause: history.ByPressure, Kubelet: why})
	if owner := c.Workloads[p.Owner]; owner.Kind != "StatefulSet" { // The StatefulSet controller records its own failed pods as lost.
		owner.Lost = append(owner.Lost, p.ID)
	}
	x.Finish(killed, true)
}
