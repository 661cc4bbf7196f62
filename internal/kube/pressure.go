package kube

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// EmptyDirPrefix precedes a volume's name in the kubewhen/usage annotation.
const EmptyDirPrefix = "emptyDir/"

// Usage parses the annotation that gives a pod's actual resource usage. It reports false if the annotation is malformed.
func (a Annotations) Usage() (usage ResourceList, ok bool) {
	text, stated := a[AnnotationUsage]
	if !stated {
		return nil, true
	}
	usage = ResourceList{}
	for pair := range strings.SplitSeq(text, ",") {
		name, value, _ := strings.Cut(strings.ReplaceAll(pair, " ", ""), "=")
		amount, err := ParseQuantity(value)
		if err != nil || amount.Value < 0 || name != Memory && name != EphemeralStorage && name != CPU && !strings.HasPrefix(name, EmptyDirPrefix) {
			return nil, false
		}
		usage[name] = amount
	}
	return usage, true
}

// Shortage records why the kubelet evicted a pod, if it did. The rest of the pod's status message is discarded.
type Shortage struct{ Cause ShortageCause }

// ShortageCause is a reason for the kubelet to evict or reject a pod.
type ShortageCause uint8

// The causes are in the same order as shortageWords.
const (
	NoShortage ShortageCause = iota
	LowOnMemory
	LowOnDisk
	LowOnInodes
	LowOnPIDs
	OverEmptyDirLimit
	OverPodStorageLimit
	OverContainerStorageLimit
	RefusedUnderPressure
)

var shortageWords = [...]string{
	"", "low on resource: memory", "low on resource: ephemeral-storage", "low on resource: inodes", "low on resource: pids", "Usage of EmptyDir volume",
	"exceeds the total limit of containers", "exceeded its local ephemeral storage limit", "node had condition",
}

// Decode finds the cause by searching for phrases from the kubelet's messages.
func (s *Shortage) Decode(n *tree.Node) error {
	for cause, words := range shortageWords {
		if strings.Contains(n.Text, words) {
			s.Cause = ShortageCause(cause)
		}
	}
	return nil
}

// Encode is the reverse of Decode.
func (s *Shortage) Encode() *tree.Node { return tree.Str(shortageWords[s.Cause]) }
