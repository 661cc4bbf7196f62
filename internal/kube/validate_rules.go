package kube

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func (v *validation) toleration(path string, t *Toleration) {
	if t.Key != "" {
		v.check(path+".key", t.Key, QualifiedNameFault(t.Key))
	} else if t.Operator != "Exists" {
		v.Invalid(path+".operator", t.Operator, "operator must be Exists when `key` is empty, which means \"match all values and all keys\"")
	}
	if t.TolerationSeconds != nil && t.Effect != NoExecute {
		v.Invalid(path+".effect", t.Effect, "effect must be 'NoExecute' when `tolerationSeconds` is set").Fix = problem.Use(NoExecute)
	}
	switch t.Operator {
	case "", "Equal":
		v.check(path+".operator", t.Value, LabelValueFault(t.Value))
	case "Exists":
		if t.Value != "" {
			v.Invalid(path+".operator", t.Value, "value must be empty when `operator` is 'Exists'").Fix = problem.Use("Equal")
		}
	case "Gt", "Lt":
		v.decimal(path+".value", t.Value)
	default:
		v.Unsupported(path+".operator", t.Operator, "Equal", "Exists")
	}
	v.optional(path+".effect", t.Effect, effects...)
}

func (v *validation) decimal(path, text string) {
	const canonical = "must be a valid decimal integer in canonical form"
	if _, ok := ParseDecimal(text); ok {
		return
	}
	switch value, err := strconv.ParseInt(text, 10, 64); {
	case text == "":
		v.Invalid(path, text, "must be non-empty")
	case err == nil:
		v.Invalid(path, text, canonical).Fix = problem.Use(strconv.FormatInt(value, 10))
	default:
		v.Invalid(path, text, canonical+": "+err.Error())
	}
}

// ComparisonFaults returns the errors that the API server reports for Gt and Lt tolerations when their feature gate is off.
// An API server that has the gate lists both operators as supported even then.
func ComparisonFaults(path string, spec *PodSpec, hasGate bool) (faults problem.List) {
	supported := []string{"Equal", "Exists"}
	if hasGate {
		supported = append(supported, "Lt", "Gt")
	}
	for i, t := range spec.Tolerations {
		if t.Operator == "Gt" || t.Operator == "Lt" {
			faults.Unsupported(tree.Index(path+".tolerations", i)+".operator", t.Operator, supported...)
		}
	}
	return faults
}

func (v *validation) selector(path string, selector *Selector) {
	if selector == nil {
		return
	}
	v.labels(path+".matchLabels", selector.MatchLabels)
	for i, r := range selector.MatchExpressions {
		v.requirement(tree.Index(path+".matchExpressions", i), r, false, true)
	}
}

