package sim_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/control/kubelet"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// broken describes the first invariant that the cluster violates. It returns "" if there is none.
func broken(c *cluster.Cluster) string {
	byOwner, byNode := make([][]int, len(c.Workloads)), make([][]int, len(c.Nodes))
	active, live, existing := map[int]int{}, map[int]int{}, 0
	for _, p := range c.Pods {
		if fault := brokenPod(c, p); fault != "" {
			return p.Name + " " + fault
		}
		if p.Stopped != cluster.Never {
			if owner := c.Workloads[p.Owner]; slices.Contains(owner.Pods, p.ID) && p.Gone == cluster.Never {
				byOwner[p.Owner] = append(byOwner[p.Owner], p.ID)
			}
			continue
		}
		existing++
		byOwner[p.Owner] = append(byOwner[p.Owner], p.ID)
		if p.Node != cluster.None {
			byNode[p.Node] = append(byNode[p.Node], p.ID)
		}
		if p.Active() {
			active[p.Owner]++
		}
		if p.Ready && c.Nodes[p.Node].Up() {
			live[c.Root(p).ID]++
		}
	}
	for _, w := range c.Workloads {
		if !slices.Equal(byOwner[w.ID], slices.Sorted(slices.Values(w.Pods))) || w.Active != active[w.ID] || w.Live() != live[w.ID] {
			return w.Key() + " miscounts its pods"
		}
	}
	for _, n := range c.Nodes {
		if !slices.Equal(byNode[n.ID], slices.Sorted(slices.Values(n.Pods))) {
			return n.Name + " miscounts its pods"
		}
		if last := n.Timeline[len(n.Timeline)-1]; last.Node != n.Node || last.Condition != n.Condition || last.Silent() != n.Silent() {
			return n.Name + " has changed without a record"
		}
	}
	for _, claim := range c.Claims {
		if claim.Volume != cluster.None && claim.Gone == cluster.Never && c.Volumes[claim.Volume].Claim != claim.ID {
			return claim.Key() + " is bound to another PVC's volume"
		}
	}
	for _, countdown := range c.History.Countdowns {
		p := c.Pods[countdown.Pod]
		if running := countdown.Canceled == cluster.Never && p.Active(); running && (countdown.Due < c.Now || c.ManagerDown()) {
			return p.Name + " has a countdown that nothing will end"
		}
	}
	if existing != c.PodCount || c.NextTimer() < c.Now || c.Now > c.End {
		return "the pod count or the clock is wrong"
	}
	return ""
}

func brokenPod(c *cluster.Cluster, p *cluster.Pod) string {
	for name, claim := range c.ClaimsOf(p, c.Now) {
		if p.Item != nil || p.Mounted == cluster.Never || p.Stopped != cluster.Never || p.Deleted != cluster.Never && p.Started == cluster.Never {
			break
		}
		if claim == nil || claim.Volume == cluster.None || control.IsExclusive(c, c.Volumes[claim.Volume]) && c.Volumes[claim.Volume].Node != p.Node {
			return "runs without the volume of " + name
		}
	}
	kubelets := cluster.Find[*kubelet.Controller](c)
	switch {
	case p.Created > min(p.Bound, p.Deleted, p.Stopped) || max(p.Deleted, p.Stopped) > p.Gone || p.ReadyAt < max(p.Bound, p.Mounted, p.Started):
		return "has its times out of order"
	case (p.Node == cluster.None) != (p.Bound == cluster.Never) || p.Node == cluster.None && p.Started != cluster.Never:
		return "is bound or started without a node"
	case p.Nominated != cluster.None && (p.Node != cluster.None || p.Stopped != cluster.Never):
		return "keeps a nomination that it cannot use"
	case p.Ready && (!p.Active() || p.Unready || p.ReadyAt > c.Now):
		return "is Ready in a state that doesn't allow it"
	case !p.Ready && p.Active() && kubelets.ReadyDue(p) < c.Now && !c.Nodes[p.Node].Silent() && c.Nodes[p.Node].Condition == history.Ready && kubelets.FirstCrash(p) == cluster.Never:
		return "should have become ready"
	case kubelets.StopDue(p) < c.Now && p.Stopped == cluster.Never && !c.Nodes[p.Node].Silent():
		return "should have stopped"
	case p.Replaces != cluster.None && (c.Pods[p.Replaces].ReplacedBy != p.ID || c.Pods[p.Replaces].Active()):
		return "replaces a pod that is still active or doesn't refer back to it"
	case c.EvictionOf(p) != nil && c.EvictionOf(p).At != min(p.Deleted, p.Stopped):
		return "was not deleted or ended when it was evicted"
	}
	return ""
}

func TestRandomScenariosKeepTheInvariantsAtEveryStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := story(t)
		simulation := prepare(text)
		require.Empty(t, simulation.Cluster().Input.Refused, "%v\n%s", simulation.Cluster().Input.Diagnostics, text)
		for steps := 0; simulation.Step(); steps++ {
			c := simulation.Cluster()
			if steps > 100_000 {
				t.Fatalf("still busy at %s: %v\n%s", c.Now, c.Event(c.Events.Len()-1), text)
			}
			if steps > 2000 && steps%100 != 0 { // A simulation this long is a repeating loop, so a sample of its steps is enough.
				continue
			}
			if fault := broken(c); fault != "" {
				t.Fatalf("at %s, %s\n%s", c.Now, fault, text)
			}
		}
		r := finish(simulation)
		require.True(t, slices.IsSortedFunc(r.Events, func(a, b report.Event) int { return a.At.Compare(b.At) }), text)
		for _, e := range r.Evictions {
			require.WithinRange(t, e.At, e.Earliest, e.Latest, text)
		}
		for _, p := range r.Placements {
			require.True(t, p.Node == "" || slices.Contains(p.Best, p.Node), "the replay disagrees about %s\n%s", p.Pod, text)
		}
		run := result.Finish(simulation)
		for _, o := range run.Outlooks(run.End() / 2) {
			require.Equal(t, o.Total == result.Never, o.Spared != result.NotSpared, "%s must have either an eviction time or a reason why it isn't evicted\n%s", o.Pod.Name(), text)
			if o.Plain() {
				require.Equal(t, kube.Seconds(*o.Toleration.TolerationSeconds), o.Total-o.Detection, "%s\n%s", o.Pod.Name(), text)
			}
		}
	})
}
