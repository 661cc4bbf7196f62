package repair

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// A Helm chart's values have parts of pod specs under keys of the chart's own, next to settings that only the chart understands.

// podSettings are the keys that charts copy into a pod's spec unchanged, with the kind of value that each has.
var podSettings = map[string]tree.Kind{
	"affinity": tree.Map, "nodeSelector": tree.Map, "tolerations": tree.List, "topologySpreadConstraints": tree.List, "priorityClassName": tree.String,
}

// component is one part of a chart that has pod settings.
type component struct {
	name string     // This is the key that the settings are under, or "".
	spec *tree.Node // This has the settings.
}

func componentsOf(n *tree.Node, name string) (all []component) {
	if !n.Is(tree.Map) {
		return nil
	}
	own := component{name, tree.MapOf()}
	for _, member := range n.Children {
		kind, isSetting := podSettings[member.Key]
		switch {
		case isSetting && member.Is(kind) && (member.Text != "" || len(member.Children) > 0):
			own.spec = own.spec.With(member.Key, member)
		case outlineFor[kube.Affinity]().knows(member.Key) && member.Is(tree.Map) && len(member.Children) > 0:
			own.spec = own.spec.Put("affinity."+member.Key, member)
		case member.Key == "resources" && outlineFor[kube.Requirements]().knowsAll(member):
			app := tree.MapOf(tree.Str("app").As("name"), tree.Str("nginx").As("image"), member)
			own.spec = own.spec.With("containers", tree.ListOf(app))
		case !isSetting:
			all = append(all, componentsOf(member, member.Key)...)
		}
	}
	if own.spec.Children != nil {
		all = slices.Insert(all, 0, own)
	}
	return all
}

// wrapValues turns each component of a chart's values into a Pod, and keeps the values as comments. It returns "" if the text has no pod settings.
func (b *rebuilder) wrapValues(text string, first row) string {
	root, _ := tree.ParseYAML(text)
	if root.Get("spec") != nil || root.Get("metadata") != nil {
		return ""
	}
	components := componentsOf(root, "")
	const most = 100
	if components == nil || len(components) > most {
		return ""
	}
	var pods []string
	for _, c := range components {
		name := strings.ToLower(c.name)
		if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" || strings.Trim(name, "-") != name {
			name = "example"
		}
		spec := tree.MapOf(c.spec.As("spec"))
		pods = append(pods, podWrapper.complete(spec.YAML(), spec, b.unusedName(name, strings.Join(pods, ""))))
	}
	b.found(problem.Fragment, first, "Wrap in a Pod", "This is only part of a manifest, such as a Helm chart's values. Put "+
		words.Code(components[0].spec.Children[0].Key)+" in the `spec` of a Pod, or run `helm template` and paste its output.")
	var original strings.Builder
	for line := range strings.Lines(text) {
		original.WriteString(strings.TrimRight("# "+line, " \r\n") + "\n")
	}
	return strings.Join(pods, "---\n") + original.String()
}
