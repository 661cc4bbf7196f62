package sim

// Ties is a way of choosing among tied nodes: a Scenario's seed and pack.
type Ties struct {
	Seed int64
	Pack bool
}

// SomeTies gives that many, of which every third packs: chance alone seldom puts all of a workload's pods in one zone.
func SomeTies(count int) []Ties {
	all := make([]Ties, count)
	for i := range all {
		all[i] = Ties{int64(i + 1), i%3 == 2}
	}
	return all
}
