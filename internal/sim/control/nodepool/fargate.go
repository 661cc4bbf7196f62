package nodepool

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// addFargate adds the pool that holds Fargate's nodes, if any pod may run on Fargate.
func (c *Controller) addFargate() {
	if admission.For(c.cluster).UsesFargate() {
		pool := c.named(platform.Fargate.Name)
		pool.Scaler, pool.Max, pool.startsSized = reason.Fargate, manifest.MaxNodes, !c.cluster.Input.HasDump
	}
}

func isFargate(p *cluster.Pod) bool { return p.Shape.Spec.SchedulerName == platform.FargateScheduler }

// releaseFargateNode deletes a Fargate node when its pod stops.
func (c *Controller) releaseFargateNode(p *cluster.Pod) {
	in := c.cluster
	if p.Node == cluster.None || in.Stage == cluster.Building {
		return
	}
	if n := in.Nodes[p.Node]; n.Platform == platform.Fargate && !n.Deleted && len(n.Pods) == 0 {
		in.Node(n).Delete()
	}
}

// launchFargateNodes requests a node for each of the pods that no booting node is left for.
func (c *Controller) launchFargateNodes(pods []*cluster.Pod) {
	in, pool := c.cluster, slices.IndexFunc(c.pools, func(p *Pool) bool { return p.Scaler == reason.Fargate })
	spare := slices.DeleteFunc(slices.Clone(c.booting), func(l launch) bool { return l.pool != pool })
	zones, sizes := slices.DeleteFunc(control.DefaultZones(in.Input, nil), c.cluster.ZoneIsDown), c.zoneSizes()
	// If a node is free, these pods are Pending for a reason that another node wouldn't remove, such as a missing PVC.
	hasFreeNode := slices.ContainsFunc(in.Nodes, func(n *cluster.Node) bool {
		return n.Platform == platform.Fargate && len(n.Pods) == 0 && n.Condition == history.Ready && !n.Deleted && len(n.Taints) == 1
	})
	in.Charge(len(in.Nodes))
	for _, p := range pods {
		switch {
		case platform.ExceedsFargate(p.Shape.Requests.CPU, p.Shape.Requests.Memory):
			c.decline(p, reason.ScaleUp{TooLargeForFargate: true})
		case hasFreeNode:
			c.decline(p, reason.ScaleUp{})
		case len(spare) > 0:
			c.await(p, spare[0])
			spare = spare[1:]
		case pool == cluster.None || len(zones) == 0 || len(in.Nodes)+len(c.booting) >= manifest.MaxNodes:
			c.decline(p, reason.ScaleUp{Unmodeled: reason.Fargate})
		default:
			zone := slices.MinFunc(zones, func(a, b string) int { return sizes[a] - sizes[b] })
			sizes[zone]++
			node := &kube.Node{Header: kube.Header{Metadata: kube.Meta{Labels: platform.Fargate.ZoneLabels(zone)}}}
			c.await(p, c.start(launch{Launch: cluster.Launch{Like: cluster.None, Platform: platform.Fargate, Pool: c.pools[pool].Name},
				spec: in.DescribeNode(platform.AsFargateNode(node), nil), pool: pool, routine: in.Root(p).Cron != nil}))
		}
	}
}
