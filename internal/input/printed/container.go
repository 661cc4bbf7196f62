package printed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

var container = []mapping{
	{"Image", "image", text}, {"Command", "command", command}, {"Args", "args", command}, {"Readiness", "readinessProbe", probe}, {"Startup", "startupProbe", probe},
}

func containers(f *field) *tree.Node {
	all := f.place(tree.ListOf())
	for _, c := range f.lines() {
		o := object{c.strs("name", c.key, "image", "unknown")}
		o.take(c, container)
		o.put("resources", requirements(c))
		o.put("ports", ports(c))
		all.Children = append(all.Children, o.Node)
	}
	return orNil(all)
}

// initContainers reads the init containers of a pod or a template. kubectl doesn't say which are sidecars, but only a sidecar may have a probe,
// be Ready while it runs, or be unfinished after a later container has started.
func initContainers(pod *field) *tree.Node {
	printed := pod.get("Init Containers")
	all := containers(printed)
	isRunning := func(c *field) bool { return c.get("State").text() == "Running" }
	isOvertaken := slices.ContainsFunc(pod.get("Containers").lines(), isRunning)
	for i, c := range slices.Backward(printed.lines()) {
		hasSucceeded := c.get("State").get("Exit Code").text() == "0"
		hasProbe := slices.ContainsFunc(c.lines(), func(f *field) bool { return isProbe(f.line) })
		if hasProbe || isRunning(c) && c.get("Ready").text() == "True" || isOvertaken && c.get("State") != nil && !hasSucceeded {
			all.Children[i] = all.Children[i].With("restartPolicy", c.say("Always"))
		}
		isOvertaken = isOvertaken || isRunning(c)
	}
	return all
}

// hasStarted reports whether every container has run at least once, which puts the pod in the Running phase. A container with no state counts.
func hasStarted(containers *field) bool {
	return !slices.ContainsFunc(containers.lines(), func(c *field) bool { return c.get("State").text() == "Waiting" && c.get("Last State") == nil })
}

func requirements(f *field) *tree.Node {
	var o object
	o.take(f, []mapping{{"Limits", "limits", amounts}, {"Requests", "requests", amounts}})
	return f.place(o.Node)
}

// ports reads two lists such as "80/TCP (http), 53/UDP", in which the container ports and the host ports have the same order.
func ports(c *field) *tree.Node {
	all := c.place(tree.ListOf())
	hosts := strings.Split(cmp.Or(c.get("Host Port"), c.get("Host Ports")).text(), ", ")
	for i, entry := range strings.Split(cmp.Or(c.get("Port"), c.get("Ports")).text(), ", ") {
		port, protocol, _ := strings.Cut(entry, "/")
		protocol, _, _ = strings.Cut(protocol, " ")
		if !isNumber(port) {
			continue
		}
		o := object{c.strs("protocol", protocol).With("containerPort", c.number(port))}
		if i < len(hosts) && !strings.HasPrefix(hosts[i], "0/") {
			o.put("hostPort", c.number(wordBefore(hosts[i], "/")))
		}
		all.Children = append(all.Children, o.Node)
	}
	return orNil(all)
}

// command keeps a command only if it is a plain sleep, which tells how long a Job takes. Any other command may contain a secret.
func command(f *field) *tree.Node {
	var printed []string
	for _, line := range f.descendants() {
		printed = append(printed, line.raw)
	}
	var kept kube.Sleep
	if printed == nil || kept.Decode(f.list(printed)) != nil {
		return nil
	}
	return f.list(kept)
}

// probe reads a line such as "tcp-socket :80 delay=5s timeout=1s period=10s #success=1 #failure=3". It leaves out the handler's details.
func probe(f *field) *tree.Node {
	handler, _, _ := strings.Cut(f.value, " ")
	var o object
	switch handler {
	case "http-get":
		o.put("httpGet", f.strs("path", "/").With("port", tree.Str("unknown")))
	case "tcp-socket":
		o.put("tcpSocket", f.strs("port", "unknown"))
	case "grpc":
		o.put("grpc.port", f.number(between(f.value, "<pod>:", " ")))
	}
	if o.Node == nil {
		o.put("exec.command", f.list([]string{kube.Hidden}))
	}
	fields := map[string]string{"delay": "initialDelaySeconds", "period": "periodSeconds", "success": "successThreshold", "failure": "failureThreshold"}
	for setting := range strings.FieldsSeq(f.raw[max(0, strings.LastIndex(f.raw, " delay=")):]) {
		name, value, _ := strings.Cut(setting, "=")
		// Kubernetes 1.37 renamed #success to successThreshold.
		if path := fields[strings.TrimSuffix(strings.TrimPrefix(name, "#"), "Threshold")]; path != "" && isNumber(strings.TrimSuffix(value, "s")) {
			o.put(path, f.number(value))
		}
	}
	return f.place(o.Node)
}

func containerStatuses(f *field) *tree.Node {
	all := f.place(tree.ListOf())
	for _, c := range f.lines() {
		if c.get("State") == nil {
			continue
		}
		o := object{c.strs("name", c.key)}
		o.take(c, []mapping{{"Ready", "ready", truth}, {"Restart Count", "restartCount", number}, {"State", "state", state}, {"Last State", "lastState", state}})
		all.Children = append(all.Children, o.Node)
	}
	return orNil(all)
}

// state reads a container's state. It leaves out the termination message, which may quote the container's logs.
func state(f *field) *tree.Node {
	if !slices.Contains([]string{"Waiting", "Running", "Terminated"}, f.text()) {
		return nil
	}
	o := object{f.strs()}
	o.take(f, []mapping{{"Reason", "reason", text}, {"Exit Code", "exitCode", number}, {"Started", "startedAt", moment}, {"Finished", "finishedAt", moment}})
	return f.strs().With(strings.ToLower(f.text()), o.Node)
}
