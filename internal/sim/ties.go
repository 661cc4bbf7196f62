package sim

// Ties says how the scheduler chooses among tied nodes. It corresponds to a Scenario's seed and pack fields.
type Ties struct {
	Seed int64
	Pack bool
}

// SomeTies returns count different ways to break ties. Every third one packs, because random choices seldom put all of a workload's pods in one zone.
func SomeTies(count int) []Ties {
	all := make([]Ties, count)
	for i := range all {
		all[i] = Ties{int64(i + 1), i%3 == 2}
	}
	return all
}
