package eviction

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// explainDump says what the text's pressure conditions and Evicted pods mean.
func (c *Controller) explainDump(cluster.Time) {
	in := c.cluster
	for _, n := range in.Nodes {
		for pressure, under := range n.Pressure {
			if under {
				c.explainCondition(n, reason.Pressure(pressure))
			}
		}
	}
	type kind struct {
		root  int
		cause kube.ShortageCause
	}
	var kinds []kind
	evicted := map[kind][]*cluster.Pod{}
	for _, p := range in.Pods {
		if p.Item == nil || !p.Failed {
			continue
		}
		if k := (kind{in.Root(p).ID, p.Item.Object.(*kube.Pod).Status.Message.Cause}); k.cause != kube.NoShortage {
			if evicted[k] == nil {
				kinds = append(kinds, k)
			}
			evicted[k] = append(evicted[k], p)
		}
	}
	for _, k := range kinds {
		pods := evicted[k]
		in.Note(pods[0].Item, problem.Warning, problem.EvictedInDump, "status.message",
			"The dump has %s of %s that a kubelet has evicted, such as %s: %s. No budget or toleration prevents that. The object stays until someone deletes it.",
			words.Count(len(pods), "pod"), in.Workloads[k.root].Name, pods[0].ShortName(), whyEvicted(k.cause, pods[0]))
	}
}

func whyEvicted(cause kube.ShortageCause, p *cluster.Pod) string {
	short := func(resource string) string {
		return "its node ran short of " + resource + ". Pods that use more than they request go first, and it requests " +
			kube.FormatAmount(resource, p.Shape.Requests.Get(resource)) + ": request what it really uses, or give it a higher priority"
	}
	switch cause {
	case kube.LowOnMemory:
		return short(kube.Memory)
	case kube.LowOnDisk:
		return short(kube.EphemeralStorage)
	case kube.LowOnInodes, kube.LowOnPIDs:
		return "its node ran out of inodes or process IDs. Those cannot be requested, so the lowest priority goes first"
	case kube.OverEmptyDirLimit:
		return "it wrote more to an emptyDir than its sizeLimit. The node need not have been short of anything"
	case kube.OverPodStorageLimit, kube.OverContainerStorageLimit:
		return "it wrote more than its ephemeral-storage limit, logs included. The node need not have been short of anything"
	case kube.RefusedUnderPressure, kube.NoShortage:
	}
	return "it was sent to a node that was under pressure already, and never started"
}

func (c *Controller) explainCondition(n *cluster.Node, pressure reason.Pressure) {
	var names []string
	for _, r := range c.rank(n, pressure) {
		names = append(names, c.cluster.Pods[r.Pod].ShortName())
	}
	order := "It has no pod that it may evict."
	if names != nil {
		order = "If it is still short it evicts, and by requests and priority alone the first would be " +
			strings.Join(names[:min(3, len(names))], ", then ") + "."
	}
	c.cluster.Note(n.Item, problem.Warning, problem.NodePressure, "status.conditions",
		"%s has %s, so it is tainted, and its kubelet refuses some new pods. %s Here the condition stays, and nothing is evicted unless a pressure event says how much is short.",
		n.Name, pressure, order)
}
