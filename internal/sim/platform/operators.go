package platform

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Operator is a program that manages its own PDBs, and that may let a drain go on although a PDB allows no disruption.
type Operator struct {
	Title string
	// Roles lists the labels that mark the primary. It is set if the operator moves the primary to a Ready replica when its node is cordoned.
	Roles []string

	selects string // This is the start of a label key in the selectors of its PDBs.
}

var operators = []*Operator{
	{Title: "CloudNativePG", selects: "cnpg.io/", Roles: []string{"cnpg.io/instanceRole", "role"}},
	{Title: "Zalando's Postgres Operator", selects: "spilo-role", Roles: []string{"spilo-role"}},
	{Title: "Strimzi", selects: "strimzi.io/"},
	{Title: "ECK", selects: "elasticsearch.k8s.elastic.co/"},
	{Title: "Longhorn", selects: "longhorn.io/"},
}

var rook, otherOperator = &Operator{Title: "Rook"}, &Operator{Title: "An operator"}

// OperatorOf returns the operator that manages a PDB, or nil.
func OperatorOf(b *kube.Budget) *Operator {
	selected := kube.Or(b.Spec.Selector, kube.Selector{}).MatchLabels
	for _, operator := range operators {
		for key := range selected {
			if strings.HasPrefix(key, operator.selects) {
				return operator
			}
		}
	}
	if strings.HasPrefix(b.Metadata.Name, "rook-ceph-") {
		return rook
	}
	if slices.ContainsFunc(b.Metadata.OwnerReferences, func(o kube.Owner) bool { return strings.Contains(o.APIVersion, ".") && !kube.MakesPods(o.Kind) }) {
		return otherOperator
	}
	return nil
}

// IsPrimary reports whether a pod's labels, or those that a PDB selects, mark a primary.
func (o *Operator) IsPrimary(labels kube.Labels) bool {
	return slices.ContainsFunc(o.Roles, func(key string) bool { return labels[key] == "primary" || labels[key] == "master" })
}
