package platform

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// aws follows Karpenter in assuming that a machine has 7.5% less memory than advertised.
var aws = &cloud{zoneLabel: "topology.ebs.csi.aws.com/zone", size: awsSize, overhead: func(memory int64) int64 { return (memory/mebi*75 + 999) / 1000 * mebi }}

// awsName matches a category, a generation, further letters and a size.
var awsName = regexp.MustCompile(`^([a-z])(\d)([abdeginz]{0,4}(?:-flex)?)\.(nano|micro|small|medium|large|xlarge|(\d{1,2})xlarge|metal-(\d{2})xl)$`)

// awsMemory has the GiB for each vCPU of the families that don't follow the rule of their category.
var awsMemory = map[string]float64{
	"c4": 1.875, "c5n": 2.625, "m4": 4, "r4": 7.625, "i3": 7.625, "i3en": 8, "i4i": 8, "i7i": 8, "z1d": 8,
	"g4dn": 4, "g5": 4, "g6": 4, "g6e": 8, "t2": 4, "t3": 4, "t3a": 4, "t4g": 4,
}

func awsSize(name string) Machine {
	parts := awsName.FindStringSubmatch(name)
	if parts == nil {
		return Machine{}
	}
	category, family, size, multiple := parts[1], parts[1]+parts[2]+parts[3], parts[4], number(parts[5]+parts[6])
	perCore := awsMemory[family]
	if generation := number(parts[2]); perCore == 0 && generation >= 5 && generation <= 8 {
		perCore = map[string]float64{"c": 2, "m": 4, "r": 8}[category]
	}
	cores := map[string]int64{"medium": 1, "large": 2, "xlarge": 4}[size]
	if slices.Contains([]int64{2, 3, 4, 6, 8, 9, 10, 12, 16, 18, 24, 32, 48, 96}, multiple) {
		cores = 4 * multiple
	}
	m := sized(family, cores, perCore)
	if step := slices.Index([]string{"nano", "micro", "small", "medium"}, size); category == "t" && perCore > 0 && step >= 0 {
		m.CPU, m.Memory = 2000, gibi/2<<step
		if family == "t2" && size != "medium" {
			m.CPU = 1000
		}
	}
	if category == "g" {
		m.GPUs = cmp.Or(map[int64]int64{12: 4, 24: 4, 48: 8}[multiple], 1)
	}
	m.ARM = strings.HasPrefix(parts[3], "g")
	return m
}

// addressablePods is how many pods the VPC CNI has IP addresses for, without prefix delegation.
func addressablePods(m Machine) int64 {
	cores, burstable := m.Cores(), strings.HasPrefix(m.Family, "t")
	switch {
	case m.cloud != aws:
		return usualPods
	case m.Type == "t3a.small":
		return 8
	case burstable && cores <= 2:
		return cmp.Or(map[int64]int64{2: 11, 4: 17, 8: 35}[m.Memory/gibi], 4)
	case cores == 1:
		return 8
	case cores == 2:
		return 29
	case cores < 16:
		return 58
	case cores <= 48:
		return 234
	}
	return 737
}
