package result

// Level is a stretch of time in which a workload has one count of pods that are ready on a live node.
// One with no length is an interruption: the count fell, and was made up in the same instant.
type Level struct {
	From, To Time
	Live     int
}

// Levels gives each workload's levels, by its ID. They cover all time from the start: the last ends Never.
// The first is what it had before any loss, even one at the very start.
func (r *Run) Levels() [][]Level {
	all, fell := make([][]Level, len(r.cluster.Workloads)), make([]bool, len(r.cluster.Workloads))
	for id := range all {
		all[id] = []Level{{To: Never}}
	}
	for _, change := range r.cluster.History.Replicas {
		own := all[change.Workload]
		turns := fell[change.Workload] && !change.Fell || change.Fell && len(own) == 1
		fell[change.Workload] = change.Fell
		if last := &own[len(own)-1]; last.From == change.At && !turns {
			last.Live = change.Live
		} else {
			last.To = change.At
			all[change.Workload] = append(own, Level{change.At, Never, change.Live})
		}
	}
	return all
}

// TimeBelow adds up the time with fewer ready pods than that. It is Never if that has no end, and reports whether it ever happens.
func TimeBelow(levels []Level, count int) (length Time, ever bool) {
	for _, level := range levels {
		switch {
		case level.Live >= count:
		case level.To == Never:
			return Never, true
		default:
			length, ever = length+level.To-level.From, true
		}
	}
	return length, ever
}
