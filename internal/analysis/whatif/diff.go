package whatif

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Difference is one way in which two simulations differ. Names in its texts are marked as code.
type Difference struct {
	// Topic and Subject say what differs, such as "availability" and "`web`". Before and After are short labels.
	Topic, Subject, Before, After string
	// Change, if set, says the same in a whole sentence.
	Change string
	Worse  bool
	// pod is set if the Subject is a generated pod name, which a sentence leaves out.
	pod words.Pod
}

func changed(topic, subject, before, after string, worse bool) Difference {
	return Difference{Topic: topic, Subject: subject, Before: before, After: after, Worse: worse}
}

func podChanged(topic string, p result.Pod, before, after string, worse bool) Difference {
	d := changed(topic, words.Code(p.ShortName()), before, after, worse)
	if p.Mention().Workload != "" {
		d.pod = p.Mention()
	}
	return d
}

// String describes the difference in a sentence.
func (d Difference) String() string { return d.sentence([]words.Pod{d.pod}) }

// sentence describes a difference that several pods may share. The pods are ignored unless their names are generated.
func (d Difference) sentence(pods []words.Pod) string {
	if d.Change != "" {
		return d.Change
	}
	subject := d.Subject
	if d.pod.Workload != "" {
		subject = words.Pods(pods, 1)
	}
	template := "The " + d.Topic + " of %s changes from “%s” to “%s”."
	switch d.Topic {
	case "eviction":
		if d.Worse {
			return fmt.Sprintf("%s %s now %s.", words.Capital(subject), words.Pick(len(pods), "is", "are"), d.After)
		}
	case "warning", "error":
		if d.Worse {
			return fmt.Sprintf("%s has a new %s (%s).", words.Capital(subject), d.Topic, d.After)
		}
		return fmt.Sprintf("%s no longer has the %s %s.", words.Capital(subject), d.Topic, d.Before)
	case "scheduled runs":
		template = "The scheduled runs of %s change from “%s” to “%s”."
	case "if the node fails":
		template = "The result of a node failure for %s changes from “%s” to “%s”."
	case "report field":
		template = "The report field %s changes from “%s” to “%s”."
	}
	return fmt.Sprintf(template, subject, d.Before, d.After)
}

// SideEffects has a sentence for each difference that makes things worse. A workload's pods that change in the same way share a sentence.
func SideEffects(differences []Difference) []string {
	var kinds []Difference
	pods := map[Difference][]words.Pod{}
	for _, d := range differences {
		if !d.Worse {
			continue
		}
		pod := d.pod
		if pod.Workload != "" {
			d.Subject, d.pod.Name = "", ""
		}
		if pods[d] == nil {
			kinds = append(kinds, d)
		}
		if pods[d] == nil || pod.Workload != "" {
			pods[d] = append(pods[d], pod)
		}
	}
	sentences := make([]string, len(kinds))
	for i, d := range kinds {
		sentences[i] = d.sentence(pods[d])
	}
	return sentences
}

// Diff lists what changed between two simulations. It compares drains, nodes, warnings, placements, evictions and scheduled runs.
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

// steadyPods leaves out the pods of CronJobs, which are compared as runs, unless they had to wait. It also leaves out replacements of replacements.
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
	const absent = "doesn't exist"
	place := func(run *result.Run, p result.Pod) string {
		if p.Node() == result.None {
			return "Pending"
		}
		return "on " + words.Code(run.NodeName(p.Node()))
	}
	placed := func(p result.Pod, from, to string, worse bool) {
		differences = append(differences, podChanged("placement", p, from, to, worse))
	}
	for _, p := range newPods {
		was := old[identity(after, p)]
		switch {
		case !was.Exists() && p.Replaces() == result.None:
			from, to := absent, place(after, p)
			if after.Root(p).IsCronJob() { // The pod may have existed, since steadyPods lists it only if it waits.
				from = "not Pending"
			}
			if p.Node() != result.None && p.Bound() > p.Created() {
				to = fmt.Sprintf("Pending for %s, then %s", words.Duration(p.Bound()-p.Created()), to)
			}
			placed(p, from, to, p.Node() == result.None)
		case was.Exists() && before.NodeName(was.Node()) != after.NodeName(p.Node()):
			placed(p, place(before, was), place(after, p), p.Node() == result.None)
		}
		var then *history.Eviction
		if was.Exists() {
			then = before.EvictionOf(was)
		}
		if from, to := evictionChange(then, after.EvictionOf(p)); from != "" {
			differences = append(differences, podChanged("eviction", p, from, to, then == nil))
		}
	}
	for _, p := range oldPods {
		switch {
		case current[identity(before, p)].Exists() || p.Replaces() != result.None:
		case before.Root(p).IsCronJob():
			placed(p, "Pending", "not Pending", false)
		default:
			placed(p, place(before, p), absent, false)
		}
	}
	return differences
}

