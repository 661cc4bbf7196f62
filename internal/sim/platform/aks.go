package platform

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

const aksPool = "kubernetes.azure.com/agentpool"

// AKS reboots an unhealthy node after 5m to 15m, and the middle of that range is assumed. The reboot is assumed to help.
// Only the Cluster Autoscaler replaces a machine that is gone.
var AKS = &Platform{
	Name: "aks", Title: "AKS", PoolLabel: aksPool, BootTime: UsualBootTime, DeletesNodes: true,
	Repairs: [Failures]Repair{Frozen: {Restart, 10 * time.Minute}, KubeletHung: {Restart, 10 * time.Minute}},
	Spot:    Spot{Notice: 30 * time.Second, Drains: true},
	Upgrade: Upgrade{Surge: Spares, MaxSurge: 1, DrainTimeout: 30 * time.Minute, PoolByPool: true},

	recognizes: func(n *kube.Node) bool {
		return hasLabel(n, aksPool) || hasLabel(n, "kubernetes.azure.com/cluster") || hasLabel(n, "kubernetes.azure.com/mode")
	},
	cloud: azure,
	reserves: func(m Machine, maxPods int64) Reservation {
		cpu := ladder(m.CPU, []rung{{1000, 0.06}, {1000, 0.04}, {2000, 0.02}, {m.CPU, 0.01}})
		return Reservation{CPU: cpu, Memory: min(m.Memory/4, (50+20*maxPods)*mebi)}
	},
	maxPods: func(Machine) int64 { return 250 }, // This is the limit with Azure CNI Overlay, the default network.
	dress: func(n *kube.Node, pool *Pool) {
		const priority = "kubernetes.azure.com/scalesetpriority"
		n.Metadata.Labels["agentpool"], n.Metadata.Labels["kubernetes.azure.com/mode"] = pool.Name, "user"
		if pool.Spot {
			n.Metadata.Labels["kubernetes.azure.com/priority"], n.Metadata.Labels[priority] = "spot", "spot"
			n.Spec.Taints = []kube.Taint{{Key: priority, Value: "spot", Effect: kube.NoSchedule}}
		}
	},
}
