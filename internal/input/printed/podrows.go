package printed

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// podRow is what a row of a table or of a node's description shows about a pod.
type podRow struct {
	namespace, name, node, phase, age string
	labels, requests                  *tree.Node
}

func (f *field) pod(row podRow) object {
	o := header("pod", f.say(row.name), kube.FromTable)
	o.put("metadata.namespace", f.say(row.namespace))
	o.put("metadata.labels", row.labels)
	o.put("spec.containers", f.place(Requesting(row.requests)))
	o.put("spec.nodeName", f.say(row.node))
	o.put("status.phase", f.say(row.phase))
	kind, name := ownerBy(row)
	return object{WithOwner(f.place(o.Node), kind, name)}
}

// Requesting returns the containers of a pod that is known only by its total requests.
func Requesting(requests *tree.Node) *tree.Node {
	app := object{(*field)(nil).strs("name", "unknown", "image", "unknown")}
	for _, amount := range requests.Items() {
		if amount.Text != "0" {
			app.put("resources.requests["+amount.Key+"]", amount)
		}
		if kube.IsExtended(amount.Key) || kube.IsHugePages(amount.Key) {
			app.put("resources.limits["+amount.Key+"]", amount)
		}
		if kube.IsHugePages(amount.Key) && requests.Get(kube.CPU) == nil { // A container can't request only huge pages.
			app.put("resources.requests.cpu", tree.Str("0"))
		}
	}
	return tree.ListOf(app.Node)
}

// podStatus is the READY, STATUS and RESTARTS cells of a pod's row.
type podStatus struct {
	ready, all, word string
	restarts         int64
	// sinceRestart is 0 if the row doesn't show it.
	sinceRestart time.Duration
}

func statusOf(row *field) (s podStatus) {
	s.ready, s.all, _ = strings.Cut(row.get("READY").text(), "/")
	s.word = row.get("STATUS").text()
	restarts, _, _ := strings.Cut(row.get("RESTARTS").text(), " ")
	s.restarts, _ = strconv.ParseInt(restarts, 10, 32)
	s.sinceRestart, _ = parseAge(between(row.get("RESTARTS").text(), "(", " ago)"))
	return s
}

// failures are the statuses of a pod that a kubelet has rejected or stopped. Any status that begins with OutOf is one too.
var failures = []string{
	"Failed", "Evicted", "Preempting", "DeadlineExceeded", "ContainerStatusUnknown", "Shutdown", "NodeShutdown", "Terminated",
	"NodeAffinity", "MatchNodeSelector", "NodeName", "NodePorts", "TaintToleration", "UnexpectedAdmissionError", "TopologyAffinityError", "SMTAlignmentError",
	"SysctlForbidden", "AppArmor", "InvalidNodeInfo", "PodOSNotSupported", "PodOSSelectorNodeLabelDoesNotMatch", "PodFeatureUnsupported",
	"VolumeAttachmentLimitExceeded", "InitContainerRestartPolicyForbidden", "PodLevelResourcesNotSupported", "SupplementalGroupsPolicyNotSupported",
}

var (
	// isExit recognizes the status of a pod with a container that has exited with an error. The kubelet may yet restart that container.
	isExit = begins("Error", "OOMKilled", "StartError", "ContainerCannotRun", "ExitCode:", "Signal:")
	// isBeforeStart recognizes the status of a pod with a container that hasn't been created.
	isBeforeStart = begins("Pending", "SchedulingGated", "ContainerCreating", "PodInitializing", "ErrImage", "ImagePullBackOff", "ImageInspectError",
		"InvalidImageName", "RegistryUnavailable", "CreateContainer")
)

// phase works out the pod's phase, which the STATUS column shows only if there is nothing more specific to show.
func (s podStatus) phase(name string) string {
	const longestBackoff = 10 * time.Minute // The kubelet waits for 5m at most, and the container may have run for a while.
	word, isInit := strings.CutPrefix(s.word, "Init:")
	isRestarting := s.ready != "0" || s.restarts > 0 && s.sinceRestart <= longestBackoff
	kind, _ := ownerBy(podRow{name: name})
	switch {
	case slices.Contains(failures, word), strings.HasPrefix(word, "OutOf"), isExit(word) && !isRestarting:
		return "Failed"
	case word == "Succeeded", word == "Completed" && (!isRestarting || s.ready == "0" && kind != "ReplicaSet" && kind != "StatefulSet"):
		return "Succeeded"
	case isInit, isBeforeStart(word) && s.restarts == 0:
		return "Pending"
	}
	return "Running"
}

