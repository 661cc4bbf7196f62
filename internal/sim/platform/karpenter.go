package platform

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// KarpenterPool is the label on the nodes that Karpenter has created.
const KarpenterPool = "karpenter.sh/nodepool"

// Karpenter follows release 1.14 on AWS, and is assumed to have its interruption queue. It removes a machine whose EC2 status checks
// have failed for 2m. Node repair is off by default, so a node with a hung kubelet stays.
var Karpenter = &Platform{
	Name: "karpenter", Title: "Karpenter", Base: EKS, PoolLabel: KarpenterPool, BootTime: time.Minute, DeletesNodes: true,
	Repairs: [Failures]Repair{Frozen: {Remove, 2 * time.Minute}, Terminated: {Remove, 0}},
	Spot:    Spot{Notice: 2 * time.Minute, Drains: true},
	Upgrade: Upgrade{MaxSurge: 1, Force: true, Drifts: true},

	recognizes: func(n *kube.Node) bool { return hasLabel(n, KarpenterPool) },
	cloud:      aws, reserves: eksReserves, maxPods: addressablePods,
}

// AutoMode is EKS Auto Mode, which is Karpenter with node repair turned on.
var AutoMode = func() *Platform {
	p := *Karpenter
	p.Title, p.Repairs[KubeletHung] = "EKS Auto Mode", Repair{Remove, NodeRepairAfter}
	p.recognizes = func(n *kube.Node) bool { return n.Metadata.Labels[computeType] == "auto" }
	p.maxPods = func(m Machine) int64 { return min(addressablePods(m), usualPods) }
	return &p
}()

// DisruptedTaint is on a node that Karpenter is replacing.
var DisruptedTaint = kube.Taint{Key: "karpenter.sh/disrupted", Effect: kube.NoSchedule}

// ProtectedFor returns how long after its start a pod with these annotations keeps Karpenter from disrupting its node.
// It is 0 if the pod isn't protected.
func ProtectedFor(annotations kube.Annotations) time.Duration {
	value := annotations[kube.AnnotationDoNotDisrupt]
	if value == "true" {
		return kube.Forever
	}
	length, _ := time.ParseDuration(value) // Karpenter ignores any other value.
	return max(0, length)
}

// IsCritical reports whether Karpenter evicts a pod only after the node's ordinary pods have gone.
func IsCritical(spec *kube.PodSpec) bool {
	_, builtIn := kube.BuiltInPriority(spec.PriorityClassName)
	return builtIn
}

// WithPreferencesRequired returns a pod's spec as Karpenter first tries to place it. Its heaviest preferred node affinity, its preferred
// pod anti-affinities and its ScheduleAnyway constraints are all required. It returns the same spec if there are none.
func WithPreferencesRequired(spec *kube.PodSpec) *kube.PodSpec {
	strict, affinity, changed := *spec, kube.Or(spec.Affinity, kube.Affinity{}), false
	strict.Affinity, strict.TopologySpreadConstraints = &affinity, slices.Clone(spec.TopologySpreadConstraints)
	for i, constraint := range strict.TopologySpreadConstraints {
		changed = changed || constraint.WhenUnsatisfiable != "DoNotSchedule"
		strict.TopologySpreadConstraints[i].WhenUnsatisfiable = "DoNotSchedule"
	}
	if anti := affinity.PodAntiAffinity; anti != nil && len(anti.Preferred) > 0 {
		affinity.PodAntiAffinity, changed = &kube.PodAffinity{Required: slices.Clone(anti.Required)}, true
		for _, term := range anti.Preferred {
			affinity.PodAntiAffinity.Required = append(affinity.PodAntiAffinity.Required, term.PodAffinityTerm)
		}
	}
	if nodes := affinity.NodeAffinity; nodes != nil && len(nodes.Preferred) > 0 {
		heaviest := slices.MaxFunc(nodes.Preferred, func(a, b kube.PreferredNodeTerm) int { return cmp.Compare(a.Weight, b.Weight) })
		terms := slices.Clone(kube.Or(nodes.Required, kube.NodeSelector{NodeSelectorTerms: make([]kube.NodeTerm, 1)}).NodeSelectorTerms)
		for i := range terms {
			terms[i].MatchExpressions = slices.Concat(terms[i].MatchExpressions, heaviest.Preference.MatchExpressions)
		}
		affinity.NodeAffinity, changed = &kube.NodeAffinity{Required: &kube.NodeSelector{NodeSelectorTerms: terms}}, true
	}
	if !changed {
		return spec
	}
	return &strict
}

// IsKarpenter reports whether a workload runs Karpenter's controller.
func IsKarpenter(workload string, spec *kube.PodSpec) bool {
	return workload == "karpenter" || slices.ContainsFunc(spec.Containers, func(c kube.Container) bool { return strings.Contains(c.Image, "karpenter/controller") })
}

// EC2NodeClass has the AWS settings of a NodePool's nodes.
type EC2NodeClass struct {
	kube.Header
	Spec struct {
		Kubelet struct {
			MaxPods int64 `help:"Defaults to the number of IP addresses that the instance type has for pods."`

			_ struct{} `unread:"*"`
		}

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"status"`
}
