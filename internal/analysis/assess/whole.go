package assess

import (
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
)

// testWhole runs the trials of the whole cluster.
func (a *Assessment) testWhole(b *bench) {
	var trials, ofWorkloads []whatif.Trial
	pods := map[int]int{}
	for _, line := range a.Lines {
		s, w := a.subjects[line.Object], b.settled.FindRoot(line.Object)
		if w.IsCronJob() && firesAgain(b.settled, w) {
			ofWorkloads = append(ofWorkloads, trialOf(whatif.Fire, w))
		}
		// Sample nodes say nothing about room, which is all that the whole cluster adds for a workload that has been tested alone.
		if s.isTestedAlone() && b.settled.OnSampleNodes() {
			continue
		}
		if restarts(w) && (!s.isTestedAlone() || w.Kind() == "Deployment") {
			ofWorkloads = append(ofWorkloads, trialOf(whatif.Restart, w))
		}
		if !b.settled.OnSampleNodes() {
			ofWorkloads = append(ofWorkloads, a.scaleUps(w)...)
		}
		if w.Kind() != "DaemonSet" {
			maps.Copy(pods, hosts(b.settled, w))
		}
	}
	for _, target := range whatif.Targets(b.settled) {
		if podsOn(target, pods) > 0 {
			trials = append(trials, trialsOn(target)...)
		}
	}
	trials = append(trials, ofWorkloads...)
	if len(pods) > 0 && b.settled.Nodes().ContainsFunc(result.Node.IsWorker) {
		trials = append(trials, whatif.Trial{Verb: whatif.Upgrade, Target: whatif.Target{Kind: "all"}})
	}
	trials = slices.DeleteFunc(trials, func(trial whatif.Trial) bool { return !a.runs(trial) })
	a.planned = a.done + len(trials)
	for _, trial := range trials {
		b.try(trial, a.recordWhole)
	}
}

// isTestedAlone reports whether the workload's results come from the constructed placements, apart from those about room.
func (s *subject) isTestedAlone() bool { return !s.placed && s.alone != nil }

func (a *Assessment) recordWhole(o *outcome) {
	a.Trials[TestOf(o.trial)]++
	a.done++
	if o.trial.Verb == whatif.Fire {
		if w := o.run.FindRoot(o.trial.Target.Name); o.run.PodsOf(w).Len() > 0 {
			a.Shapes[w.Key()] = o.run.PodsOf(w).At(o.run.PodsOf(w).Len() - 1).Shape()
		}
	}
	for _, r := range o.rows() {
		switch s := a.subjects[r.Object]; {
		case s == nil:
		case r.Test == HPAMax && r.Cause == SharedVolume: // This depends on the placement.
			if s.alone == nil {
				s.add(r, Can)
			}
		case r.Test == HPAMax || !s.isTestedAlone() && (s.placed || s.own == nil):
			s.add(r, Will)
		case !s.isTestedAlone(): // It can't run without the other workloads, so this is one placement of many.
			s.add(r, Can)
		case r.Cause == EvictionBlocked && r.Test == Drain:
			s.add(r, Can)
		default:
			o.recordRoom(s, r)
		}
	}
}

// recordRoom keeps a result only if it comes from a lack of room. It leaves out how many replicas were lost at once, which is luck.
func (o *outcome) recordRoom(s *subject, r *Row) {
	w := o.run.FindRoot(r.Object)
	switch {
	case r.Code == DrainBlocked || r.Code == RolloutStuck:
		if r.Cause == NoHeadroom {
			s.add(r, Can)
		}
	case r.Code != "" && r.Code != IsUnknown && !r.isJob && w.Live() < r.running:
		left := o.run.PodsOf(w).Find(func(p result.Pod) bool {
			next := o.run.Successor(p)
			return p.ID() < o.settled.Pods().Len() && next.Exists() && next.Active() && next.Node() == result.None && whyWaiting(o.run, next) == NoHeadroom
		})
		if !left.Exists() || o.run.EvictionOf(left) == nil {
			return
		}
		r.about(left, o.story(Impact{Why: whyLost(o.run, left)}), o.run.LossRestsOn(left))
		r.Code, r.Cause, r.Recovers, r.Degraded = downCodes[r.Test], NoHeadroom, false, result.Never
		r.Ready, r.Missing = w.Live(), r.running-w.Live()
		if r.Ready > 0 {
			r.Code, r.Down = StaysDegraded, 0
		}
		s.add(r, Can)
	}
}

func firesAgain(run *result.Run, w result.Workload) bool {
	s := run.FindSchedule(w.Key())
	if !s.Exists() || run.Halted(s) {
		return false
	}
	_, fires := run.NextFiring(s, run.Start())
	return fires
}