// isStarting reports whether the status is one that every pod goes through, such as ContainerCreating or Init:0/2.
func (s podStatus) isStarting() bool {
	return s.word == "Pending" || s.word == "ContainerCreating" || s.word == "PodInitializing" || strings.HasPrefix(s.word, "Init:") && strings.Contains(s.word, "/")
}

// waitingReason returns why a container isn't running, or "".
func (s podStatus) waitingReason() string {
	switch {
	case s.word == "Running" || s.word == "Terminating" || s.word == "NotReady":
		return ""
	case s.isStarting():
		return "ContainerCreating"
	}
	return strings.TrimPrefix(s.word, "Init:")
}

// podTable reads the pods whose place the table shows. Without a NODE column, these are only the pods that have no node.
func podTable(rows []*field, wide bool) (r Reading) {
	var pending, unready []string
	rows = latest(rows)
	for _, row := range rows {
		name, s := row.get("NAME").text(), statusOf(row)
		shown := podRow{namespace: row.get("NAMESPACE").text(), name: name, node: row.get("NODE").text(), phase: s.phase(name), age: row.get("AGE").text(),
			labels: labels(row.get("LABELS"))}
		isUnscheduled := shown.node == "" && (s.word == "Pending" || s.word == "SchedulingGated")
		switch {
		case isUnscheduled && s.word == "Pending":
			pending = append(pending, words.Code(name))
		case shown.phase != "Succeeded" && !isReady(row, s):
			unready = append(unready, words.Code(name)+" ("+s.word+")")
		}
		if isUnscheduled {
			r.Objects = append(r.Objects, unscheduledPod(row, shown))
		} else if shown.node != "" {
			r.Objects = append(r.Objects, scheduledPod(row, shown, s))
		}
	}
	r.Remark, r.Warns = fmt.Sprintf("This table has %s.", words.Count(len(rows), "pod")), pending != nil
	if unready != nil {
		r.Remark += fmt.Sprintf(" %s %s not Ready.", someOf(unready), words.Pick(len(unready), "is", "are"))
	}
	if pending != nil {
		r.Remark += fmt.Sprintf(" %s %s Pending. To see why, paste the output of `kubectl describe pod`.", someOf(pending), words.Pick(len(pending), "is", "are"))
	}
	switch {
	case wide || len(r.Objects) == len(rows):
	case r.Objects == nil:
		r.Remark += " The table can't be simulated because it doesn't show each pod's node. Add `-o wide` to the command."
	default:
		r.Remark += " The scheduled pods can't be simulated because the table doesn't show their nodes. Add `-o wide` to the command."
	}
	return r
}

func isReady(row *field, s podStatus) bool {
	open, gates, _ := strings.Cut(row.get("READINESS_GATES").text(), "/")
	return s.word == "Running" && s.ready == s.all && open == gates
}

func unscheduledPod(row *field, shown podRow) *tree.Node {
	o := row.pod(shown)
	switch nominated := row.get("NOMINATED_NODE"); {
	case row.get("STATUS").text() == "SchedulingGated":
		o.add("spec.schedulingGates", row.strs("name", "unknown"))
	case nominated.text() != "":
		o.put("status.nominatedNodeName", text(nominated))
	default:
		return Unschedulable(o.Node, "")
	}
	return o.Node
}

func scheduledPod(row *field, shown podRow, s podStatus) *tree.Node {
	o, status := row.pod(shown), object{row.strs("name", "unknown")}
	if s.restarts > 0 {
		status.put("restartCount", tree.Int(s.restarts))
	}
	switch {
	case s.word == "Terminating":
		o.put("metadata.deletionTimestamp", row.say("1970-01-01T00:00:00Z"))
	case (shown.phase == "Running" || shown.phase == "Pending") && !isReady(row, s):
		o.add("status.conditions", row.strs("type", "Ready", "status", "False"))
		status.put("state.waiting.reason", row.say(s.waitingReason()))
		if age, known := parseAge(shown.age); known {
			o.annotate(kube.AnnotationAge, row.say(words.Duration(age)))
		}
	}
	if len(status.Children) > 1 {
		o.add("status.containerStatuses", status.Node)
	}
	return o.Node
}

// latest keeps each object's last row, since --watch prints one for every change.
func latest(rows []*field) []*field {
	last := map[string]*field{}
	key := func(row *field) string { return row.get("NAMESPACE").text() + "/" + row.get("NAME").text() }
	for _, row := range rows {
		last[key(row)] = row
	}
	return slices.DeleteFunc(rows, func(row *field) bool { return last[key(row)] != row })
}
