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
	Value     string `help:"Gt and Lt tolerations compare it as a whole number."`
	Effect    string `help:"NoSchedule refuses new pods, PreferNoSchedule lowers the score, NoExecute also evicts running pods." enum:"NoSchedule PreferNoSchedule NoExecute"`
	TimeAdded Time   `help:"The controller never reads this: a countdown starts when it first sees the taint."`
}

// String is the form that kubectl taint takes.
func (t Taint) String() string {
	if t.Value == "" {
		return t.Key + ":" + t.Effect
	}
	return t.Key + "=" + t.Value + ":" + t.Effect
}

// Toleration lets a pod accept a taint.
type Toleration struct {
	Key               string `help:"Empty, with Exists, matches every key." from:"taintKey"`
	Operator          string `help:"Gt tolerates a taint whose value is greater than this one's, Lt one that is smaller. Default Equal." enum:"Equal Exists Gt Lt"`
	Value             string `from:"taintValue"`
	Effect            string `help:"Empty matches every effect." enum:"NoSchedule PreferNoSchedule NoExecute"`
	TolerationSeconds *int64 `help:"The pod is evicted this long after it meets the taint, even though it tolerates it. Unset means never."`
}

// String reads like a line of kubectl describe.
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
	NodeAffinity    *NodeAffinity `help:"Chooses nodes by their labels."`
	PodAffinity     *PodAffinity  `help:"Draws the pod to domains that hold matching pods."`
	PodAntiAffinity *PodAffinity  `help:"Keeps the pod from domains that hold matching pods."`
}

// NodeAffinity chooses nodes by label.
type NodeAffinity struct {
	Required  *NodeSelector       `name:"requiredDuringSchedulingIgnoredDuringExecution" help:"Nodes that do not match are refused."`
	Preferred []PreferredNodeTerm `name:"preferredDuringSchedulingIgnoredDuringExecution" help:"Each matching term adds its weight to the node's raw score."`
}

// NodeSelector holds if any of its terms does.
type NodeSelector struct {
	NodeSelectorTerms []NodeTerm `help:"One term is enough; within a term, every expression must hold."`
}

// NodeTerm holds if all of its requirements do. An empty term never holds.
type NodeTerm struct {
	MatchExpressions []Requirement
	MatchFields      []Requirement `help:"Only metadata.name can be matched."`
}

// PreferredNodeTerm is a weighted NodeTerm.
type PreferredNodeTerm struct {
	Weight     int64 `help:"From 1 to 100."`
	Preference NodeTerm
}

// PodAffinity is affinity or anti-affinity to other pods.
type PodAffinity struct {
	Required  []PodTerm          `name:"requiredDuringSchedulingIgnoredDuringExecution" help:"Nodes that break a term are refused."`
	Preferred []PreferredPodTerm `name:"preferredDuringSchedulingIgnoredDuringExecution" help:"Each matching pod in the node's domain moves the raw score by the weight."`
}

// PodTerm picks pods, and says what counts as near them.
type PodTerm struct {
	LabelSelector     *Selector
	Namespaces        []string  `help:"Default: the pod's own namespace." from:"namespace"`
	NamespaceSelector *Selector `help:"{} means every namespace."`
	TopologyKey       string    `help:"Nodes with the same value of this label are one domain." from:"nodeLabel"`
	MatchLabelKeys    []string  `help:"Matching pods must share this pod's value of these labels." from:"label"`
	MismatchLabelKeys []string  `help:"Matching pods must differ from this pod in these labels." from:"label"`
}

// PreferredPodTerm is a weighted PodTerm.
type PreferredPodTerm struct {
	Weight          int64 `help:"From 1 to 100."`
	PodAffinityTerm PodTerm
}

// SpreadConstraint is a topology spread constraint.
type SpreadConstraint struct {
	MaxSkew            int64     `help:"How many more matching pods one domain may have than the emptiest."`
	TopologyKey        string    `help:"Nodes with the same value of this label are one domain." from:"nodeLabel"`
	WhenUnsatisfiable  string    `help:"DoNotSchedule refuses nodes; ScheduleAnyway only lowers their score." enum:"DoNotSchedule ScheduleAnyway"`
	LabelSelector      *Selector `help:"The pods to count, in this namespace."`
	MinDomains         *int64    `help:"With fewer domains than this, the emptiest counts as 0."`
	NodeAffinityPolicy string    `help:"Whether only nodes that match the pod's selector and affinity count. Default Honor." enum:"Honor Ignore"`
	NodeTaintsPolicy   string    `help:"Default Ignore, so a dead node's zone still counts as an empty domain." enum:"Honor Ignore"`
	MatchLabelKeys     []string  `help:"Count only pods that share this pod's value of these labels." from:"label"`
}

// FollowsPods reports whether the pod must land near some others.
func (s *PodSpec) FollowsPods() bool {
	return s.Affinity != nil && s.Affinity.PodAffinity != nil && len(s.Affinity.PodAffinity.Required) > 0
}

// LooksAcrossNamespaces reports whether any term of its pod affinities names namespaces, or selects them.
func (s *PodSpec) LooksAcrossNamespaces() bool {
	affinity, crosses := Or(s.Affinity, Affinity{}), func(t PodTerm) bool { return len(t.Namespaces) > 0 || t.NamespaceSelector != nil }
	return slices.ContainsFunc([]*PodAffinity{affinity.PodAffinity, affinity.PodAntiAffinity}, func(half *PodAffinity) bool {
		return half != nil && (slices.ContainsFunc(half.Required, crosses) ||
			slices.ContainsFunc(half.Preferred, func(t PreferredPodTerm) bool { return crosses(t.PodAffinityTerm) }))
	})
}
