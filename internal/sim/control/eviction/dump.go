package eviction

import (
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// explainDump explains the node pressure conditions and the Evicted pods in the input.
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
		mentions := make([]words.Pod, len(pods))
		for i, p := range pods {
			mentions[i] = p.Mention()
		}
		in.Note(pods[0].Item, problem.Warning, problem.EvictedInDump, "status.message",
			"The input shows that the kubelet evicted %s. %s PDBs and tolerations don't prevent this kind of eviction. "+
				"An evicted pod stays listed until someone deletes it.",
			words.Pods(mentions, 3), whyEvicted(k.cause, pods))
	}
}

// whyEvicted explains the cause of a kubelet eviction in whole sentences.
func whyEvicted(cause kube.ShortageCause, pods []*cluster.Pod) string {
	subject := words.Pick(len(pods), "The pod", "The pods")
	lowOn := func(resource string) string {
		return fmt.Sprintf("The node was low on %s, and pods that use more than they request are evicted first. "+
			"Set the request (now %s) to match real usage, or use a higher priority.",
			resource, kube.FormatAmount(resource, pods[0].Shape.Requests.Get(resource)))
	}
	switch cause {
	case kube.LowOnMemory:
		return lowOn(kube.Memory)
	case kube.LowOnDisk:
		return lowOn(kube.EphemeralStorage)
	case kube.LowOnInodes, kube.LowOnPIDs:
		return "The node ran out of inodes or process IDs. Pods can't request those, so the pods with the lowest priority are evicted first."
	case kube.OverEmptyDirLimit:
		return subject + " exceeded the `sizeLimit` of an `emptyDir` volume. This can happen even when the node is not under pressure."
	case kube.OverPodStorageLimit, kube.OverContainerStorageLimit:
		return subject + " exceeded the `ephemeral-storage` limit, which includes logs. This can happen even when the node is not under pressure."
	case kube.RefusedUnderPressure, kube.NoShortage:
	}
	return subject + " never started because the node was already under pressure."
}

func (c *Controller) explainCondition(n *cluster.Node, pressure reason.Pressure) {
	const shown = 3
	ranking := c.rank(n, pressure)
	var names []string
	var previous words.Pod
	for _, r := range ranking[:min(shown, len(ranking))] {
		mention := c.cluster.Pods[r.Pod].Mention()
		names, previous = append(names, mention.Beside(previous)), mention
	}
	order := "The node has no pods that the kubelet can evict."
	if names != nil {
		order = fmt.Sprintf("If the pressure continues, the kubelet evicts pods. Based only on requests and priority, it would start with %s.",
			strings.Join(names, ", then "))
	}
	c.cluster.Note(n.Item, problem.Warning, problem.NodePressure, "status.conditions",
		"%s has the %s condition, so the node is tainted and its kubelet rejects some new pods. %s "+
			"The simulation keeps the condition, but evicts nothing unless a `pressure` event in a Scenario sets the size of the shortage.",
		words.Code(n.Name), pressure, order)
}
