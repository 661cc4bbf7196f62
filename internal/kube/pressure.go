package kube

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// EmptyDirPrefix begins the name of one volume's use, in the annotation.
const EmptyDirPrefix = "emptyDir/"

// Usage reads what a pod really uses. It reports false if the annotation is malformed.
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

// Shortage is all that is kept of a pod's status message: why its kubelet evicted it, if it did.
type Shortage struct{ Cause ShortageCause }

// ShortageCause is one of those reasons.
type ShortageCause uint8

// The causes, in the order of their words.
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

// Decode looks for the kubelet's words.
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
