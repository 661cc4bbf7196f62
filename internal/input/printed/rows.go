package printed

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// pod builds a pod from a table row, which shows little more than the name.
func (f *field) pod(namespace, name, node, phase string, requests *tree.Node) object {
	o := header("pod", f.say(name), kube.FromTable)
	o.put("metadata.namespace", f.say(namespace))
	kind, ownerName := ownerBy(name, node)
	if kind != "" {
		o.put("metadata.ownerReferences", owner(&field{value: kind + "/" + ownerName, at: f.at}))
	}
	if kind == "ReplicaSet" || kind == "StatefulSet" { // Without a label, the owner would select every pod.
		o.put("metadata.labels", f.strs("kubewhen/owner", strings.TrimLeft(ownerName[max(0, len(ownerName)-63):], "-.")))
	}
	app := object{f.strs("name", "unknown", "image", "unknown")}
	for _, amount := range requests.Items() {
		if amount.Text != "0" {
			app.put("resources.requests["+amount.Key+"]", amount)
		}
		if kube.IsExtended(amount.Key) || kube.IsHugePages(amount.Key) {
			app.put("resources.limits["+amount.Key+"]", amount)
		}
	}
	o.put("spec.containers", tree.ListOf(app.Node))
	o.put("spec.nodeName", f.say(node))
	o.put("spec.tolerations", usualTolerations())
	if kind == "DaemonSet" || kind == "Node" {
		o.put("spec.tolerations", tree.ListOf(f.strs("operator", "Exists")))
	}
	o.put("status.phase", f.say(phase))
	f.place(o.Node)
	return o
}

func usualTolerations() *tree.Node {
	return tolerations(outline("x: node.kubernetes.io/not-ready:NoExecute for 300s\n node.kubernetes.io/unreachable:NoExecute for 300s").get("x"))
}

// ownerBy guesses a pod's owner from the way that each controller names its pods.
func ownerBy(name, node string) (kind, owner string) {
	generated := func(part string) bool { return strings.Trim(part, "bcdfghjklmnpqrstvwxz2456789") == "" }
	cut := strings.LastIndexByte(name, '-')
	stem, last := name[:max(0, cut)], name[cut+1:]
	middle := stem[strings.LastIndexByte(stem, '-')+1:]
	switch {
	case strings.HasSuffix(name, "-"+node):
		return "Node", node
	case strings.HasPrefix(name, Allocated), stem == "":
		return "", ""
	case isNumber(last) && len(last) < 4:
		return "StatefulSet", stem
	case len(last) != 5 || !generated(last):
		return "", ""
	case middle != stem && len(middle) == 8 && isNumber(middle) && middle[0] <= '3':
		return "Job", stem
	case middle != stem && len(middle) >= 6 && len(middle) <= 10 && generated(middle):
		return "ReplicaSet", stem
	}
	return "DaemonSet", stem
}
