package placement

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

var portTaken = reason("node(s) didn't have free ports for the requested pod ports")

var nodePortsPlugin = plugin{
	name: "NodePorts", points: filtering, needs: preFilter,
	alike: func(a, b *Shape) bool { return slices.Equal(a.ports, b.ports) },
	filter: &filterRule{
		refuses: portTaken, checkWithPods: checkPorts, load: loadPorts, shift: shiftPorts, requeue: on(NodeChanged | PodLeft),
		explain: explainPorts, one: "has a host port conflict", many: "have a host port conflict",
	},
}

type hostPort struct {
	number       int64
	protocol, ip string
}

const anyAddress = "0.0.0.0"

// hostPorts lists the host ports that a pod uses while it runs. The ports of init containers count only for sidecars.
func hostPorts(spec *kube.PodSpec) []hostPort {
	var ports []hostPort
	take := func(c *kube.Container) {
		for _, port := range c.Ports {
			if port.HostPort == 0 && spec.HostNetwork {
				port.HostPort = port.ContainerPort
			}
			if port.HostPort > 0 {
				ports = append(ports, hostPort{port.HostPort, cmp.Or(port.Protocol, "TCP"), cmp.Or(port.HostIP, anyAddress)})
			}
		}
	}
	for i := range spec.InitContainers {
		if spec.InitContainers[i].IsSidecar() {
			take(&spec.InitContainers[i])
		}
	}
	for i := range spec.Containers {
		take(&spec.Containers[i])
	}
	return ports
}

func clashes(wanted, held []hostPort) (count int64) {
	for _, a := range wanted {
		for _, b := range held {
			if a.number == b.number && a.protocol == b.protocol && (a.ip == b.ip || a.ip == anyAddress || b.ip == anyAddress) {
				count++
			}
		}
	}
	return count
}

func loadPorts(a *attempt, t *trial) { t.portClashes = clashes(a.shape.ports, t.ports) }

func shiftPorts(a *attempt, t *trial, other *Shape, sign int64) {
	t.portClashes += sign * clashes(a.shape.ports, other.ports)
}

func checkPorts(_ *attempt, t *trial) reasons {
	if t.portClashes > 0 {
		return portTaken
	}
	return 0
}

func explainPorts(a *attempt, t *trial) []Refusal {
	refusal := Refusal{Reason: portTaken.wording(), Path: "containers"}
	for i, port := range a.shape.ports {
		if holders := a.culprits(t, func(p *Pod) bool { return clashes(a.shape.ports[i:i+1], p.Shape.ports) > 0 }); holders != "" {
			refusal.Details = append(refusal.Details, fmt.Sprintf("Host port %d/%s is already in use by %s.", port.number, port.protocol, holders))
		}
	}
	return []Refusal{refusal}
}
