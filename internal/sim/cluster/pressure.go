package cluster

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Shortage is a node's falling below a hard threshold.
type Shortage struct {
	Node     int
	Pressure reason.Pressure
	Amount   int64
	Until    Time // Never if it lasts only until that much is freed
	Origin   Origin
}

// RunShort begins one.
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

// EvictByKubelet ends its containers. The object stays, as Failed.
func (x PodClient) EvictByKubelet(why *reason.KubeletEviction) {
	const killed = 137
	c, p := x.c, x.p
	c.Warn(p.Key(), "Evicted", strings.TrimSpace(why.Message))
	p.eviction, c.History.Evictions = len(c.History.Evictions), append(c.History.Evictions, history.Eviction{Pod: p.ID, At: c.Now, Cause: history.ByPressure, Kubelet: why})
	if owner := c.Workloads[p.Owner]; owner.Kind != "StatefulSet" { // which counts a failed pod as lost itself
		owner.Lost = append(owner.Lost, p.ID)
	}
	x.Finish(killed, true)
}
