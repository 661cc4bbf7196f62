package kube

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func (v *validation) podSpec(path string, spec *PodSpec) {
	if len(spec.Containers) == 0 {
		v.Required(path+".containers", "")
	}
	var names []string
	for i, containers := range [][]Container{spec.Containers, spec.InitContainers} {
		for j := range containers {
			at := tree.Index(path+[]string{".containers", ".initContainers"}[i], j)
			v.container(at, &containers[j], names)
			v.hooks(at, &containers[j], spec, i == 1)
			names = append(names, containers[j].Name)
		}
	}
	if spec.Resources != nil {
		v.podResources(path+".resources", spec)
	}
	v.hostPorts(path+".containers", spec, spec.Containers, true)
	v.hostPorts(path+".initContainers", spec, spec.InitContainers, false)
	v.resources(path+".overhead", spec.Overhead)
	v.hugePagesNeedMore(path+".overhead", spec.Overhead, nil)
	if spec.NodeName != "" {
		v.check(path+".nodeName", spec.NodeName, subdomainFault(spec.NodeName))
	}
	if spec.PriorityClassName != "" {
		v.check(path+".priorityClassName", spec.PriorityClassName, subdomainFault(spec.PriorityClassName))
	}
	if seconds := Or(spec.ActiveDeadlineSeconds, 1); seconds < 1 || seconds > math.MaxInt32 {
		v.Invalid(path+".activeDeadlineSeconds", seconds, "must be between 1 and 2147483647, inclusive")
	}
	for i, gate := range spec.SchedulingGates {
		at := tree.Index(path+".schedulingGates", i)
		v.check(at, gate.Name, QualifiedNameFault(gate.Name))
		if slices.Contains(spec.SchedulingGates[:i], gate) {
			v.duplicate(at, gate.Name)
		}
	}
	for i, gate := range spec.ReadinessGates {
		v.check(tree.Index(path+".readinessGates", i)+".conditionType", gate.ConditionType, QualifiedNameFault(gate.ConditionType))
	}
	v.volumes(path+".volumes", spec.Volumes)
	v.labels(path+".nodeSelector", spec.NodeSelector)
	v.optional(path+".restartPolicy", spec.RestartPolicy, "Always", "OnFailure", "Never")
	v.optional(path+".preemptionPolicy", spec.PreemptionPolicy, "PreemptLowerPriority", "Never")
	if spec.NodeName != "" && len(spec.SchedulingGates) > 0 {
		v.Forbidden(path+".nodeName", "cannot be set until all schedulingGates have been cleared")
	}
	for i := range spec.Tolerations {
		v.toleration(tree.Index(path+".tolerations", i), &spec.Tolerations[i])
	}
	if spec.Affinity != nil {
		v.affinity(path+".affinity", spec.Affinity)
	}
	v.spread(path+".topologySpreadConstraints", spec.TopologySpreadConstraints)
}

func (v *validation) container(path string, container *Container, taken []string) {
	switch {
	case container.Name == "":
		v.Required(path+".name", "")
	case slices.Contains(taken, container.Name):
		v.duplicate(path+".name", container.Name)
	default:
		v.check(path+".name", container.Name, dnsLabelFault(container.Name))
	}
	if container.Image == "" && !v.triggered {
		v.Required(path+".image", "")
	} else if v.pod && strings.TrimSpace(container.Image) != container.Image {
		v.Invalid(path+".image", container.Image, "must not have leading or trailing whitespace")
	}
	v.optional(path+".restartPolicy", container.RestartPolicy, "Always", "Never", "OnFailure")
	for i, port := range container.Ports {
		const highest, why = 65535, "must be between 1 and 65535, inclusive"
		at := tree.Index(path+".ports", i)
		if port.ContainerPort == 0 {
			v.Required(at+".containerPort", "")
		} else if port.ContainerPort < 0 || port.ContainerPort > highest {
			v.Invalid(at+".containerPort", port.ContainerPort, why)
		}
		if port.HostPort < 0 || port.HostPort > highest {
			v.Invalid(at+".hostPort", port.HostPort, why)
		}
		v.optional(at+".protocol", port.Protocol, "SCTP", "TCP", "UDP")
	}
	v.requirements(path+".resources", &container.Resources)
	v.hugePagesNeedMore(path+".resources", container.Resources.Requests, container.Resources.Limits)
}

// hooks checks a container's probes and its preStop hook.
func (v *validation) hooks(path string, c *Container, spec *PodSpec, isInit bool) {
	allowed := func(field string) {
		if isInit && !c.IsSidecar() {
			v.Forbidden(path+field, "may not be set for init containers without restartPolicy=Always")
		}
	}
	if c.ReadinessProbe != nil {
		allowed(".readinessProbe")
		v.probe(path+".readinessProbe", c.ReadinessProbe)
	}
	if c.StartupProbe != nil {
		allowed(".startupProbe")
		v.probe(path+".startupProbe", c.StartupProbe)
		if c.StartupProbe.SuccessThreshold > 1 {
			v.Invalid(path+".startupProbe.successThreshold", c.StartupProbe.SuccessThreshold, "must be 1")
		}
	}
	if c.Lifecycle == nil {
		return
	}
	allowed(".lifecycle")
	if hook, grace := c.Lifecycle.PreStop, int64(spec.Grace().Seconds()); hook != nil && hook.Sleep != nil && (hook.Sleep.Seconds < 0 || hook.Sleep.Seconds > grace) {
		v.Invalid(path+".lifecycle.preStop.sleep", hook.Sleep.Seconds, fmt.Sprintf("must be non-negative and less than terminationGracePeriodSeconds (%d)", grace))
	}
}

func (v *validation) probe(path string, p *Probe) {
	v.NotNegative(path+".initialDelaySeconds", &p.InitialDelaySeconds)
	v.NotNegative(path+".periodSeconds", &p.PeriodSeconds)
	v.NotNegative(path+".successThreshold", &p.SuccessThreshold)
	switch handlers := slices.DeleteFunc([]*Present{p.Exec, p.HTTPGet, p.TCPSocket, p.GRPC}, func(h *Present) bool { return h == nil }); {
	case len(handlers) == 0:
		v.Required(path, "must specify a handler type (`exec`, `httpGet`, `tcpSocket` or `grpc`)")
	case len(handlers) > 1:
		v.Forbidden(path, "may not specify more than 1 handler type")
	}
}

// hostPorts rejects a host port that is used twice by containers that run at the same time.
func (v *validation) hostPorts(path string, spec *PodSpec, containers []Container, together bool) {
	taken := Labels{}
	for i, c := range containers {
		if !together {
			clear(taken)
		}
		for j, port := range c.Ports {
			if spec.HostNetwork && port.HostPort == 0 && v.pod {
				port.HostPort = port.ContainerPort
			}
			if port.HostPort == 0 {
				continue
			}
			at := tree.Index(tree.Index(path, i)+".ports", j) + ".hostPort"
			claim := fmt.Sprintf("%s/%s/%d", cmp.Or(port.Protocol, "TCP"), port.HostIP, port.HostPort)
			if taken[claim] != "" {
				v.duplicate(at, claim)
			} else if spec.HostNetwork && together && port.HostPort != port.ContainerPort {
				v.Invalid(at, port.HostPort, "must match `containerPort` when `hostNetwork` is true")
			}
			taken[claim] = at
		}
	}
}
