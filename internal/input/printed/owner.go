package printed

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// OwnerLabel stands in for the labels of a pod that is known only from a row. Without a label, the pod's owner would select every pod.
const OwnerLabel = "kubewhen/owner"

// The API server generates a name from at most 58 characters of a base and 5 random ones.
const (
	LongestBase  = 58
	randomLength = 5
)

func isGenerated(part string) bool { return strings.Trim(part, "bcdfghjklmnpqrstvwxz2456789") == "" }

// IsCut reports whether a name was generated from a base that was too long. The owner's name then only begins with that base.
func IsCut(name string) bool {
	return len(name) == LongestBase+randomLength && isGenerated(name[LongestBase:]) && name[LongestBase-1] != '-'
}

// IsScheduledJob reports whether a name ends in a number of minutes since 1970, as the name of a CronJob's Job does.
func IsScheduledJob(name string) bool {
	minutes := name[strings.LastIndexByte(name, '-')+1:]
	return minutes != name && isNumber(minutes) && (minutes[0] == '2' || minutes[0] == '3') && (len(minutes) == 8 || len(name) == LongestBase)
}

// ownerBy guesses a pod's owner from the way that each controller names its pods.
func ownerBy(row podRow) (kind, owner string) {
	cut := strings.LastIndexByte(row.name, '-')
	stem, last := row.name[:max(0, cut)], row.name[cut+1:]
	if IsCut(row.name) {
		stem, last = row.name[:LongestBase], row.name[LongestBase:]
	}
	hash := stem[strings.LastIndexByte(stem, '-')+1:]
	age, _ := parseAge(row.age)
	switch {
	case strings.HasPrefix(row.name, Allocated):
		return "", ""
	case row.node != "" && strings.HasSuffix(row.name, "-"+row.node):
		return "Node", row.node
	case stem == "":
		return "", ""
	case isNumber(last) && len(last) < 4:
		return "StatefulSet", stem
	case len(last) != randomLength || !isGenerated(last):
		return "", ""
	case IsScheduledJob(stem):
		return "Job", stem
	case IsCut(row.name), hash != stem && len(hash) >= 6 && len(hash) <= 10 && isGenerated(hash):
		return "ReplicaSet", stem
	// A Job and a DaemonSet name their pods alike. The loader looks at the other pods, and corrects this guess.
	case row.node != "" && (row.phase == "Running" || row.phase == "Pending") && (age >= 24*time.Hour || strings.HasSuffix(row.namespace, "-system")):
		return "DaemonSet", stem
	}
	return "Job", stem
}

// WithOwner returns a pod that is known only from a row, with that owner and with the tolerations that the owner's pods usually have.
func WithOwner(pod *tree.Node, kind, name string) *tree.Node {
	at := &field{at: int(pod.At), value: kind + "/" + name}
	o := object{pod.Without("metadata.ownerReferences").Put("spec.tolerations", usualTolerations())}
	if kind == "DaemonSet" || kind == "Node" {
		o.put("spec.tolerations", tree.ListOf(at.strs("operator", "Exists")))
	}
	if kind != "" {
		o.put("metadata.ownerReferences", owner(at))
	}
	if kube.MakesPods(kind) && o.Get("metadata", "labels") == nil {
		o.put("metadata.labels", at.strs(OwnerLabel, strings.Trim(name[max(0, len(name)-63):], "-.")))
	}
	return o.Node
}

func usualTolerations() *tree.Node {
	return tolerations(outline("x: node.kubernetes.io/not-ready:NoExecute for 300s\n node.kubernetes.io/unreachable:NoExecute for 300s").get("x"))
}
