package whatif

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/tree"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Event writes one for "node NAME", "zone NAME", "pool NAME" or "all"; or, to restart it, for "workload ID".
func Event(run *result.Run, at result.Time, verb, target string) *tree.Node {
	return tree.MapOf(append([]*tree.Node{tree.Str(words.Offset(at)).As("at")}, eventFields(run, verb, target)...)...).Inline()
}

func eventFields(run *result.Run, verb, target string) []*tree.Node {
	kind, name, _ := strings.Cut(target, " ")
	nodes, named := tree.Str(name), shellWord(name)
	switch kind {
	case "zone":
		nodes, named = tree.MapOf(tree.Str(name).As("zone")), "-l "+shellWord(kube.LabelZone+"="+name)
	case "pool":
		nodes = tree.MapOf(tree.Str(name).As("pool"))
	case "all":
		nodes = tree.MapOf()
	}
	command := func(text string) []*tree.Node { return []*tree.Node{tree.Str("kubectl " + text).As("run")} }
	switch verb {
	case "drain":
		return command("drain " + named + " --ignore-daemonsets --delete-emptydir-data --force")
	case "restart":
		return []*tree.Node{tree.Str(restartCommand(name)).As("run")}
	case "uncordon":
		return command("uncordon " + named)
	case "taint":
		return command("taint nodes " + named + " maintenance=true:NoExecute --overwrite")
	case "memory", "disk":
		return []*tree.Node{nodes.As("pressure"), tree.Str(verb).As("resource"), tree.Str("1Gi").As("short")}
	case "upgrade":
		if provider := run.Provider(); provider != "" {
			return []*tree.Node{nodes.As(verb), tree.Str(provider).As("like")}
		}
	}
	return []*tree.Node{nodes.As(verb)}
}

func shellWord(text string) string {
	if strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789-_./=") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

func restartCommand(id string) string {
	kind, rest, _ := strings.Cut(id, "/")
	namespace, name, _ := strings.Cut(rest, "/")
	return "kubectl rollout restart " + shellWord(strings.ToLower(kind)+"/"+name) + " -n " + shellWord(namespace)
}
