package live

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// Only these two ConfigMaps are asked for. They have the Cluster Autoscaler's sizes and the control plane's flags.
const settings = "configmaps"

var settingsNames = []string{"cluster-autoscaler-status", "kubeadm-config"}

// optionalResources picks the kinds that kubewhen reads from those that the cluster has. They are named as in nodepools.karpenter.sh.
func optionalResources(discovered []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(discovered))), func(resource string) bool {
		plural, group, _ := strings.Cut(resource, ".")
		isPluralOf := func(kind string) bool {
			kind = strings.ToLower(kind)
			return slices.Contains([]string{kind, kind + "s", kind + "es", strings.TrimSuffix(kind, "y") + "ies"}, plural)
		}
		isRead := slices.ContainsFunc(manifest.Kinds, func(k kube.Kind) bool { return manifest.Group(k.APIVersion) == group && isPluralOf(k.Name) })
		isStandard := slices.ContainsFunc(kube.Kinds, func(k kube.Kind) bool { return manifest.Group(k.APIVersion) == group && k.Plural == plural && !k.Rare })
		return isStandard || !isRead && !slices.ContainsFunc(kube.OpaqueKinds(group), isPluralOf)
	})
}
