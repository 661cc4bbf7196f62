package platform

import (
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

const gkePool = "cloud.google.com/gke-nodepool"

// GKE stands for Standard and Autopilot. Auto-repair is on by default, and recreates a node that has been unhealthy for about 10m.
// A spot node isn't drained. Its kubelet stops the pods, whatever their PDBs say.
var GKE = &Platform{
	Name: "gke", Title: "GKE", PoolLabel: gkePool, BootTime: UsualBootTime, DeletesNodes: true,
	Repairs: [Failures]Repair{Frozen: {Restart, 10 * time.Minute}, KubeletHung: {Restart, 10 * time.Minute}, Terminated: {Replace, time.Minute}},
	Spot:    Spot{Notice: 30 * time.Second, Shutdown: 15 * time.Second, Refill: AtReclaim},
	Upgrade: Upgrade{MaxSurge: 1, DrainTimeout: time.Hour, Force: true, ZoneByZone: true, PoolByPool: true},

	recognizes: func(n *kube.Node) bool {
		return hasLabel(n, gkePool) || strings.Contains(n.Status.NodeInfo.KubeletVersion, "-gke.") || IsAutopilot(n.Metadata.Name)
	},
	cloud: gcp,
	reserves: func(m Machine, _ int64) Reservation {
		r := Reservation{CPU: cpuLadder(m), Memory: memoryLadder(m)}
		if slices.Contains(sharedCoreTypes, m.Type) {
			r.CPU = 1060
		}
		return r
	},
	dress: func(n *kube.Node, pool *Pool) {
		if pool.Spot {
			n.Metadata.Labels["cloud.google.com/gke-spot"] = "true"
		}
		if pool.Machine.Family != "" {
			n.Metadata.Labels["cloud.google.com/machine-family"] = pool.Machine.Family
		}
	},
}

// IsAutopilot reports whether a node's name shows GKE Autopilot, which adds nodes of any size for Pending pods.
func IsAutopilot(node string) bool { return strings.HasPrefix(node, "gk3-") }

func memoryLadder(m Machine) int64 {
	if m.Memory < gibi {
		return 255 * mebi
	}
	return ladder(m.Memory, []rung{{4 * gibi, 0.25}, {4 * gibi, 0.2}, {8 * gibi, 0.1}, {112 * gibi, 0.06}, {m.Memory, 0.02}})
}
