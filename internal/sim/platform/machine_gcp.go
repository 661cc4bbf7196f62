package platform

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var gcp = &cloud{zoneLabel: "topology.gke.io/zone", size: gcpSize, overhead: kernelOverhead}

// kernelOverhead approximates the Cluster Autoscaler's estimate for Compute Engine.
func kernelOverhead(memory int64) int64 { return memory/1000*17 + 80*mebi }

var (
	gcpName   = regexp.MustCompile(`^([a-z]\d[ad]?)-(standard|highmem|highcpu)-([1-9]\d{0,2})(?:-lssd)?$`)
	gcpCustom = regexp.MustCompile(`^(?:([a-z]\d[ad]?)-)?custom-(\d{1,3})-(\d{3,7})(?:-ext)?$`)
)

// sharedCoreTypes report two vCPUs, and have 1, 2 and 4 GiB.
var sharedCoreTypes = []string{"e2-micro", "e2-small", "e2-medium"}

// gcpMemory has the GiB for each vCPU of the classes standard, highmem and highcpu.
var gcpMemory = map[string][3]float64{
	"e2 n2 n2d": {4, 8, 1}, "n4 n4a n4d c2d c3 c3d c4a": {4, 8, 2}, "c2 t2a t2d g2": {4},
	"n1": {3.75, 6.5, 0.9}, "c4": {3.75, 7.75, 2}, "c4d": {3.875, 7.875, 1.875},
}

func gcpSize(name string) (m Machine) {
	if step := slices.Index(sharedCoreTypes, name); step >= 0 {
		return Machine{Family: "e2", CPU: 2000, Memory: gibi << step}
	}
	if parts := gcpCustom.FindStringSubmatch(name); parts != nil {
		return Machine{Family: cmp.Or(parts[1], "n1"), CPU: number(parts[2]) * 1000, Memory: number(parts[3]) * mebi}
	}
	parts := gcpName.FindStringSubmatch(name)
	if parts == nil {
		return m
	}
	family, class, cores := parts[1], slices.Index([]string{"standard", "highmem", "highcpu"}, parts[2]), number(parts[3])
	for families, perCore := range gcpMemory {
		if slices.Contains(strings.Fields(families), family) && (cores == 1 || cores%2 == 0) {
			m = sized(family, cores, perCore[class])
		}
	}
	if name == "n2-highmem-128" {
		m.Memory = 864 * gibi
	}
	if family == "g2" {
		m.GPUs = cmp.Or(map[int64]int64{24: 2, 48: 4, 96: 8}[cores], 1)
	}
	m.ARM = strings.HasSuffix(family, "a")
	return m
}
