package review

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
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
		j.judgeUnknownBudgets()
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

// find records a finding about a workload, unless it would be a guess. The pod may not exist.
func (j judge) find(w result.Workload, p result.Pod, f Finding) {
	if f.Code == Unknown || !isGuesswork(w) {
		j.record(w, p, f)
	}
}

func (j judge) record(w result.Workload, p result.Pod, f Finding) {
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
func nameOf(w result.Workload) string { return qualified(w.Namespace(), w.Name()) }

func qualified(namespace, name string) string {
	if namespace == "default" || namespace == "" {
		return name
	}
	return namespace + "/" + name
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
		blocking := func(p result.Pod, why string) Finding {
			return Finding{Code: DrainBlocked, Severity: High, Title: title(blocksDrain, j.run.Root(p)),
				RestsOn: problem.Names(j.run.RestsOn(j.run.Root(p), j.run.Successor(p))...),
				Detail:  fmt.Sprintf("Draining %s never finishes. %s", words.Code(node.Name()), why)}
		}
		for i := range turn.Holds {
			hold := &turn.Holds[i]
			p := j.run.Pod(hold.Pod)
			f := blocking(p, words.Sentences(say.Hold(hold), say.WhyNoSpare(j.run, turn, hold)))
			if j.run.Budget(hold.Budget).Guessed() {
				f.Detail = words.Sentences(f.Detail, guessedSelector)
			}
			if hold.IsUncertain() {
				f.Detail = fmt.Sprintf("Whether the drain of %s finishes is unknown. %s", words.Code(node.Name()), say.Hold(hold))
				f = asUnknown(f, title(mayBlockDrain, j.run.Root(p)))
			}
			if j.blockedByShownBudget(j.run.Root(p)) {
				j.record(j.run.Root(p), p, f)
			}
		}
		if obstacle.Hold == nil && (obstacle.Finalizers != nil || !obstacle.Silent) { // No workload is at fault if the node was already down.
			p := j.run.Pod(obstacle.Pod)
			j.find(j.run.Root(p), p, blocking(p, say.Obstacle(obstacle)))
		}
	}
}

func (j judge) judgeUpgrade() {
	for _, u := range j.run.Upgrades()[len(j.run.Settled().Upgrades()):] {
		if protection := j.run.OutcomeOf(u).Protection; protection != nil && protection.Kind == reason.PodAnnotated {
			p := j.run.Pod(protection.Pod)
			j.find(j.run.Root(p), p, Finding{Code: DrainBlocked, Severity: Medium, Title: title(blocksDrift, j.run.Root(p)), Detail: say.Protection(protection)})
		}
		finished := u.To() != result.Never && !u.Failed()
		for _, d := range j.run.Downtimes(u) {
			next := j.run.Successor(d.Pod)
			// An upgrade that stops leaves a node cordoned. The drain trials already report the impact of that.
			if d.Lowest > 0 || d.Down == result.Never && !finished || d.Workload.Kind() == "DaemonSet" || next.Exists() && j.run.Caveats(next) != nil {
				continue
			}
			j.findDown(d.Workload, d.Pod, rollingUpgrade, Finding{Code: DownOnDrain, Down: d.Down,
				Detail: j.upgradeStory(d), RestsOn: problem.Names(j.run.LossRestsOn(d.Pod)...)})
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
