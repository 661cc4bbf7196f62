package platform

import (
	"math"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

const (
	openShiftOS   = "node.openshift.io/os_id"
	interruptible = "machine.openshift.io/interruptible-instance"
	rolePrefix    = "node-role.kubernetes.io/"
)

// OpenShift replaces a failed machine only if a MachineHealthCheck covers it. The one for spot machines is preinstalled.
var OpenShift = &Platform{
	Name: "openshift", Title: "OpenShift", PoolLabel: "hypershift.openshift.io/nodePool", BootTime: UsualBootTime, DeletesNodes: true,
	Spot:    Spot{Notice: 2 * time.Minute, Drains: true, Refill: AtNotice},
	Upgrade: Upgrade{MaxUnavailable: 1, Patient: true},

	recognizes: func(n *kube.Node) bool {
		return hasLabel(n, openShiftOS) || hasLabel(n, "hypershift.openshift.io/nodePool") ||
			n.Metadata.Annotations[kube.AnnotationMachine]+n.Metadata.Annotations[kube.AnnotationMachineConfig] != ""
	},
	reserves: func(m Machine, _ int64) Reservation { // These are the amounts for automatically sized workers.
		extra := ladder(m.Memory, []rung{{8 * gibi, 0}, {120 * gibi, 0.06}, {m.Memory, 0.02}})
		return Reservation{CPU: max(500, 60+12*(m.Cores()-1)), Memory: gibi + int64(math.Round(float64(extra)/gibi))*gibi}
	},
	maxPods: func(Machine) int64 { return 250 },
	dress: func(n *kube.Node, pool *Pool) {
		n.Metadata.Labels[openShiftOS], n.Metadata.Labels[rolePrefix+"worker"] = "rhcos", ""
		if pool.Spot {
			n.Metadata.Labels[interruptible] = ""
		}
	},
}

// UpdateTaint is on the nodes that still await the Machine Config Operator's update, so that evicted pods prefer updated nodes.
var UpdateTaint = kube.Taint{Key: "UpdateInProgress", Effect: kube.PreferNoSchedule}

// machineSetOf returns the name of a node's MachineSet, or "". A MachineSet adds five random characters to its own name to name a Machine.
func machineSetOf(n *kube.Node) string {
	const suffix = len("-x7k2p")
	_, machine, _ := strings.Cut(n.Metadata.Annotations[kube.AnnotationMachine], "/")
	if at := len(machine) - suffix; at > 0 && machine[at] == '-' {
		return machine[:at]
	}
	return ""
}
