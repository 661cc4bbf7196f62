package platform

import (
	"cmp"
	"maps"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// MachineSet is a group of OpenShift machines in one zone.
type MachineSet struct {
	kube.Header
	Spec struct {
		Replicas *int64 `help:"The number of machines. Defaults to 1."`
		Template struct {
			Metadata labeled
			Spec     struct {
				Metadata     labeled
				Taints       []kube.Taint
				ProviderSpec struct{ Value providerSpec }

				_ struct{} `unread:"*"`
			}
		}

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"status"`
}

type labeled struct {
	Labels kube.Labels

	_ struct{} `unread:"*"`
}

// providerSpec has the fields of AWS, Google Cloud, Azure and vSphere that give a machine's size and zone.
type providerSpec struct {
	InstanceType string `from:"instanceType"`
	MachineType  string `from:"instanceType"`
	VMSize       string `name:"vmSize" from:"instanceType"`
	NumCPUs      int64  `name:"numCPUs"`
	MemoryMiB    int64
	Zone         Text
	Placement    struct {
		AvailabilityZone string

		_ struct{} `unread:"*"`
	}
	SpotMarketOptions, SpotVMOptions *kube.Present
	Preemptible                      bool

	_ struct{} `unread:"*"`
}

// Pools implements Describer.
func (s *MachineSet) Pools() []Pool {
	machine := &s.Spec.Template.Spec
	spec := &machine.ProviderSpec.Value
	return []Pool{{
		Name: s.Metadata.Name, Platform: OpenShift, Path: "spec.template.spec.providerSpec", Count: int(kube.Or(s.Spec.Replicas, 1)),
		Labels: machine.Metadata.Labels, Taints: machine.Taints, Spot: spec.SpotMarketOptions != nil || spec.SpotVMOptions != nil || spec.Preemptible,
		Machine: SizedOr(cmp.Or(spec.InstanceType, spec.MachineType, spec.VMSize), spec.NumCPUs*1000, spec.MemoryMiB*mebi),
		Zones:   []string{cmp.Or(spec.Placement.AvailabilityZone, string(spec.Zone))},
	}}
}

// MachineAutoscaler gives the Cluster Autoscaler the maximum size of one MachineSet.
type MachineAutoscaler struct {
	kube.Header
	Spec struct {
		MaxReplicas    int64
		ScaleTargetRef kube.Named

		_ struct{} `unread:"minReplicas"`
	}

	_ struct{} `unread:"status"`
}

// MachineHealthCheck makes OpenShift replace unhealthy machines.
type MachineHealthCheck struct {
	kube.Header
	Spec struct {
		Selector            kube.Selector
		UnhealthyConditions []struct {
			Type    string
			Status  Text
			Timeout kube.Duration `help:"The machine is replaced once its node has had this condition for this long."`
		}
		MaxUnhealthy *kube.Portion `help:"Nothing is replaced while more machines than this are unhealthy. Defaults to 100%."`

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"status"`
}

// Covers reports whether the check selects a node's Machine. Machines aren't read, so the Machine's labels come from its MachineSet, which may be nil,
// or else from the node's role.
func (h *MachineHealthCheck) Covers(node kube.Labels, pool string, set *MachineSet) bool {
	const prefix = "machine.openshift.io/cluster-api-"
	role := "worker"
	for _, other := range []string{"infra", "master"} {
		if _, has := node[rolePrefix+other]; has {
			role = other
		}
	}
	labels := kube.Labels{prefix + "machine-role": role, prefix + "machine-type": role, prefix + "machineset": pool,
		prefix + "cluster": h.Spec.Selector.MatchLabels[prefix+"cluster"]}
	if _, spot := node[interruptible]; spot {
		labels[interruptible] = ""
	}
	if set != nil {
		maps.Copy(labels, set.Spec.Template.Metadata.Labels)
	}
	return h.Spec.Selector.Matches(labels)
}

// Timeout returns how long a node's Ready condition may have that status. It reports false if the check ignores the status.
func (h *MachineHealthCheck) Timeout(status string) (time.Duration, bool) {
	for _, condition := range h.Spec.UnhealthyConditions {
		if condition.Type == "Ready" && strings.EqualFold(string(condition.Status), status) {
			return condition.Timeout.Duration, true
		}
	}
	return 0, false
}

// MachineConfigPool is a group of nodes that the Machine Config Operator updates together.
type MachineConfigPool struct {
	kube.Header
	Spec struct {
		NodeSelector   *kube.Selector
		MaxUnavailable *kube.Portion `help:"How many of the pool's nodes are updated at a time. A percentage is rounded down, to at least 1. Defaults to 1."`
		Paused         bool          `help:"The nodes of a paused pool are not updated."`

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"status"`
}

// ConfigPoolOf returns the pool that updates a node, or nil. The master pool wins over a custom pool, which wins over the worker pool.
func ConfigPoolOf(node kube.Labels, pools []*MachineConfigPool) (best *MachineConfigPool) {
	for _, pool := range pools {
		if pool.Spec.NodeSelector.Matches(node) && (best == nil || best.Metadata.Name == "worker" || pool.Metadata.Name == "master") {
			best = pool
		}
	}
	return best
}
