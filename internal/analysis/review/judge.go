package review

import (
	"cmp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// judge reads the findings out of one trial's run.
type judge struct {
	*Review
	run   *result.Run
	trial whatif.Trial
}

func (j judge) judge() {
	switch j.trial.Verb {
	case whatif.Wait:
		j.judgeStart()
		j.judgeSchedules()
	case whatif.Fire:
		j.judgeWaiting(whatif.FindRoot(j.run, j.trial.Target.Name), " when it fires")
	case whatif.Peak:
		j.judgePileUps()
	case whatif.Fail:
		if j.trial.Target.Kind == "zone" {
			j.judgeImpacts(DownOnZoneLoss, ifZoneFails)
		} else {
			j.judgeImpacts(DownOnNodeLoss, ifNodeFails)
		}
	case whatif.Drain:
		j.judgeImpacts(DownOnDrain, " if a node is drained")
		j.judgeDrains()
	case whatif.Upgrade:
		j.judgeUpgrade()
		j.judgeDrains()
	case whatif.Restart:
		j.judgeRestart(whatif.FindRoot(j.run, j.trial.Target.Name))
	}
}

// find records one. The pod may be nil.
func (j judge) find(w result.Workload, p result.Pod, f Finding) {
	if w.Item() != nil && w.Item().Kind == "Pod" && w.Item().Object.Head().Metadata.Origin == kube.FromTable && f.Code != Unknown {
		return // all but its name is a guess
	}
	f.Object, f.Name, f.Path, f.Trial = w.Key(), w.Name(), "metadata.name", j.trial
	if w.Namespace() != "default" && w.Namespace() != "" {
		f.Name = w.Namespace() + "/" + w.Name()
	}
	if p.Exists() {
		f.Pod = p.Name()
	}
	f.Cause, f.Detail = strings.TrimSpace(f.Cause), words.Sentence(f.Detail)
	switch j.trial.Verb {
	case whatif.Fail, whatif.Drain:
		f.Targets = []string{j.trial.Target.String()}
	case whatif.Upgrade, whatif.Restart:
		f.Targets = []string{string(j.trial.Verb)}
	case whatif.Wait, whatif.Fire, whatif.Peak:
	}
	j.add(&f)
}

func (j judge) when(what string) string { return "When " + j.trial.String() + ", " + what }

// story is a clause on what becomes of the pod that is hit worst.
func (j judge) story(impact whatif.Impact) string {
	p := impact.Pod(j.run)
	if !p.Exists() || j.run.EvictionOf(p) == nil {
		return cmp.Or(impact.Why, "it loses a pod")
	}
	if j.run.EvictionOf(p).Cause != history.ByDrain {
		return "a pod of it is " + impact.Why
	}
	succession, _ := say.Succession(j.run, p)
	return "a pod of it is evicted; " + succession
}

// findDown is for a workload that is left with no ready pod, if only for an instant.
func (j judge) findDown(w result.Workload, p result.Pod, f Finding) {
	if w.Job() == nil && j.round.quiet.Workload(w.ID()).Live() == 0 { // it goes down anyway, as by a pasted command
		return
	}
	f.Severity, f.Harm = Medium, "is down for "+words.Duration(f.Down)
	if f.Down == result.Never {
		f.Severity, f.Harm = High, "is down for ever"
	}
	if f.Down == 0 {
		f.Harm = "is interrupted"
	}
	j.find(w, p, f)
}

func (j judge) judgeImpacts(code, cause string) {
	for id, impact := range j.round.control.Impacts(j.run) {
		w, p := j.run.Workload(id), impact.Pod(j.run)
		f := Finding{Code: code, Cause: cause, Down: impact.Down, Detail: j.when(j.story(impact)), RestsOn: problem.Names(impact.RestsOn...)}
		switch harm := impact.Harm(); {
		case impact.Idle || w.Kind() == "DaemonSet" || w.Opaque():
		case harm == whatif.Unknown:
			j.find(w, p, asUnknown(f))
		case w.Job() != nil && impact.Down != result.Never: // it only ends later
		case harm == whatif.Down || harm == whatif.Interrupted:
			j.findDown(w, p, f)
		case impact.Recovery == result.Never:
			f.Code, f.Severity, f.Harm = Degraded, Low, "stays short of replicas, with "+words.Number(w.Live())+" of "+words.Number(impact.Replicas)+","
			j.find(w, p, f)
		}
	}
}

// judgeDrains blames each workload that holds a drain, and not only the first.
func (j judge) judgeDrains() {
	for _, d := range j.run.Drains()[len(j.run.Settled().Drains()):] {
		turn := d.Turn()
		obstacle := turn.Obstacle
		if obstacle == nil {
			continue
		}
		node := j.run.Node(turn.Node)
		blame := func(p result.Pod, why string) {
			next := j.run.Successor(p)
			j.find(j.run.Root(p), p, Finding{Code: DrainBlocked, Severity: High, Harm: "blocks a drain",
				RestsOn: problem.Names(j.run.RestsOn(j.run.Root(p), next)...),
				Detail:  "The drain of " + node.Name() + " never finishes. " + why})
		}
		for i := range turn.Holds {
			hold := &turn.Holds[i]
			blame(j.run.Pod(hold.Pod), say.Hold(hold)+say.WhyNoSpare(j.run, turn, hold))
		}
		if obstacle.Hold == nil && (obstacle.Finalizers != nil || !obstacle.Silent) { // a node that is down already is no workload's fault
			blame(j.run.Pod(obstacle.Pod), say.Obstacle(obstacle))
		}
	}
}

func (j judge) judgeUpgrade() {
	for _, u := range j.run.Upgrades()[len(j.run.Settled().Upgrades()):] {
		finished := j.run.OutcomeOf(u).State == result.UpgradeFinished
		for _, d := range j.run.Downtimes(u) {
			next := j.run.Successor(d.Pod)
			// An upgrade that stops leaves a node cordoned, and the drain of each node tells what that costs.
			if d.Lowest > 0 || d.Down == result.Never && !finished || d.Workload.Kind() == "DaemonSet" || next.Exists() && j.run.Caveats(next) != nil {
				continue
			}
			_, why := say.Downtime(j.run, d)
			moves := "a pod of it is evicted; "
			if d.Evictions > 1 {
				moves = words.Count(d.Evictions, "pod") + " of it are evicted in all. The one that is missed longest: "
			}
			j.findDown(d.Workload, d.Pod, Finding{Code: DownOnDrain, Cause: "in a rolling upgrade", Down: d.Down,
				Detail: j.when(moves + why), RestsOn: problem.Names(j.run.RestsOn(d.Workload, next)...)})
		}
	}
}

func (j judge) judgeRestart(w result.Workload) {
	var newest result.Pod
	for p := range j.run.Pods().From(j.run.Settled().Pods().Len()).Values() {
		if j.run.Root(p) == w {
			newest = p
		}
	}
	if j.judgeRollout(w, newest, inRestart) || !newest.Exists() || w.Kind() == "DaemonSet" {
		return
	}
	if down, ever := result.TimeBelow(j.run.Levels()[w.ID()], 1); ever {
		detail := "Its last old pod stops before a new one is ready"
		if startup := j.run.StartupOf(newest); down == result.Never {
			detail += ". " + newest.ShortName() + " is not ready: " + say.WhyWaiting(j.run, newest)
		} else if startup.Ready > 0 {
			detail += ", which takes " + words.Duration(startup.Ready) + ", " + say.StartupSource(startup)
		}
		j.findDown(w, newest, Finding{Code: DownOnRestart, Cause: inRestart, Down: down, Detail: detail, RestsOn: problem.Names(j.run.RestsOn(w, newest)...)})
	}
}

// judgeRollout reports whether the workload's rollout is stuck.
func (j judge) judgeRollout(w result.Workload, newest result.Pod, cause string) bool {
	at := j.run.Diagnostics().IndexFunc(func(d history.Diagnostic) bool { return d.Code == problem.RolloutStuck && d.Object == w.Key() })
	if at < 0 {
		return false
	}
	f := Finding{Code: RolloutStuck, Severity: High, Harm: "cannot finish a rollout", Cause: cause,
		Detail: say.Diagnostic(j.run.Diagnostics().At(at)).Message, RestsOn: problem.Names(j.run.RestsOn(w, newest)...)}
	if j.run.MayGetUnseenNode(newest) {
		f = asUnknown(f)
	}
	j.find(w, newest, f)
	return true
}
