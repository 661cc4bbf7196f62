package kube

import (
	"slices"
	"strconv"
)

// Taint effects.
const (
	NoSchedule       = "NoSchedule"
	PreferNoSchedule = "PreferNoSchedule"
	NoExecute        = "NoExecute"
)

// Taint repels pods from a node.
type Taint struct {
	Key       string `from:"taintKey"`
	Value     string `help:"<Gt> and <Lt> tolerations compare this value as an integer."`
	Effect    string `help:"<NoSchedule> keeps new pods off the node, and <PreferNoSchedule> only lowers its score. <NoExecute> also evicts running pods." enum:"NoSchedule PreferNoSchedule NoExecute"`
	TimeAdded Time   `help:"When the taint was added. Pods that were already on the node have been counting down their <tolerationSeconds> since then."`
}

// String formats the taint as an argument to kubectl taint.
func (t Taint) String() string {
	if t.Value == "" {
		return t.Key + ":" + t.Effect
	}
	return t.Key + "=" + t.Value + ":" + t.Effect
}

// Toleration lets a pod accept a taint.
type Toleration struct {
	Key               string `help:"The taint key to match. An empty key with the <Exists> operator matches every key." from:"taintKey"`
	Operator          string `help:"<Gt> tolerates a taint whose value is greater than the toleration's value, and <Lt> one whose value is less. Defaults to <Equal>." enum:"Equal Exists Gt Lt"`
	Value             string `from:"taintValue"`
	Effect            string `help:"The taint effect to match. An empty effect matches every effect." enum:"NoSchedule PreferNoSchedule NoExecute"`
	TolerationSeconds *int64 `help:"How many seconds the pod can stay on a node with a matching taint before it is evicted. If unset, it stays indefinitely."`
}

// Compares reports whether the toleration compares numbers, with Gt or Lt.
func (t Toleration) Compares() bool { return t.Operator == "Gt" || t.Operator == "Lt" }

// String formats the toleration much as kubectl describe does.
func (t Toleration) String() string {
	text := t.Key
	switch t.Operator {
	case "Exists":
		if text == "" {
			text = "any key"
		}
	case "Gt", "Lt":
		text += " " + t.Operator + " " + t.Value
	default:
		text += "=" + t.Value
	}
	if t.Effect != "" {
		text += ":" + t.Effect
	}
	if t.TolerationSeconds != nil {
		text += " for " + strconv.FormatInt(*t.TolerationSeconds, 10) + "s"
	}
	return text
}

// Affinity is a pod's affinity.
type Affinity struct {
	NodeAffinity    *NodeAffinity `help:"Selects nodes by their labels."`
	PodAffinity     *PodAffinity  `help:"Attracts the pod to topology domains that have matching pods."`
	PodAntiAffinity *PodAffinity  `help:"Keeps the pod away from topology domains that have matching pods."`
}

// NodeAffinity chooses nodes by label.
type NodeAffinity struct {
	Required  *NodeSelector       `name:"requiredDuringSchedulingIgnoredDuringExecution" help:"Nodes that don't match are filtered out."`
	Preferred []PreferredNodeTerm `name:"preferredDuringSchedulingIgnoredDuringExecution" help:"Each matching term adds its weight to the node's raw score."`
}

// NodeSelector matches a node if any of its terms matches.
type NodeSelector struct {
	NodeSelectorTerms []NodeTerm `help:"A node must match at least one term. To match a term, it must match all of that term's expressions."`
}

// NodeTerm matches a node if all of its requirements match. An empty term matches nothing.
type NodeTerm struct {
	MatchExpressions []Requirement
	MatchFields      []Requirement `help:"Matches fields of the node. Only <metadata.name> is supported."`
}

// PreferredNodeTerm is a weighted NodeTerm.
type PreferredNodeTerm struct {
	Weight     int64 `help:"Added to the raw score of each matching node. It must be between 1 and 100."`
	Preference NodeTerm
}

// PodAffinity is affinity or anti-affinity to other pods.
type PodAffinity struct {
	Required  []PodTerm          `name:"requiredDuringSchedulingIgnoredDuringExecution" help:"Nodes that violate any of these terms are filtered out."`
	Preferred []PreferredPodTerm `name:"preferredDuringSchedulingIgnoredDuringExecution" help:"Each matching pod in the node's topology domain changes the node's raw score by the term's weight."`
}

// PodTerm selects pods, and defines the topology domain that counts as near them.
type PodTerm struct {
	LabelSelector     *Selector
	Namespaces        []string  `help:"The namespaces in which to look for matching pods. Defaults to the pod's own namespace." from:"namespace"`
	NamespaceSelector *Selector `help:"Selects the namespaces in which to look for matching pods. An empty selector (<{}>) matches every namespace."`
	TopologyKey       string    `help:"Nodes that have the same value for this label form one topology domain." from:"nodeLabel"`
	MatchLabelKeys    []string  `help:"Matching pods must have the same values for these labels as this pod." from:"label"`
	MismatchLabelKeys []string  `help:"Matching pods must have different values for these labels from this pod." from:"label"`
}

// PreferredPodTerm is a weighted PodTerm.
type PreferredPodTerm struct {
	Weight          int64 `help:"How much each matching pod changes a node's raw score. It must be between 1 and 100."`
	PodAffinityTerm PodTerm
}

// SpreadConstraint is a topology spread constraint.
type SpreadConstraint struct {
	MaxSkew            int64     `help:"How many more matching pods a domain can have than the domain with the fewest."`
	TopologyKey        string    `help:"Nodes that have the same value for this label form one topology domain." from:"nodeLabel"`
	WhenUnsatisfiable  string    `help:"<DoNotSchedule> filters out nodes that would exceed <maxSkew>. <ScheduleAnyway> only lowers their score." enum:"DoNotSchedule ScheduleAnyway"`
	LabelSelector      *Selector `help:"Selects the pods to count. Only pods in the same namespace are counted."`
	MinDomains         *int64    `help:"If there are fewer eligible domains than this, skew is measured against a minimum of 0 pods."`
	NodeAffinityPolicy string    `help:"With <Honor>, the default, only nodes that match the pod's <nodeSelector> and node affinity count." enum:"Honor Ignore"`
	NodeTaintsPolicy   string    `help:"With <Ignore>, the default, tainted nodes count, so a failed node's zone is still an empty domain." enum:"Honor Ignore"`
	MatchLabelKeys     []string  `help:"Counts only pods that have the same values for these labels as this pod." from:"label"`
}

// FollowsPods reports whether the pod has a required affinity to other pods.
func (s *PodSpec) FollowsPods() bool {
	return s.Affinity != nil && s.Affinity.PodAffinity != nil && len(s.Affinity.PodAffinity.Required) > 0
}

// LooksAcrossNamespaces reports whether any pod affinity or anti-affinity term sets namespaces or namespaceSelector.
func (s *PodSpec) LooksAcrossNamespaces() bool {
	affinity, crosses := Or(s.Affinity, Affinity{}), func(t PodTerm) bool { return len(t.Namespaces) > 0 || t.NamespaceSelector != nil }
	return slices.ContainsFunc([]*PodAffinity{affinity.PodAffinity, affinity.PodAntiAffinity}, func(half *PodAffinity) bool {
		return half != nil && (slices.ContainsFunc(half.Required, crosses) ||
			slices.ContainsFunc(half.Preferred, func(t PreferredPodTerm) bool { return crosses(t.PodAffinityTerm) }))
	})
}
