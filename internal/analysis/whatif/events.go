package whatif

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Event writes a Scenario event. The target is "node NAME", "zone NAME", "pool NAME", "nodes NAME NAME" or "all".
// For a taint, the details are kubectl's arguments. For pressure, they are the resource and the amount.
func Event(run *result.Run, at result.Time, verb, target string, details ...string) *tree.Node {
	return tree.MapOf(append([]*tree.Node{tree.Str(words.Duration(at)).As("at")}, eventFields(run, verb, target, details)...)...).Inline()
}

func eventFields(run *result.Run, verb, target string, details []string) []*tree.Node {
	kind, name, _ := strings.Cut(target, " ")
	nodes := tree.Str(name)
	switch kind {
	case "zone", "pool":
		nodes = tree.MapOf(nodes.As(kind))
	case "all":
		nodes = tree.MapOf()
	case "nodes":
		nodes = tree.ListOf()
		for each := range strings.FieldsSeq(name) {
			nodes.Children = append(nodes.Children, tree.Str(each))
		}
	}
	command := func(before, after string) []*tree.Node {
		return []*tree.Node{tree.Str("kubectl " + before + " " + nodeArguments(run, kind, name) + after).As("run")}
	}
	switch verb {
	case "drain":
		return command("drain", " --ignore-daemonsets --delete-emptydir-data --force")
	case "uncordon":
		return command("uncordon", "")
	case "taint":
		var arguments string
		for _, word := range details {
			arguments += " " + words.Shell(word)
		}
		return command("taint nodes", arguments)
	case "pressure":
		return []*tree.Node{nodes.As(verb), tree.Str(details[0]).As("resource"), tree.Str(details[1]).As("short")}
	}
	return []*tree.Node{nodes.As(verb)}
}

// nodeArguments writes a target as kubectl arguments. A zone becomes a selector if all its nodes use the same zone label. Otherwise the nodes are listed.
func nodeArguments(run *result.Run, kind, name string) string {
	if kind == "node" {
		return words.Shell(name)
	}
	members := slices.DeleteFunc(run.Nodes().Clone(), func(n result.Node) bool {
		pool := run.PoolOf(n)
		return kind == "zone" && kube.Zone(n.Labels()) != name || kind == "pool" && (!pool.Exists() || pool.Name() != name || n.Added())
	})
	for _, label := range []string{kube.LabelZone, kube.LabelBetaZone} {
		if kind == "zone" && !slices.ContainsFunc(members, func(n result.Node) bool { return n.Labels()[label] != name }) {
			return "-l " + words.Shell(label+"="+name)
		}
	}
	names := make([]string, len(members))
	for i, n := range members {
		names[i] = words.Shell(n.Name())
	}
	return strings.Join(names, " ")
}
