package whatif

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Difference is one way in which two runs differ.
type Difference struct {
	Topic, Subject, Change string
	Worse                  bool
}

// String is a sentence. One with no Subject is that already.
func (d Difference) String() string {
	if d.Subject == "" {
		return d.Change
	}
	return d.Topic + " of " + d.Subject + ": " + d.Change + "."
}

// Diff lists what changed: outcomes such as downtime and drains, pods that moved, evictions sooner or later, runs gained or lost.
func Diff(before, after *result.Run) []Difference {
	return slices.Concat(diffOutcomes(before, after), diffPods(before, after), diffOutlooks(before, after), diffFirings(before, after))
}

// identity names a pod in a way that survives an edit of its template, which changes its generated name.
func identity(run *result.Run, p result.Pod) string {
	owner := run.Workload(p.Owner())
	switch {
	case p.Item() != nil:
		return p.Name()
	case p.Replaces() != result.None:
		return identity(run, run.Pod(p.Replaces())) + "+"
	case owner.Kind() == "DaemonSet":
		return owner.Key() + "@" + p.OnlyNode()
	case owner.Kind() == "ReplicaSet":
		return run.Root(p).Key() + "@" + words.Duration(owner.Created()) + "#" + strconv.Itoa(p.Serial())
	}
	return owner.Key() + "#" + strconv.Itoa(p.Serial())
}

// steadyPods leaves out the pods of CronJobs, which are told as runs, and the later rounds of a loop.
func steadyPods(run *result.Run) (pods []result.Pod, byIdentity map[string]result.Pod) {
	byIdentity = map[string]result.Pod{}
	for p := range run.Pods().Values() {
		looping := p.Replaces() != result.None && run.Pod(p.Replaces()).Replaces() != result.None
		if !looping && (!run.Root(p).IsCronJob() || p.Bound() != p.Created()) {
			pods, byIdentity[identity(run, p)] = append(pods, p), p
		}
	}
	return pods, byIdentity
}

func diffPods(before, after *result.Run) (differences []Difference) {
	oldPods, old := steadyPods(before)
	newPods, current := steadyPods(after)
	place := func(run *result.Run, p result.Pod) string { return cmp.Or(run.NodeName(p.Node()), "Pending") }
	for _, p := range newPods {
		was := old[identity(after, p)]
		switch {
		case !was.Exists() && p.Replaces() == result.None:
			change := "new: " + place(after, p)
			if p.Node() != result.None && p.Bound() > p.Created() {
				change += ", after " + words.Duration(p.Bound()-p.Created()) + " Pending"
			}
			differences = append(differences, Difference{"Placement", p.ShortName(), change, p.Node() == result.None})
		case was.Exists() && place(before, was) != place(after, p):
			differences = append(differences, Difference{"Placement", p.ShortName(), place(before, was) + " → " + place(after, p), p.Node() == result.None})
		}
		var then *history.Eviction
		if was.Exists() {
			then = before.EvictionOf(was)
		}
		if change := evictionChange(then, after.EvictionOf(p)); change != "" {
			differences = append(differences, Difference{"Eviction", p.ShortName(), change, then == nil})
		}
	}
	for _, p := range oldPods {
		switch {
		case current[identity(before, p)].Exists() || p.Replaces() != result.None:
		case before.Root(p).IsCronJob():
			differences = append(differences, Difference{"Placement", p.ShortName(), "no longer waits", false})
		default:
			differences = append(differences, Difference{"Placement", p.ShortName(), "no longer exists", false})
		}
	}
	return differences
}

func evictionChange(then, now *history.Eviction) string {
	switch {
	case then == nil && now == nil:
		return ""
	case then == nil:
		return "now evicted at +" + words.Duration(now.At)
	case now == nil:
		return "no longer evicted"
	case now.At < then.At:
		return words.Duration(then.At-now.At) + " sooner, at +" + words.Duration(now.At)
	case now.At > then.At:
		return words.Duration(now.At-then.At) + " later, at +" + words.Duration(now.At)
	}
	return ""
}

