package assess

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// rows returns a row for each workload that the trial affects.
func (o *outcome) rows() []*Row {
	switch o.trial.Verb {
	case whatif.Fail, whatif.Drain:
		return append(o.lossRows(), o.blockedRows()...)
	case whatif.Upgrade:
		return append(o.upgradeRows(), o.blockedRows()...)
	case whatif.Restart:
		return []*Row{o.restartRow(o.run.FindRoot(o.trial.Target.Name))}
	case whatif.Scale:
		return []*Row{o.scaleRow(o.run.FindRoot(o.trial.Target.Name))}
	case whatif.Fire:
		return []*Row{o.fireRow(o.run.FindRoot(o.trial.Target.Name))}
	case whatif.Wait, whatif.Peak:
	}
	return nil
}

// row returns the row of a workload that the trial doesn't affect.
func (o *outcome) row(w result.Workload) *Row {
	r := &Row{Object: w.Key(), Name: NameOf(w), Test: TestOf(o.trial), Certainty: Will, Recovers: true, Trial: o.trial, isJob: !w.IsService()}
	if w.ID() < o.quiet.run.Workloads().Len() {
		w = o.quiet.run.Workload(w.ID())
	}
	r.running = w.Live()
	if r.isJob {
		r.running = o.settled.FindRoot(w.Key()).Live()
	} else if w.Kind() != "DaemonSet" {
		r.Replicas = w.Replicas()
	}
	r.Replicas, r.Ready = max(r.Replicas, r.running), r.running
	return r
}

// about sets the pod that shows the result. The pod may not exist.
func (r *Row) about(p result.Pod, why string, restsOn []problem.Code) *Row {
	r.Why, r.RestsOn = words.Sentence(why), restsOn
	if p.Exists() {
		r.Pod = p.Name()
	}
	return r
}

// is sets the code and the cause of something that doesn't end by itself.
func (r *Row) is(code Code, cause Cause, template string, values ...any) *Row {
	r.Code, r.Cause, r.Recovers = code, cause, false
	r.Title = fmt.Sprintf(template, append([]any{words.Code(r.Name)}, values...)...)
	return r
}

// isUnknown keeps the explanation.
func (r *Row) isUnknown(template string, values ...any) *Row {
	r.Missing, r.Down, r.Invented = 0, 0, false
	return r.is(IsUnknown, NotModeled, template, values...)
}

// waitsFor returns the cause that keeps a pod from becoming Ready, and notes whether the sample nodes are to blame.
func (r *Row) waitsFor(run *result.Run, p result.Pod) Cause {
	cause := whyWaiting(run, p)
	r.Invented = run.OnSampleNodes() && cause.isAboutNodes() && p.Item() == nil
	return cause
}

func (o *outcome) lossRows() (rows []*Row) {
	impacts := o.control.Impacts(o.run)
	for _, id := range slices.Sorted(maps.Keys(impacts)) {
		w, impact := o.run.Workload(id), impacts[id]
		if impact.Idle || w.Kind() == "DaemonSet" || w.Opaque() || w.Job() == nil && o.quiet.run.Workload(id).Live() == 0 {
			continue
		}
		p := impact.Pod(o.run)
		r := o.row(w).about(p, o.story(impact), impact.RestsOn)
		r.Ready, r.Down, r.Degraded = impact.Lowest, impact.Down, impact.Recovery
		r.taken = podsOn(o.trial.Target, hosts(o.settled, o.settled.Workload(id)))
		switch {
		case impact.Harm() == Unknown:
			r.isUnknown("%s may not survive a %s.", r.Test)
		case isGuesswork(w):
			continue
		case !r.isJob || impact.Down == result.Never: // Otherwise the Job only finishes later.
			o.classify(r, w, p, impact.Final)
		}
		rows = append(rows, r)
	}
	return rows
}

// classify sets the code and the cause of a row whose numbers are known. The pod is the worst affected one, and may not exist.
func (o *outcome) classify(r *Row, w result.Workload, p result.Pod, final int) {
	hasQuorum := w.Kind() == "StatefulSet" && r.Replicas >= 3 && 2*r.running > r.Replicas && r.Test != Restart
	switch {
	case r.Ready == 0:
		r.Code, r.Recovers = downCodes[r.Test], r.Down != result.Never && (!hasQuorum || 2*final > r.Replicas)
	case hasQuorum && 2*r.Ready <= r.Replicas:
		r.Code, r.Recovers, r.RestsOn = MajorityLost, 2*final > r.Replicas, append([]problem.Code{problem.QuorumAssumed}, r.RestsOn...)
	case r.Degraded == result.Never:
		r.Code, r.Recovers = StaysDegraded, false
	default:
		return
	}
	r.Cause = SingleReplica
	if p.Exists() {
		r.Grace = max(r.Grace, o.run.AssumedShutdown(p, o.run.Successor(p)))
	}
	if !r.Recovers {
		r.Cause = whyNotReplaced(o.run, p)
		r.Invented = o.run.OnSampleNodes() && r.Cause.isAboutNodes()
	}
	switch {
	case r.Code == StaysDegraded:
		r.Missing = r.running - final
	case r.isJob:
		r.Cause = NotReplaced
	case r.running > 1 && r.Test == Restart:
		r.Cause = UpdateStrategy
	case r.running > 1 && r.taken > 1:
		r.Cause, r.Invented = Colocated, false
	case r.running > 1 && r.Test == Upgrade && r.Recovers:
		r.Cause = NoPDB
	case r.running == 1 && r.Test == ZoneLoss && (r.Cause == StuckOnNode || r.Cause == NoOtherNode || r.Cause == ControlPlane):
		r.Cause = SingleReplica
	}
}

