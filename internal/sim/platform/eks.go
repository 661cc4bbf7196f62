package platform

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

const (
	eksPool     = "eks.amazonaws.com/nodegroup"
	eksctlPool  = "alpha.eksctl.io/nodegroup-name"
	computeType = "eks.amazonaws.com/compute-type"
)

// EKS is a managed node group. Its Auto Scaling group replaces a machine that fails EC2's health checks, which a hung kubelet doesn't.
// AWS documents no delays. A new node is assumed to be Ready 10m after a machine freezes, and 5m after one is terminated.
var EKS = &Platform{
	Name: "eks", Title: "EKS", PoolLabel: eksPool, BootTime: UsualBootTime, DeletesNodes: true,
	Repairs: [Failures]Repair{Frozen: {Replace, 7 * time.Minute}, Terminated: {Replace, 2 * time.Minute}},
	Spot:    Spot{Notice: 2 * time.Minute, Drains: true, Refill: AtNotice},
	Upgrade: Upgrade{Surge: Ahead, MaxSurge: 2, MaxUnavailable: 1, DrainTimeout: 15 * time.Minute, Soak: time.Minute, Shuffles: true, PoolByPool: true},

	recognizes: func(n *kube.Node) bool {
		return hasLabel(n, eksPool) || hasLabel(n, eksctlPool) || strings.Contains(n.Status.NodeInfo.KubeletVersion, "-eks-")
	},
	cloud:    aws,
	reserves: eksReserves,
	maxPods: func(m Machine) int64 {
		if m.Cores() > 30 {
			return min(addressablePods(m), 250)
		}
		return min(addressablePods(m), usualPods)
	},
	dress: func(n *kube.Node, pool *Pool) {
		n.Metadata.Labels["eks.amazonaws.com/capacityType"] = "ON_DEMAND"
		if pool.Spot {
			n.Metadata.Labels["eks.amazonaws.com/capacityType"] = "SPOT"
		}
	},
}

// NodeRepairAfter is how long a node is unready before EKS's node repair replaces it.
const NodeRepairAfter = 30 * time.Minute

func eksReserves(m Machine, maxPods int64) Reservation {
	return Reservation{CPU: cpuLadder(m), Memory: (255 + 11*maxPods) * mebi}
}