// evictionChange labels a pod's eviction before and after an edit. Both labels are "" if nothing changed.
func evictionChange(then, now *history.Eviction) (before, after string) {
	label := func(e *history.Eviction) string {
		if e == nil {
			return "not evicted"
		}
		return "evicted at +" + words.Duration(e.At)
	}
	switch {
	case then == nil && now == nil:
	case then == nil || now == nil:
		return label(then), label(now)
	case now.At < then.At:
		return label(then), fmt.Sprintf("%s (%s earlier)", label(now), words.Duration(then.At-now.At))
	case now.At > then.At:
		return label(then), fmt.Sprintf("%s (%s later)", label(now), words.Duration(now.At-then.At))
	}
	return "", ""
}

// diffOutlooks groups the pods whose countdowns change in the same way, because a latency profile changes all of them.
func diffOutlooks(before, after *result.Run) (differences []Difference) {
	spell := func(total result.Time) string {
		if total == result.Never {
			return "never evicted"
		}
		return "evicted after " + words.Duration(total)
	}
	old := map[string]result.Time{}
	for _, o := range before.Settled().Outlooks(0) {
		old[identity(before.Settled(), o.Pod)] = o.Total
	}
	var changes [][2]string
	pods := map[[2]string][]words.Pod{}
	for _, o := range after.Settled().Outlooks(0) {
		if was, found := old[identity(after.Settled(), o.Pod)]; found && was != o.Total {
			change := [2]string{spell(was), spell(o.Total)}
			if pods[change] == nil {
				changes = append(changes, change)
			}
			pods[change] = append(pods[change], o.Pod.Mention())
		}
	}
	for _, change := range changes {
		differences = append(differences, changed("if the node fails", words.Pods(pods[change], 1), change[0], change[1], false))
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
		if was, is, worse := runsChange(runs, to, s.Zone()); was != "" {
			differences = append(differences, changed("scheduled runs", words.Code(s.Name()), was, is, worse))
		}
	}
	return differences
}

// runsChange labels a schedule's runs before and after an edit. Both labels are "" if nothing changed.
// A lost run and an added run count as one run that moved. A run that moves past the end of the period can change the count by one.
func runsChange(runs [2][]time.Time, to time.Time, zone *time.Location) (before, after string, worse bool) {
	var only [2][]time.Time
	for i := range only {
		only[i] = slices.DeleteFunc(slices.Clone(runs[i]), func(t time.Time) bool { return !t.Before(to) || slices.ContainsFunc(runs[1-i], t.Equal) })
	}
	spell := func(t time.Time) string { return t.In(zone).Format("Mon 2 Jan 15:04 MST") }
	total := func(i int) string {
		return fmt.Sprintf("%s before %s", words.Count(countBefore(runs[i], to), "run"), to.In(zone).Format("2 Jan 2006 15:04"))
	}
	totalWith := func(differing []time.Time, how string) string {
		return fmt.Sprintf(words.Pick(len(differing), "%s (%s %s, on %s)", "%s (%s %s, the first on %s)"),
			words.Count(countBefore(runs[1], to), "run"), words.Number(len(differing)), how, spell(differing[0]))
	}
	lost, gained := len(only[0]), len(only[1])
	switch {
	case lost+gained == 0:
		return "", "", false
	case gained == 0:
		return total(0), totalWith(only[0], "lost"), true
	case lost == 0:
		return total(0), totalWith(only[1], "added"), false
	}
	moved := min(lost, gained)
	if lost == gained {
		return spell(only[0][0]), fmt.Sprintf("%s (%s moved)", spell(only[1][0]), words.Count(moved, "run")), false
	}
	return total(0), fmt.Sprintf(words.Pick(moved, "%s (%s moved, from %s to %s)", "%s (%s moved, the first from %s to %s)"),
		words.Count(countBefore(runs[1], to), "run"), words.Number(moved), spell(only[0][0]), spell(only[1][0])), lost > gained+1
}

func countBefore(times []time.Time, end time.Time) int {
	return sort.Search(len(times), func(i int) bool { return !times[i].Before(end) })
}