// isGuesswork reports whether kubectl's output shows so little of a workload that a finding about how it recovers would be a guess.
func isGuesswork(w result.Workload) bool {
	return w.HidesRules() || w.Item() != nil && w.Item().Kind == "Pod" && w.Item().Object.Head().Metadata.Origin == kube.FromTable
}

func (o *outcome) upgradeRows() (rows []*Row) {
	for _, u := range o.run.Upgrades()[len(o.settled.Upgrades()):] {
		if protection := o.run.OutcomeOf(u).Protection; protection != nil && protection.Kind == reason.PodAnnotated {
			p := o.run.Pod(protection.Pod)
			r := o.row(o.run.Root(p)).about(p, say.Protection(protection), nil)
			r.meant, rows = true, append(rows, r.is(DrainBlocked, EvictionBlocked, "%s keeps Karpenter from upgrading its node."))
		}
		finished, levels := u.To() != result.Never && !u.Failed(), o.run.Levels()
		for _, d := range o.run.Downtimes(u) {
			w, next := d.Workload, o.run.Successor(d.Pod)
			// An upgrade that stops leaves a node cordoned. The drain trials already report the impact of that.
			if d.Down == result.Never && !finished || w.Kind() == "DaemonSet" || isGuesswork(w) || next.Exists() && o.run.Caveats(next) != nil {
				continue
			}
			r := o.row(w).about(d.Pod, o.upgradeStory(d), o.run.LossRestsOn(d.Pod))
			r.Ready, r.Down = min(d.Lowest, r.running), d.Down
			if degraded, _ := result.TimeBelow(levels[w.ID()], r.running); finished || degraded != result.Never {
				r.Degraded = degraded
			}
			if r.running > 0 {
				o.classify(r, w, d.Pod, w.Live())
				rows = append(rows, r)
			}
		}
	}
	return rows
}

func (o *outcome) restartRow(w result.Workload) *Row {
	r, pods := o.row(w), o.run.PodsOf(w)
	newest := pods.At(pods.Len() - 1)
	if o.findStuckRollout(r, w, newest, "finish a rollout if it is restarted") || newest.ID() < o.settled.Pods().Len() || w.Kind() == "DaemonSet" || isGuesswork(w) {
		return r
	}
	levels := o.run.Levels()[w.ID()]
	for _, level := range levels {
		r.Ready = min(r.Ready, level.Live)
	}
	r.Down, _ = result.TimeBelow(levels, 1)
	r.Degraded, _ = result.TimeBelow(levels, r.running)
	if r.Ready == 0 && r.running > 0 {
		old := pods.Find(func(p result.Pod) bool {
			return p.Deleted() < p.Gone() && p.Deleted() <= newest.Created() && p.Gone() <= newest.Mounted()
		})
		r.Grace = o.run.AssumedShutdown(old, newest)
		r.about(newest, o.restartStory(w, newest, r.Down), o.run.RestsOnChange(w, old, newest))
		o.classify(r, w, result.Pod{}, w.Live())
	}
	return r
}

// scaleRow is for a workload that has been scaled to its HPA's maximum.
func (o *outcome) scaleRow(w result.Workload) *Row {
	r := o.row(w)
	r.Replicas, r.Ready = o.trial.Replicas, w.Live()
	waiting, refusal := o.run.PodsOf(w).Find(func(p result.Pod) bool { return p.Active() && !p.Ready() }), o.run.RefusalOf(w)
	switch {
	case r.Ready >= r.Replicas:
		return r
	case o.run.Limited():
		return r.about(waiting, "The simulation reaches its limit first.", []problem.Code{problem.Limit}).isUnknown("%s may not reach its HPA's maximum.")
	case waiting.Exists():
		r.about(waiting, say.WhyNotReady(o.run, waiting), o.run.RestsOn(w, waiting))
	case refusal != nil:
		r.about(waiting, say.Refusal(refusal.Refusal), nil)
	default: // The HPA has already scaled it down again.
		r.Ready = r.Replicas
		return r
	}
	r.RestsOn = slices.DeleteFunc(r.RestsOn, func(code problem.Code) bool { return code == problem.AutoscalerHeld })
	if o.run.MayGetUnseenNode(waiting) {
		return r.isUnknown("%s may not reach its HPA's maximum.")
	}
	r.Missing = r.Replicas - r.Ready
	cause := HPAMaximum
	if waiting.Exists() && whyWaiting(o.run, waiting) == SharedVolume {
		cause = SharedVolume
	}
	return r.is(MaxDoesNotFit, cause, "%s can run only %s of the %s that its HPA allows.", words.Number(r.Ready), words.Count(r.Replicas, "replica"))
}
