package result

import "strings"

// Level is a period in which a workload has a constant number of Ready pods on live nodes.
// A Level of zero length is an interruption, in which the number fell and recovered in the same instant.
type Level struct {
	From, To Time
	Live     int
}

// Levels returns each workload's levels, indexed by workload ID. They cover all time from the simulation's start, so the last one ends at Never.
// The first level is the number before any loss, even if that loss happens at time 0.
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

// TimeBelow returns the total time with fewer than count Ready pods, or Never if the workload never recovers.
// It also reports whether the number ever falls below count.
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

// Outages counts the separate periods with no Ready pod. An interruption of zero length is not one.
func Outages(levels []Level) (count int) {
	down := false
	for _, level := range levels {
		if level.From == level.To {
			continue
		}
		if level.Live == 0 && !down {
			count++
		}
		down = level.Live == 0
	}
	return count
}

// LoadedWorkload returns the workload of the Scenario's first load event. The result may not exist.
func (r *Run) LoadedWorkload() (found Workload) {
	for _, e := range r.Spec().Events {
		if e.Load == "" {
			continue
		}
		for _, w := range r.Roots() {
			if w.IsService() && strings.HasSuffix(strings.ToLower("/"+w.Key()), "/"+strings.ToLower(e.Load)) {
				return w
			}
		}
	}
	return found
}
