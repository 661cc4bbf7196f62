package reason

import "github.com/kubewhen/kubewhen/internal/text/words"

// CaveatKind is something that is not modeled and could change where a pod is scheduled.
type CaveatKind uint8

// The comment on each CaveatKind says what Caveat.Name refers to for that kind.
const (
	TableRow CaveatKind = iota
	HiddenRules
	NamelessClaims
	InlineDisk      // the pod's volume
	UnplacedVolume  // the PersistentVolume
	StorageCapacity // the PVC
	ResourceClaims
	UnknownRuntimeClass // the RuntimeClass
	RestartAllContainers
	GangScheduling
	OtherScheduler // the schedulerName
)

// Caveat is a field that is not modeled and could change where a pod is scheduled.
type Caveat struct {
	Kind   CaveatKind
	Path   string
	Name   string
	Driver string // This is set only for an UnplacedVolume.
}

// DoubtfulNode warns that a workload's pods might be scheduled on other nodes in a real cluster, because of a Caveat.
type DoubtfulNode struct {
	Workload string
	Caveat   Caveat
}

// Gap is the most likely reason why the simulation schedules a pod that is Pending in a dump.
type Gap uint8

// These are the values of Gap.
const (
	MissingObjects Gap = iota // The input is missing some objects, such as the pods of other namespaces.
	SampleNodes
	PartialInput // The pod or its node comes from kubectl describe output or a kubectl get table.
	NotModeled
)

// Disagreement is a pod that the simulation schedules although it is Pending in a dump.
type Disagreement struct {
	Pod  words.Pod
	Node string
	Gap  Gap
}

// NowFits is a pod that is Pending in a dump, and that the simulation schedules because the input changes the cluster.
type NowFits struct {
	Pod  words.Pod
	Node string
}
