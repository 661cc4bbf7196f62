package reason

import "github.com/kubewhen/kubewhen/internal/text/words"

// CaveatKind is something that could change where a pod goes, and that is not modeled.
type CaveatKind uint8

// The kinds. Each comment says what the Name of a Caveat is.
const (
	TableRow CaveatKind = iota
	NamelessClaims
	InlineDisk      // the pod's volume
	UnplacedVolume  // the PersistentVolume
	StorageCapacity // the claim
	ResourceClaims
	UnknownRuntimeClass // the RuntimeClass
	RestartAllContainers
	GangScheduling
	OtherScheduler // the schedulerName
)

// Caveat is a field that could change where a pod goes, and that is not modeled.
type Caveat struct {
	Kind   CaveatKind
	Path   string
	Name   string
	Driver string // of an UnplacedVolume
}

// DoubtfulNode is a caveat about the nodes that a workload's pods get.
type DoubtfulNode struct {
	Workload string
	Caveat   Caveat
}

// Gap is the likeliest reason why a pod that is Pending in a dump finds a node in the simulation.
type Gap uint8

// The gaps.
const (
	MissingObjects Gap = iota // such as the pods of other namespaces
	SampleNodes
	PartialInput // The pod or its node comes from a description or a table.
	NotModeled
)

// Disagreement is a pod that is Pending in a dump, and finds a node in the simulation.
type Disagreement struct {
	Pod  words.Pod
	Node string
	Gap  Gap
}
