package platform

import (
	"cmp"
	"regexp"
	"strings"
)

// azure is assumed to lose as much memory as Compute Engine does.
var azure = &cloud{zoneLabel: "topology.disk.csi.azure.com/zone", size: azureSize, overhead: kernelOverhead}

// azureName matches a series, a number, a constrained vCPU count, further letters and a version. Azure ignores the case of a name.
var azureName = regexp.MustCompile(`^standard_(ds|[bdefl])([1-9]\d{0,2})(?:-([1-9]\d?))?([a-z]*)(?:_v(\d))?$`)

// azureIndexes has the vCPUs of the D and DS v2 sizes, whose number is only an index.
var azureIndexes = map[int64]int64{1: 1, 2: 2, 3: 4, 4: 8, 5: 16, 11: 2, 12: 4, 13: 8, 14: 16, 15: 20}

func azureSize(name string) (m Machine) {
	parts := azureName.FindStringSubmatch(strings.ToLower(name))
	if parts == nil {
		return m
	}
	series, count, letters, version := parts[1], number(parts[2]), parts[4], number(parts[5])
	switch {
	case series[0] == 'd' && version == 2 && count < 11:
		m = sized("", azureIndexes[count], 3.5)
	case series[0] == 'd' && version == 2:
		m = sized("", azureIndexes[count], 7)
	case series == "b" && version == 0 && letters == "ms" && count > 1:
		m = sized("", count, 4)
	case series == "b" && version == 0:
		m = sized("", count, map[string]float64{"1s": 1, "1ms": 2, "2s": 2}[parts[2]+letters])
	case count%2 != 0 && count > 1:
	case series == "d" && count == 64 && version == 5 && strings.Contains(letters, "p") && !strings.Contains(letters, "l"):
		m = sized("", count, 3.25)
	case series == "d" && version >= 3, series == "b" && version == 2, series == "f" && version >= 6:
		m = sized("", count, azurePerCore(letters))
	case series == "e" && (count >= 64 || count == 32 && strings.Contains(letters, "p")): // These sizes follow no rule.
	case series == "e", series == "l":
		m = sized("", count, 8)
	case series == "f" && version <= 2:
		m = sized("", count, 2)
	}
	m.CPU, m.ARM = cmp.Or(number(parts[3])*1000, m.CPU), strings.Contains(letters, "p")
	return m
}

func azurePerCore(letters string) float64 {
	switch {
	case strings.Contains(letters, "l"):
		return 2
	case strings.Contains(letters, "m"):
		return 8
	case strings.Contains(letters, "t"):
		return 0.5
	}
	return 4
}
