package kube

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Labels are an object's labels.
type Labels map[string]string

// Keys returns a map's keys in sorted order, because results must never depend on map iteration order.
func Keys[M ~map[string]V, V any](m M) []string {
	return slices.Sorted(maps.Keys(m))
}

// With returns a copy with one more label.
func (l Labels) With(key, value string) Labels {
	result := make(Labels, len(l)+1)
	maps.Copy(result, l)
	result[key] = value
	return result
}

// Contains reports whether all of the wanted labels are present with the same values.
func (l Labels) Contains(wanted Labels) bool {
	for key, value := range wanted {
		if actual, found := l[key]; !found || actual != value {
			return false
		}
	}
	return true
}

// String formats the labels as an argument to kubectl -l.
func (l Labels) String() string {
	pairs := Keys(l)
	for i, key := range pairs {
		pairs[i] = key + "=" + l[key]
	}
	return strings.Join(pairs, ",")
}

// Requirement is one expression of a label selector or a node selector term.
type Requirement struct {
	Key      string   `from:"anyLabel"`
	Operator string   `help:"How the label is compared with the values. <Gt> and <Lt> are valid only in node affinity." enum:"In NotIn Exists DoesNotExist Gt Lt"`
	Values   []string `from:"labelValue"`
}

// Matches reports whether the labels meet the requirement.
func (r *Requirement) Matches(labels Labels) bool {
	value, found := labels[r.Key]
	switch r.Operator {
	case "In":
		return found && slices.Contains(r.Values, value)
	case "NotIn":
		return !found || !slices.Contains(r.Values, value)
	case "Exists":
		return found
	case "DoesNotExist":
		return !found
	}
	if !found || len(r.Values) != 1 {
		return false
	}
	actual, err := strconv.ParseInt(value, 10, 64)
	bound, boundErr := strconv.ParseInt(r.Values[0], 10, 64)
	return err == nil && boundErr == nil && (r.Operator == "Gt" && actual > bound || r.Operator == "Lt" && actual < bound)
}

// String formats the requirement as an argument to kubectl -l.
func (r *Requirement) String() string {
	values := strings.Join(r.Values, ",")
	switch r.Operator {
	case "Exists":
		return r.Key
	case "DoesNotExist":
		return "!" + r.Key
	case "Gt":
		return r.Key + ">" + values
	case "Lt":
		return r.Key + "<" + values
	}
	return r.Key + " " + strings.ToLower(r.Operator) + " (" + values + ")"
}

// Selector is a label selector. A nil Selector matches nothing, and an empty one matches everything.
type Selector struct {
	MatchLabels      Labels `from:"label"`
	MatchExpressions []Requirement
}

// Matches reports whether the selector matches the labels.
func (s *Selector) Matches(labels Labels) bool {
	return s != nil && labels.Contains(s.MatchLabels) && allMatch(s.MatchExpressions, labels)
}

func allMatch(requirements []Requirement, labels Labels) bool {
	for i := range requirements {
		if !requirements[i].Matches(labels) {
			return false
		}
	}
	return true
}

// Empty reports whether the selector is set but has no requirements.
func (s *Selector) Empty() bool { return s != nil && len(s.MatchLabels)+len(s.MatchExpressions) == 0 }

// String formats the selector as an argument to kubectl -l.
func (s *Selector) String() string {
	if s == nil {
		return "<none>"
	}
	text := s.MatchLabels.String()
	for i := range s.MatchExpressions {
		text += "," + s.MatchExpressions[i].String()
	}
	return strings.TrimPrefix(text, ",")
}

// Matches reports whether the term matches a node.
func (t *NodeTerm) Matches(name string, labels Labels) bool {
	for _, field := range t.MatchFields {
		if slices.Contains(field.Values, name) != (field.Operator == "In") {
			return false
		}
	}
	return len(t.MatchExpressions)+len(t.MatchFields) > 0 && allMatch(t.MatchExpressions, labels)
}