func (v *validation) requirement(path string, r Requirement, compares, strictValues bool) {
	switch {
	case r.Operator == "In" || r.Operator == "NotIn":
		if len(r.Values) == 0 {
			v.Required(path+".values", "must be specified when `operator` is 'In' or 'NotIn'")
		}
	case r.Operator == "Exists" || r.Operator == "DoesNotExist":
		if len(r.Values) > 0 {
			v.Forbidden(path+".values", "may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
		}
	case compares && (r.Operator == "Gt" || r.Operator == "Lt"):
		if len(r.Values) != 1 {
			v.Required(path+".values", "must be specified single value when `operator` is 'Lt' or 'Gt'")
		}
	default:
		v.Invalid(path+".operator", r.Operator, "not a valid selector operator. Use `In`, `NotIn`, `Exists` or `DoesNotExist`.")
	}
	v.check(path+".key", r.Key, QualifiedNameFault(r.Key))
	for i, value := range r.Values {
		if strictValues {
			v.check(tree.Index(path+".values", i), value, LabelValueFault(value))
		}
	}
}

// These are the field names for the required and preferred rules of an affinity.
const (
	RequiredField  = "requiredDuringSchedulingIgnoredDuringExecution"
	PreferredField = "preferredDuringSchedulingIgnoredDuringExecution"
)

func (v *validation) affinity(path string, affinity *Affinity) {
	if node := affinity.NodeAffinity; node != nil {
		if node.Required != nil {
			terms := path + ".nodeAffinity." + RequiredField + ".nodeSelectorTerms"
			if len(node.Required.NodeSelectorTerms) == 0 {
				v.Required(terms, "must have at least one node selector term")
			}
			for i, term := range node.Required.NodeSelectorTerms {
				v.nodeTerm(tree.Index(terms, i), term, true)
			}
		}
		for i, term := range node.Preferred {
			at := tree.Index(path+".nodeAffinity."+PreferredField, i)
			v.weight(at, term.Weight)
			v.nodeTerm(at+".preference", term.Preference, false)
		}
	}
	v.podAffinity(path+".podAffinity.", affinity.PodAffinity)
	v.podAffinity(path+".podAntiAffinity.", affinity.PodAntiAffinity)
}

func (v *validation) weight(path string, weight int64) {
	if weight < 1 || weight > 100 {
		v.Invalid(path+".weight", weight, "must be in the range 1-100")
	}
}

func (v *validation) nodeTerm(path string, term NodeTerm, required bool) {
	for i, r := range term.MatchExpressions {
		v.requirement(tree.Index(path+".matchExpressions", i), r, true, required)
	}
	for i, r := range term.MatchFields {
		at := tree.Index(path+".matchFields", i)
		switch {
		case r.Operator != "In" && r.Operator != "NotIn":
			v.Invalid(at+".operator", r.Operator, "not a valid selector operator")
		case len(r.Values) != 1:
			v.Required(at+".values", "must be only one value when `operator` is 'In' or 'NotIn' for node field selector")
		case r.Key != "metadata.name":
			v.Invalid(at+".key", r.Key, "not a valid field selector key")
		default:
			v.check(at+".values[0]", r.Values[0], subdomainFault(r.Values[0]))
		}
	}
}

func (v *validation) podAffinity(prefix string, affinity *PodAffinity) {
	if affinity == nil {
		return
	}
	for i := range affinity.Required {
		v.podTerm(tree.Index(prefix+RequiredField, i), &affinity.Required[i])
	}
	for i := range affinity.Preferred {
		at := tree.Index(prefix+PreferredField, i)
		v.weight(at, affinity.Preferred[i].Weight)
		v.podTerm(at+".podAffinityTerm", &affinity.Preferred[i].PodAffinityTerm)
	}
}

func (v *validation) podTerm(path string, term *PodTerm) {
	v.selector(path+".labelSelector", term.LabelSelector)
	v.selector(path+".namespaceSelector", term.NamespaceSelector)
	for _, namespace := range term.Namespaces {
		v.check(path+".namespaces", namespace, dnsLabelFault(namespace))
	}
	v.labelKeys(path+".matchLabelKeys", term.MatchLabelKeys, term.LabelSelector)
	v.labelKeys(path+".mismatchLabelKeys", term.MismatchLabelKeys, term.LabelSelector)
	for i, key := range term.MatchLabelKeys {
		if slices.Contains(term.MismatchLabelKeys, key) {
			v.Invalid(tree.Index(path+".matchLabelKeys", i), key, "exists in both matchLabelKeys and mismatchLabelKeys")
		}
	}
	v.keysOverlap(path, term.MatchLabelKeys, term.LabelSelector)
	if term.TopologyKey == "" {
		v.Required(path+".topologyKey", "can not be empty")
	} else {
		v.check(path+".topologyKey", term.TopologyKey, QualifiedNameFault(term.TopologyKey))
	}
}

func (v *validation) labelKeys(path string, keys []string, selector *Selector) {
	if len(keys) > 0 && selector == nil {
		v.Forbidden(path, "must not be specified when labelSelector is not set")
	}
	for i, key := range keys {
		v.check(tree.Index(path, i), key, QualifiedNameFault(key))
	}
}

// keysOverlap rejects a key that would appear twice in the selector after the API server merges in a new Pod's own label value.
func (v *validation) keysOverlap(path string, keys []string, selector *Selector) {
	if selector == nil || v.live {
		return
	}
	counts := map[string]int{}
	for key := range selector.MatchLabels {
		counts[key]++
	}
	for _, r := range selector.MatchExpressions {
		counts[r.Key]++
	}
	for i, key := range keys {
		if _, added := v.podLabels[key]; added {
			counts[key]++
		}
		if counts[key] > 1 {
			v.Invalid(tree.Index(path+".matchLabelKeys", i), key, "exists in both matchLabelKeys and labelSelector")
		}
	}
}

func (v *validation) spread(list string, constraints []SpreadConstraint) {
	for i, c := range constraints {
		path := tree.Index(list, i)
		if c.MaxSkew <= 0 {
			v.Invalid(path+".maxSkew", c.MaxSkew, "must be greater than zero")
		}
		if c.TopologyKey == "" {
			v.Required(path+".topologyKey", "can not be empty")
		}
		v.OneOf(path+".whenUnsatisfiable", c.WhenUnsatisfiable, "DoNotSchedule", "ScheduleAnyway")
		if slices.ContainsFunc(constraints[:i], func(other SpreadConstraint) bool {
			return other.TopologyKey == c.TopologyKey && other.WhenUnsatisfiable == c.WhenUnsatisfiable
		}) {
			v.Add(problem.Error, problem.Invalid, path, `%s.{topologyKey, whenUnsatisfiable}: Duplicate value: "{%s, %s}"`, path, c.TopologyKey, c.WhenUnsatisfiable)
		}
		if Or(c.MinDomains, 1) <= 0 {
			v.Invalid(path+".minDomains", *c.MinDomains, "must be greater than zero")
		} else if c.MinDomains != nil && c.WhenUnsatisfiable != "DoNotSchedule" {
			v.Invalid(path+".minDomains", *c.MinDomains, "can only use minDomains if whenUnsatisfiable=DoNotSchedule, not "+c.WhenUnsatisfiable)
		}
		v.optional(path+".nodeAffinityPolicy", c.NodeAffinityPolicy, "Honor", "Ignore")
		v.optional(path+".nodeTaintsPolicy", c.NodeTaintsPolicy, "Honor", "Ignore")
		v.selector(path+".labelSelector", c.LabelSelector)
		v.labelKeys(path+".matchLabelKeys", c.MatchLabelKeys, c.LabelSelector)
		v.keysOverlap(path, c.MatchLabelKeys, c.LabelSelector)
	}
}
