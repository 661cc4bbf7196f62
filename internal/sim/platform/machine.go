package platform

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const (
	mebi, gibi = 1 << 20, 1 << 30
	usualPods  = 110
)

// GPU is the extended resource that a machine's GPUs are offered as.
const GPU = "nvidia.com/gpu"

// Machine is the size of a machine, as its cloud advertises it.
type Machine struct {
	Type, Family string // These are "" if only the size is given.
	CPU          int64  // in millicores
	Memory       int64  // in bytes
	GPUs         int64
	ARM          bool

	cloud *cloud
}

// cloud is a provider of machines.
type cloud struct {
	zoneLabel string // This is the topology label of its disks.
	size      func(instanceType string) Machine
	// overhead is the part of the advertised memory that the machine's kernel never sees.
	overhead func(memory int64) int64
}

// Cores is the number of whole CPUs.
func (m Machine) Cores() int64 { return m.CPU / 1000 }

// Known reports whether the machine has a size.
func (m Machine) Known() bool { return m.CPU > 0 && m.Memory > 0 }

// Platform returns the managed platform of the machine's cloud, or None if the instance type is unknown.
func (m Machine) Platform() *Platform {
	for _, p := range Choices {
		if p.cloud != nil && p.cloud == m.cloud {
			return p
		}
	}
	return None
}

// Size works out a machine's size from the name of its instance type. For a name that follows no known rule, the size is not Known.
func Size(instanceType string) Machine {
	for _, c := range []*cloud{aws, gcp, azure} {
		if m := c.size(instanceType); m.Known() {
			m.Type, m.cloud = instanceType, c
			return m
		}
	}
	return Machine{Type: instanceType}
}

// SizedOr is like Size, but a CPU or memory that is not 0 replaces the instance type's own.
func SizedOr(instanceType string, cpu, memory int64) Machine {
	m := Size(instanceType)
	m.CPU, m.Memory = cmp.Or(cpu, m.CPU), cmp.Or(memory, m.Memory)
	return m
}

// UnknownType begins the error for an instance type whose size is not known.
func UnknownType(name string) string {
	return fmt.Sprintf("The size of the instance type %s is not known.", words.Code(name))
}

// CommonTypes are offered in the editor. Size knows many more.
var CommonTypes = []string{
	"m6i.large", "m6i.xlarge", "m6i.2xlarge", "m6i.4xlarge", "m7g.xlarge", "c6i.xlarge", "r6i.xlarge", "t3.medium", "t3.large",
	"e2-medium", "e2-standard-4", "e2-standard-8", "n2-standard-4", "n2-standard-8", "n2-highmem-4",
	"Standard_D2s_v5", "Standard_D4s_v5", "Standard_D8s_v5", "Standard_E4s_v5",
}

func sized(family string, cores int64, gibPerCore float64) Machine {
	return Machine{Family: family, CPU: cores * 1000, Memory: int64(float64(cores) * gibPerCore * gibi)}
}

// number reads digits that a pattern has matched. It is 0 for "".
func number(digits string) int64 {
	value, _ := strconv.ParseInt(digits, 10, 64)
	return value
}

// Reservation is what a platform keeps back from pods, in millicores and bytes.
type Reservation struct{ CPU, Memory int64 }

// rung is one step of a sliding scale: a share of the next so many units.
type rung struct {
	width int64
	share float64
}

func ladder(amount int64, rungs []rung) (total int64) {
	for _, r := range rungs {
		part := min(amount, r.width)
		total, amount = total+int64(math.Round(float64(part)*r.share)), amount-part
	}
	return total
}

func cpuLadder(m Machine) int64 {
	return ladder(m.CPU, []rung{{1000, 0.06}, {1000, 0.01}, {2000, 0.005}, {m.CPU, 0.0025}})
}

// Resources returns what a node on that machine reports. A maxPods of 0 stands for the platform's own limit.
// Without a platform or an instance type, the whole size is allocatable.
func (p *Platform) Resources(m Machine, maxPods int64) (capacity, allocatable kube.ResourceList) {
	const evictionMargin = 100 * mebi
	if maxPods == 0 && p.maxPods != nil {
		maxPods = p.maxPods(m)
	}
	maxPods = cmp.Or(maxPods, usualPods)
	memory, reserved := m.Memory, Reservation{}
	if p.reserves != nil {
		reserved = p.reserves(m, maxPods)
	}
	if host := cmp.Or(m.cloud, p.cloud); host != nil {
		memory -= host.overhead(memory)
	}
	if p.reserves != nil || m.cloud != nil {
		reserved.Memory += evictionMargin
	}
	list := func(cpu, memory int64) kube.ResourceList {
		resources := kube.ResourceList{kube.CPU: kube.QuantityOf(kube.CPU, max(0, cpu)), kube.Memory: kube.QuantityOf(kube.Memory, max(0, memory)/mebi*mebi),
			kube.PodCount: kube.QuantityOf(kube.PodCount, maxPods)}
		if m.GPUs > 0 {
			resources[GPU] = kube.QuantityOf(GPU, m.GPUs)
		}
		return resources
	}
	return list(m.CPU, memory), list(m.CPU-reserved.CPU, memory-reserved.Memory)
}