// diffOutlooks groups pods whose countdown changes alike, as a profile changes them all.
func diffOutlooks(before, after *result.Run) (differences []Difference) {
	spell := func(total result.Time) string {
		if total == result.Never {
			return "never"
		}
		return words.Duration(total)
	}
	old := map[string]result.Time{}
	for _, o := range before.Settled().Outlooks(0) {
		old[identity(before.Settled(), o.Pod)] = o.Total
	}
	var changes []string
	pods := map[string][]string{}
	for _, o := range after.Settled().Outlooks(0) {
		if was, found := old[identity(after.Settled(), o.Pod)]; found && was != o.Total {
			change := "if the node goes silent: " + spell(was) + " → " + spell(o.Total)
			if pods[change] == nil {
				changes = append(changes, change)
			}
			pods[change] = append(pods[change], o.Pod.ShortName())
		}
	}
	for _, change := range changes {
		differences = append(differences, Difference{"Countdown", words.Some(pods[change], 1), change, false})
	}
	return differences
}

func diffFirings(before, after *result.Run) (differences []Difference) {
	const most = 400
	from := time.Unix(max(before.Start().Unix(), after.Start().Unix()), 0).UTC()
	var seen []string
	for _, s := range slices.Concat(after.Schedules().Clone(), before.Schedules().Clone()) {
		if slices.Contains(seen, s.ID()) {
			continue
		}
		seen = append(seen, s.ID())
		to := from.AddDate(1, 0, 0)
		var runs [2][]time.Time
		for i, run := range []*result.Run{before, after} {
			own := run.Schedules().IndexFunc(func(other result.Schedule) bool { return other.ID() == s.ID() })
			if own < 0 {
				continue
			}
			firings := run.Firings(run.Schedules().At(own), from, to, most)
			if len(firings) == most {
				to = firings[most-1].At
			}
			for _, f := range firings {
				if f.Fate != result.Skipped && f.Expected != result.Skipped {
					runs[i] = append(runs[i], f.At)
				}
			}
		}
		if change, worse := runsChange(runs, to, s.Zone()); change != "" {
			differences = append(differences, Difference{"Runs", s.Name(), change, worse})
		}
	}
	return differences
}

// runsChange takes a run that goes and one that comes for a move. Where the lists are cut, a move can look like one run more or less.
func runsChange(runs [2][]time.Time, to time.Time, zone *time.Location) (change string, worse bool) {
	var only [2][]time.Time
	for i := range only {
		only[i] = slices.DeleteFunc(slices.Clone(runs[i]), func(t time.Time) bool { return !t.Before(to) || slices.ContainsFunc(runs[1-i], t.Equal) })
	}
	spell := func(t time.Time) string { return t.In(zone).Format("Mon 2 Jan 15:04 MST") }
	lost, gained, until := len(only[0]), len(only[1]), " before "+to.In(zone).Format("2 Jan 2006 15:04")
	switch {
	case lost+gained == 0:
		return "", false
	case gained == 0:
		return words.Count(lost, "run") + " lost" + until + words.Pick(lost, ": ", ", first ") + spell(only[0][0]), true
	case lost == 0:
		return words.Count(gained, "run") + " gained" + until + words.Pick(gained, ": ", ", first ") + spell(only[1][0]), false
	}
	moved := min(lost, gained)
	change = words.Count(moved, "run") + words.Pick(moved, " moves: ", " move, first ") + spell(only[0][0]) + " → " + spell(only[1][0])
	if lost != gained {
		change += "; " + words.Number(countBefore(runs[1], to)) + " in place of " + words.Number(countBefore(runs[0], to)) + until
	}
	return change, lost > gained+1
}

func countBefore(times []time.Time, end time.Time) int {
	return sort.Search(len(times), func(i int) bool { return !times[i].Before(end) })
}