// Matches reports whether the selector matches a node. A nil NodeSelector matches every node.
func (s *NodeSelector) Matches(name string, labels Labels) bool {
	return s == nil || slices.ContainsFunc(s.NodeSelectorTerms, func(t NodeTerm) bool { return t.Matches(name, labels) })
}

// RequiredNodes returns the pod's required node affinity, or nil.
func (s *PodSpec) RequiredNodes() *NodeSelector {
	if s.Affinity == nil || s.Affinity.NodeAffinity == nil {
		return nil
	}
	return s.Affinity.NodeAffinity.Required
}

// NodeRequirements lists the pod's node selector, followed by the expressions of every term of its required node affinity.
func (s *PodSpec) NodeRequirements() (all []Requirement) {
	for _, key := range Keys(s.NodeSelector) {
		all = append(all, Requirement{key, "In", []string{s.NodeSelector[key]}})
	}
	for _, term := range Or(s.RequiredNodes(), NodeSelector{}).NodeSelectorTerms {
		all = append(all, term.MatchExpressions...)
	}
	return all
}

// SelectsNode tests a node against the pod's node selector and required node affinity.
func (s *PodSpec) SelectsNode(name string, labels Labels) bool {
	return labels.Contains(s.NodeSelector) && s.RequiredNodes().Matches(name, labels)
}

// ParseSelector parses the forms that kubectl -l accepts: a=b, a!=b, a in (b,c), a notin (b), a>1, a and !a.
func ParseSelector(text string) (*Selector, error) {
	const longest = 16 << 10
	if len(text) > longest {
		return nil, errors.New("a selector can't be longer than 16 KiB")
	}
	selector := &Selector{}
	for rest := strings.TrimSpace(text); rest != ""; {
		end := strings.IndexAny(rest+",", ",(")
		if end < len(rest) && rest[end] == '(' {
			closing := end + strings.IndexByte(rest[end:]+")", ')')
			end = min(closing, len(rest)) + strings.IndexByte(rest[min(closing, len(rest)):]+",", ',')
		}
		requirement, ok := parseRequirement(strings.TrimSpace(rest[:end]))
		if !ok || end == len(rest)-1 {
			return nil, fmt.Errorf("expected a label selector such as `key=value`, `key!=value`, `key in (a,b)` or `!key`, but found %s", words.Code(text))
		}
		selector.MatchExpressions = append(selector.MatchExpressions, requirement)
		rest = rest[min(end+1, len(rest)):]
	}
	return selector, nil
}

func parseRequirement(text string) (Requirement, bool) {
	if key, negated := strings.CutPrefix(text, "!"); negated {
		key = strings.TrimSpace(key)
		return Requirement{Key: key, Operator: "DoesNotExist"}, QualifiedNameFault(key) == ""
	}
	end := strings.IndexAny(text+" ", " =!<>")
	r, rest := Requirement{Key: text[:end], Operator: "Exists"}, strings.TrimSpace(text[end:])
	ok := rest == ""
	for _, form := range [...][2]string{{"==", "In"}, {"=", "In"}, {"!=", "NotIn"}, {">", "Gt"}, {"<", "Lt"}, {"in", "In"}, {"notin", "NotIn"}} {
		operand, found := strings.CutPrefix(rest, form[0])
		if !found {
			continue
		}
		operand = strings.TrimSpace(operand)
		r.Operator, r.Values, ok = form[1], []string{operand}, true
		if strings.HasSuffix(form[0], "in") {
			ok = strings.HasPrefix(operand, "(") && strings.HasSuffix(operand, ")")
			r.Values = strings.Split(strings.TrimSuffix(strings.TrimPrefix(operand, "("), ")"), ",")
		} else if _, err := strconv.ParseInt(operand, 10, 64); err != nil && (r.Operator == "Gt" || r.Operator == "Lt") {
			ok = false
		}
		break
	}
	for i := range r.Values {
		r.Values[i] = strings.TrimSpace(r.Values[i])
		ok = ok && LabelValueFault(r.Values[i]) == ""
	}
	return r, ok && QualifiedNameFault(r.Key) == ""
}
