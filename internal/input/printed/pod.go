package printed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/explain"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// podSpec has the fields that kubectl prints for both a pod and a pod template.
var podSpec = []mapping{
	{"Containers", "spec.containers", containers}, {"Volumes", "spec.volumes", volumes},
	{"Node-Selectors", "spec.nodeSelector", labels}, {"Tolerations", "spec.tolerations", tolerations},
	{"Topology Spread Constraints", "spec.topologySpreadConstraints", spreads}, {"Priority Class Name", "spec.priorityClassName", text},
	{"SchedulingGroup", "spec.schedulingGroup", func(f *field) *tree.Node { return f.place(tree.MapOf()) }},
}

var podFields = []mapping{
	{"Priority", "spec.priority", number}, {"Runtime Class Name", "spec.runtimeClassName", text}, {"Resources", "spec.resources", requirements},
	{"Readiness Gates", "spec.readinessGates", readinessGates},
	// A pod is nearly always deleted with its own grace period.
	{"Termination Grace Period", "spec.terminationGracePeriodSeconds", number}, {"Termination Grace Period", "metadata.deletionGracePeriodSeconds", number},
	{"Start Time", "status.startTime", moment}, {"Conditions", "status.conditions", conditions}, {"Message", "status.message", shortage},
	{"NominatedNodeName", "status.nominatedNodeName", text},
	{"Containers", "status.containerStatuses", containerStatuses}, {"Init Containers", "status.initContainerStatuses", containerStatuses},
}

func template(f *field) *tree.Node {
	var o object
	o.take(f, slices.Concat(metadata, podSpec))
	o.put("spec.initContainers", initContainers(f))
	return f.place(o.Node)
}

func readinessGates(f *field) *tree.Node {
	return each(f, func(line *field) *tree.Node {
		cells := strings.Fields(line.value)
		if len(cells) < 2 || cells[1] == "Status" {
			return nil
		}
		return line.strs("conditionType", cells[0])
	})
}

// shortage keeps only the words of a pod's message that the engine reads, because the rest may contain a secret.
func shortage(f *field) *tree.Node {
	var read kube.Shortage
	if read.Decode(tree.Str(f.raw)) != nil || read.Cause == kube.NoShortage {
		return nil
	}
	return f.place(read.Encode())
}

func finishPod(d *description) {
	d.put("spec.initContainers", initContainers(d.field))
	node, _, _ := strings.Cut(d.get("Node").text(), "/")
	d.put("spec.nodeName", d.get("Node").say(node))
	phase, _, _ := strings.Cut(d.get("Status").text(), " ")
	isComplete := d.get("Tolerations") != nil && d.get("Name") != nil
	switch isTerminating := d.terminates(); {
	case isTerminating && (node == "" || !hasStarted(d.get("Containers"))):
		phase = "Pending"
	case isTerminating:
		phase = "Running"
	case phase == "SchedulingGated":
		d.add("spec.schedulingGates", d.strs("name", "unknown"))
		phase = "Pending"
	}
	// A full description with no conditions is of a pod that no scheduler has tried yet.
	message := lastSchedulingFailure(d.get("Events"))
	if node == "" && phase == "Pending" && d.Get("spec", "schedulingGates") == nil && (message != "" || d.get("Conditions") != nil || d.get("QoS Class") == nil) {
		d.Node = Unschedulable(d.Node, message)
	}
	d.put("status.phase", d.get("Status").say(phase))
	if !isComplete {
		d.put("spec.tolerations", cmp.Or(d.Get("spec", "tolerations"), usualTolerations()))
		d.warn("This description is incomplete, so the pod is assumed to have only the selectors, tolerations and volumes shown. " +
			"Paste the full output of `kubectl describe pod`.")
	}
}

// Unschedulable returns the pod with the condition that the scheduler sets when no node fits. The message may be "".
func Unschedulable(pod *tree.Node, message string) *tree.Node {
	condition := (*field)(nil).strs("type", "PodScheduled", "status", "False", "reason", "Unschedulable", "message", message)
	return pod.Put("status.conditions", tree.ListOf(condition))
}

func lastSchedulingFailure(events *field) (message string) {
	for _, event := range events.lines() {
		for _, found := range explain.Find(event.raw, explain.Subject{}) {
			if explain.IsFailedScheduling(found.Text) {
				message = found.Text
			}
		}
	}
	return message
}
