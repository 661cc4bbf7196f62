package printed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

var podSpec = []mapping{
	{"Init Containers", "spec.initContainers", containers}, {"Containers", "spec.containers", containers}, {"Volumes", "spec.volumes", volumes},
	{"Node-Selectors", "spec.nodeSelector", labels}, {"Tolerations", "spec.tolerations", tolerations},
	{"Topology Spread Constraints", "spec.topologySpreadConstraints", spreads},
	{"Priority Class Name", "spec.priorityClassName", text}, {"Runtime Class Name", "spec.runtimeClassName", text},
}

var podStatus = []mapping{
	{"Priority", "spec.priority", number}, {"Termination Grace Period", "spec.terminationGracePeriodSeconds", number},
	{"Start Time", "status.startTime", moment}, {"Conditions", "status.conditions", conditions}, {"Message", "status.message", text},
	{"NominatedNodeName", "status.nominatedNodeName", text},
	{"Containers", "status.containerStatuses", waits}, {"Init Containers", "status.initContainerStatuses", waits},
}

var container = []mapping{
	{"Image", "image", text}, {"Command", "command", sleep}, {"Args", "args", sleep}, {"Limits", "resources.limits", amounts}, {"Requests", "resources.requests", amounts},
	{"Readiness", "readinessProbe", probe}, {"Startup", "startupProbe", probe},
}

func template(f *field) *tree.Node {
	var o object
	o.take(f, metadata)
	o.take(f, podSpec)
	return f.place(o.Node)
}

func containers(f *field) *tree.Node {
	all := f.place(tree.ListOf())
	for _, c := range f.lines() {
		o := object{c.strs("name", c.key, "image", "unknown")}
		o.take(c, container)
		ports := strings.Split(cmp.Or(c.get("Port"), c.get("Ports")).text(), ", ")
		for i, host := range strings.Split(cmp.Or(c.get("Host Port"), c.get("Host Ports")).text(), ", ") {
			if port, protocol, _ := strings.Cut(host, "/"); isNumber(port) && port != "0" && i < len(ports) {
				protocol, _, _ = strings.Cut(protocol, " ")
				o.add("ports", c.strs("protocol", protocol).With("containerPort", c.number(wordBefore(ports[i], "/"))).With("hostPort", c.number(port)))
			}
		}
		// An init container that runs beside ready containers is a sidecar.
		if f.key != "Containers" && c.get("State").text() == "Running" && c.get("Ready").text() == "True" {
			o.put("restartPolicy", c.say("Always"))
		}
		all.Children = append(all.Children, o.Node)
	}
	return orNil(all)
}

// sleep keeps a command only if it is a plain sleep, which tells how long a Job takes. Any other command may contain a secret.
func sleep(f *field) *tree.Node {
	var words []string
	for _, line := range f.lines() {
		words = append(words, line.line)
	}
	for _, word := range strings.Fields(strings.Join(words, " ")) {
		if !isNumber(word) && !slices.Contains([]string{"sleep", "sh", "bash", "-c"}, strings.TrimPrefix(word, "/bin/")) {
			return f.list([]string{"..."})
		}
	}
	return f.list(words)
}

func probe(f *field) *tree.Node {
	o := object{tree.MapOf()}
	o.put("exec.command", f.list([]string{"..."}))
	for _, pair := range [][2]string{{" delay=", "initialDelaySeconds"}, {" period=", "periodSeconds"}, {"#success=", "successThreshold"}, {"#failure=", "failureThreshold"}} {
		o.put(pair[1], f.number(between(f.value, pair[0], " ")))
	}
	return f.place(o.Node)
}

func volumes(f *field) *tree.Node {
	var o object
	for _, v := range f.lines() {
		if claim := v.get("ClaimName"); claim != nil {
			o.add("all", v.strs("name", v.key).With("persistentVolumeClaim", claim.strs("claimName", claim.text())))
		} else if strings.HasPrefix(v.get("Type").text(), "EmptyDir") {
			o.add("all", v.strs("name", v.key).With("emptyDir", v.strs("sizeLimit", v.get("SizeLimit").text())))
		}
	}
	return f.place(o.Get("all"))
}

func waits(f *field) *tree.Node {
	var o object
	for _, c := range f.lines() {
		if state := c.get("State"); state.text() == "Waiting" {
			o.add("all", c.strs("name", c.key).Put("state.waiting.reason", text(state.get("Reason"))))
		}
	}
	return o.Get("all")
}

func finishPod(o *object, d *field) {
	o.take(d, podSpec)
	o.take(d, podStatus)
	node, _, _ := strings.Cut(d.get("Node").text(), "/")
	o.put("spec.nodeName", d.get("Node").say(node))
	phase, _, _ := strings.Cut(d.get("Status").text(), " ")
	switch {
	case phase == "Terminating":
		o.put("metadata.deletionTimestamp", cmp.Or(o.Get("status", "startTime"), tree.Str("1970-01-01T00:00:00Z")))
		phase = "Running"
	case phase == "SchedulingGated":
		o.add("spec.schedulingGates", d.strs("name", "unknown"))
		phase = "Pending"
	case node == "" && phase == "Pending":
		o.put("status.conditions", tree.ListOf(d.strs("type", "PodScheduled", "status", "False", "reason", "Unschedulable",
			"message", lastSchedulingFailure(d.get("Events")))))
	}
	o.put("status.phase", d.get("Status").say(phase))
}

func lastSchedulingFailure(events *field) (message string) {
	for _, event := range events.lines() {
		const sign = " nodes are available"
		if _, reasons, found := strings.Cut(event.line, sign); found {
			message = wordBefore(event.line, sign) + sign + reasons
		}
	}
	return message
}
