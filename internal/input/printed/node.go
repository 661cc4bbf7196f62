package printed

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Allocated is the name prefix of the placeholder pod that has a node's total requests.
const Allocated = "other-pods-on-"

var nodeFields = []mapping{
	{"Taints", "spec.taints", taints}, {"Unschedulable", "spec.unschedulable", truth}, {"Conditions", "status.conditions", conditions},
	{"Capacity", "status.capacity", amounts}, {"Allocatable", "status.allocatable", amounts},
}

func finishNode(d *description) {
	d.put("status.nodeInfo.kubeletVersion", text(d.get("System Info").get("Kubelet Version")))
	d.annotate(kube.AnnotationLeaseRenewed, moment(d.get("Lease").get("RenewTime")))
	d.Objects = podsOn(d.Value("metadata", "name"), d.field)
	if d.get("Taints") == nil || d.get("Allocated resources") == nil {
		d.warn("This description is incomplete, so the node is assumed to have only the taints and pods shown. " +
			"Paste the full output of `kubectl describe node`.")
	}
}

// isNodeCondition recognizes a row that has a type, a status and two timestamps.
func isNodeCondition(line string) bool {
	if !strings.Contains(line, ", ") {
		return false
	}
	cells := strings.Fields(line)
	return len(cells) >= 2+2*timeWords && isStatus(cells[1]) && strings.HasSuffix(cells[2], ",") && strings.HasSuffix(cells[2+timeWords], ",")
}

// podsOn lists a node's pods with their requests. It adds a placeholder pod that requests the node's total allocated resources.
func podsOn(node string, d *field) (pods []*tree.Node) {
	for _, row := range d.get("Non-terminated Pods").lines() {
		const memory = 6 // Each amount is followed by its percentage.
		if cells := strings.Fields(row.line); len(cells) > memory && strings.HasPrefix(cells[3], "(") {
			shown := podRow{namespace: cells[0], name: cells[1], node: node, phase: "Running", age: cells[len(cells)-1],
				requests: row.strs(kube.CPU, cells[2], kube.Memory, cells[memory])}
			pods = append(pods, row.pod(shown).Node)
		}
	}
	totals := tree.MapOf()
	for _, row := range d.get("Allocated resources").lines() {
		if cells := strings.Fields(row.line); len(cells) > 2 && cells[1][0] > '0' && cells[1][0] <= '9' && !strings.HasPrefix(cells[0], "attachable-") && cells[0][0] >= 'a' {
			totals.Children = append(totals.Children, row.say(cells[1]).As(cells[0]))
		}
	}
	if totals.Children != nil {
		shown := podRow{namespace: "default", name: Allocated + node, node: node, phase: "Running", requests: totals}
		pods = append(pods, d.get("Allocated resources").pod(shown).Node)
	}
	return pods
}
