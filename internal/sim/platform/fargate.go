package platform

import (
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// FargateScheduler is the schedulerName of the pods that run on Fargate.
const FargateScheduler = "fargate-scheduler"

// ExceedsFargate reports whether a pod with those requests, in millicores and bytes, is larger than any that Fargate runs.
func ExceedsFargate(cpu, memory int64) bool { return cpu > 16_000 || memory > 120*gibi-256*mebi }

// Fargate gives each pod a machine of its own, which goes when the pod does. AWS documents no delay for repair, so that of EKS is assumed.
var Fargate = &Platform{
	Name: "fargate", Title: "Fargate", Base: EKS, BootTime: time.Minute, DeletesNodes: true,
	Repairs: [Failures]Repair{Frozen: {Remove, EKS.Repairs[Frozen].After}},
	Spot:    Spot{Notice: 2 * time.Minute, Drains: true}, Upgrade: inPlace,
	recognizes: func(n *kube.Node) bool {
		return n.Metadata.Labels[computeType] == "fargate" || strings.HasPrefix(n.Metadata.Name, "fargate-ip-")
	},
}

var fargateTaint = kube.Taint{Key: computeType, Value: "fargate", Effect: kube.NoSchedule}

// AsFargateNode returns a node as Fargate uses it. It holds one pod, and the size that it reports means nothing.
func AsFargateNode(n *kube.Node) *kube.Node {
	node := *n
	node.Metadata.Labels, node.Status.Capacity = n.Metadata.Labels.With(computeType, fargateTaint.Value), nil
	node.Status.Allocatable = kube.ResourceList{kube.PodCount: kube.QuantityOf(kube.PodCount, 1)}
	if !slices.Contains(n.Spec.Taints, fargateTaint) {
		node.Spec.Taints = append(slices.Clip(n.Spec.Taints), fargateTaint)
	}
	return &node
}

// OnFargate returns a pod's spec as Fargate treats it. The pod gets a node to itself, so affinity, topology spread and preemption don't apply.
func OnFargate(spec *kube.PodSpec) *kube.PodSpec {
	moved := *spec
	moved.SchedulerName, moved.NodeSelector, moved.PreemptionPolicy = FargateScheduler, kube.Labels{computeType: fargateTaint.Value}, "Never"
	moved.Affinity, moved.TopologySpreadConstraints = nil, nil
	moved.Tolerations = append([]kube.Toleration{{Key: computeType, Value: fargateTaint.Value, Effect: kube.NoSchedule}}, spec.Tolerations...)
	return &moved
}
