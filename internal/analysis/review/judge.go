package review

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// judge derives findings from the simulation of one trial.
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
		j.judgeWaiting(whatif.FindRoot(j.run, j.trial.Target.Name))
	case whatif.Peak:
		j.judgePileUps()
	case whatif.Fail:
		if j.trial.Target.Kind == "zone" {
			j.judgeImpacts(DownOnZoneLoss, zoneFailure)
		} else {
			j.judgeImpacts(DownOnNodeLoss, nodeFailure)
		}
	case whatif.Drain:
		j.judgeImpacts(DownOnDrain, nodeDrain)
		j.judgeDrains()
	case whatif.Upgrade:
		j.judgeUpgrade()
		j.judgeDrains()
	case whatif.Restart:
		j.judgeRestart(whatif.FindRoot(j.run, j.trial.Target.Name))
	}
}

// find records a finding about a workload. The pod may not exist.
func (j judge) find(w result.Workload, p result.Pod, f Finding) {
	if w.Item() != nil && w.Item().Kind == "Pod" && w.Item().Object.Head().Metadata.Origin == kube.FromTable && f.Code != Unknown {
		return // A table gives little more than the pod's name, so the finding would be a guess.
	}
	f.Object, f.Name, f.Path, f.Trial = w.Key(), nameOf(w), "metadata.name", j.trial
	if p.Exists() {
		f.Pod = p.Name()
	}
	f.Detail = words.Sentence(f.Detail)
	switch j.trial.Verb {
	case whatif.Fail, whatif.Drain:
		f.Targets = []string{j.trial.Target.String()}
	case whatif.Upgrade, whatif.Restart:
		f.Targets = []string{string(j.trial.Verb)}
	case whatif.Wait, whatif.Fire, whatif.Peak:
	}
	j.add(&f)
}

// nameOf is the workload's name, with its namespace unless that is the default one.
func nameOf(w result.Workload) string {
	if w.Namespace() == "default" || w.Namespace() == "" {
		return w.Name()
	}
	return w.Namespace() + "/" + w.Name()
}

// findDown records that a workload has no Ready pod, even if only for an instant.
func (j judge) findDown(w result.Workload, p result.Pod, titles outageTitles, f Finding) {
	if w.Job() == nil && j.round.quiet.Workload(w.ID()).Live() == 0 { // It goes down without the trial too, perhaps because of a pasted command.
		if j.done == 0 {
			j.downAnyway[w.Key()] = nameOf(w)
		}
		return
	}
	f.Severity, f.Title = Medium, titles.forOutage(words.Code(nameOf(w)), f.Down)
	if f.Down == result.Never {
		f.Severity = High
	}
	j.find(w, p, f)
}

func (j judge) judgeImpacts(code string, titles outageTitles) {
	for id, impact := range j.round.control.Impacts(j.run) {
		w, p := j.run.Workload(id), impact.Pod(j.run)
		f := Finding{Code: code, Down: impact.Down, Detail: j.story(impact), RestsOn: problem.Names(impact.RestsOn...)}
		switch harm := impact.Harm(); {
		case impact.Idle || w.Kind() == "DaemonSet" || w.Opaque():
		case harm == whatif.Unknown:
			j.find(w, p, asUnknown(f, title(titles.unknown, w)))
		case w.Job() != nil && impact.Down != result.Never: // The Job only finishes later.
		case harm == whatif.Down || harm == whatif.Interrupted:
			j.findDown(w, p, titles, f)
		case impact.Recovery == result.Never:
			f.Code, f.Severity, f.Title = Degraded, Low, title(titles.degraded, w, words.Number(w.Live()), words.Count(impact.Replicas, "replica"))
			j.find(w, p, f)
		}
	}
}

// judgeDrains records every workload that blocks a drain, not only the first.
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
			j.find(j.run.Root(p), p, Finding{Code: DrainBlocked, Severity: High, Title: title(blocksDrain, j.run.Root(p)),
				RestsOn: problem.Names(j.run.RestsOn(j.run.Root(p), next)...),
				Detail:  fmt.Sprintf("Draining %s never finishes. %s", words.Code(node.Name()), why)})
		}
		for i := range turn.Holds {
			hold := &turn.Holds[i]
			blame(j.run.Pod(hold.Pod), words.Sentences(say.Hold(hold), say.WhyNoSpare(j.run, turn, hold)))
		}
		if obstacle.Hold == nil && (obstacle.Finalizers != nil || !obstacle.Silent) { // No workload is at fault if the node was already down.
			blame(j.run.Pod(obstacle.Pod), say.Obstacle(obstacle))
		}
	}
}

func (j judge) judgeUpgrade() {
	for _, u := range j.run.Upgrades()[len(j.run.Settled().Upgrades()):] {
		finished := j.run.OutcomeOf(u).State == result.UpgradeFinished
		for _, d := range j.run.Downtimes(u) {
			next := j.run.Successor(d.Pod)
			// An upgrade that stops leaves a node cordoned. The drain trials already report the impact of that.
			if d.Lowest > 0 || d.Down == result.Never && !finished || d.Workload.Kind() == "DaemonSet" || next.Exists() && j.run.Caveats(next) != nil {
				continue
			}
			j.findDown(d.Workload, d.Pod, rollingUpgrade, Finding{Code: DownOnDrain, Down: d.Down,
				Detail: j.upgradeStory(d), RestsOn: problem.Names(j.run.RestsOn(d.Workload, next)...)})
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
	if j.judgeRollout(w, newest, stuckOnRestart) || !newest.Exists() || w.Kind() == "DaemonSet" {
		return
	}
	if down, ever := result.TimeBelow(j.run.Levels()[w.ID()], 1); ever {
		j.findDown(w, newest, restart, Finding{Code: DownOnRestart, Down: down, Detail: j.restartStory(w, newest, down),
			RestsOn: problem.Names(j.run.RestsOn(w, newest)...)})
	}
}

// judgeRollout records a stuck rollout under the given title template, and reports whether there is one.
func (j judge) judgeRollout(w result.Workload, newest result.Pod, template string) bool {
	at := j.run.Diagnostics().IndexFunc(func(d history.Diagnostic) bool { return d.Code == problem.RolloutStuck && d.Object == w.Key() })
	if at < 0 {
		return false
	}
	f := Finding{Code: RolloutStuck, Severity: High, Title: title(template, w),
		Detail: say.Diagnostic(j.run.Diagnostics().At(at)).Message, RestsOn: problem.Names(j.run.RestsOn(w, newest)...)}
	if j.run.MayGetUnseenNode(newest) {
		f = asUnknown(f, title(mayBeStuck, w))
	}
	j.find(w, newest, f)
	return true
}
