package review

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// These are templates for the titles of findings. Every title begins with a name, so it can also follow a comma.
const (
	blocksDrain       = "%s blocks a node drain."
	blocksDrift       = "%s keeps Karpenter from upgrading its node."
	mayBlockDrain     = "%s may block a node drain."
	stuckRollout      = "%s has a stuck rollout."
	stuckOnRestart    = "%s can't finish a rollout if it is restarted."
	mayBeStuck        = "%s may not be able to finish a rollout."
	mayBePending      = "%s may stay Pending."
	rejectedByKubelet = "%s fails to start."
	notReviewed       = "%s can't be fully reviewed."
	pileUp            = "%s is Pending for %s because CronJobs overlap."
	endlessPileUp     = "%s is Pending for at least %s because CronJobs overlap."
)

// title fills in a template with the workload's name, followed by any other values.
func title(template string, w result.Workload, values ...any) string {
	return fmt.Sprintf(template, append([]any{words.Code(nameOf(w))}, values...)...)
}

// outageTitles has a template for each impact that one kind of disruption can have.
type outageTitles struct{ permanent, timed, brief, degraded, unknown string }

var (
	nodeFailure = outageTitles{
		permanent: "%s does not recover from a node failure.",
		timed:     "%s is down for %s if a node fails.",
		brief:     "%s is briefly interrupted if a node fails.",
		degraded:  "%s stays degraded after a node failure, with %s of %s.",
		unknown:   "%s may not survive a node failure.",
	}
	zoneFailure = outageTitles{
		permanent: "%s does not recover from a zone failure.",
		timed:     "%s is down for %s if a zone fails.",
		brief:     "%s is briefly interrupted if a zone fails.",
		degraded:  "%s stays degraded after a zone failure, with %s of %s.",
		unknown:   "%s may not survive a zone failure.",
	}
	nodeDrain = outageTitles{
		permanent: "%s does not recover from a node drain.",
		timed:     "%s is down for %s if a node is drained.",
		brief:     "%s is briefly interrupted if a node is drained.",
		degraded:  "%s stays degraded after a node drain, with %s of %s.",
		unknown:   "%s may not survive a node drain.",
	}
	rollingUpgrade = outageTitles{
		permanent: "%s does not recover from a rolling upgrade.",
		timed:     "%s is down for a total of %s during a rolling upgrade.",
		brief:     "%s is briefly interrupted during a rolling upgrade.",
	}
	restart = outageTitles{
		permanent: "%s does not recover from a restart.",
		timed:     "%s is down for %s if it is restarted.",
		brief:     "%s is briefly interrupted if it is restarted.",
	}
)

// groupOutages has the titles for several workloads, by code. The findings for a drain include those for a rolling upgrade.
var groupOutages = map[string]outageTitles{
	DownOnNodeLoss: {
		permanent: "%s workloads do not recover from a node failure.",
		timed:     "%s workloads are down for up to %s if a node fails.",
		brief:     "%s workloads are briefly interrupted if a node fails.",
	},
	DownOnZoneLoss: {
		permanent: "%s workloads do not recover from a zone failure.",
		timed:     "%s workloads are down for up to %s if a zone fails.",
		brief:     "%s workloads are briefly interrupted if a zone fails.",
	},
	DownOnDrain: {
		permanent: "%s workloads do not recover from a node drain.",
		timed:     "%s workloads are down for up to %s if nodes are drained.",
		brief:     "%s workloads are briefly interrupted if nodes are drained.",
	},
	DownOnRestart: {
		permanent: "%s workloads do not recover from a restart.",
		timed:     "%s workloads are down for up to %s if they are restarted.",
		brief:     "%s workloads are briefly interrupted if they are restarted.",
	},
}

// forOutage chooses the template by the length of the outage. The subject is a name or a count.
func (t outageTitles) forOutage(subject string, down result.Time) string {
	if down == result.Never {
		return fmt.Sprintf(t.permanent, subject)
	}
	if down == 0 {
		return fmt.Sprintf(t.brief, subject)
	}
	return fmt.Sprintf(t.timed, subject, words.Duration(down))
}

func (j judge) pendingTitle(w result.Workload, pods int) string {
	switch {
	case w.Kind() == "Pod":
		return title("%s stays Pending.", w)
	case j.trial.Verb == whatif.Fire:
		return title("%s has %s on its next run.", w, words.Count(pods, "Pending pod"))
	}
	return title("%s has %s.", w, words.Count(pods, "Pending pod"))
}

func (j judge) rejectedTitle(w result.Workload, subject reason.Subject) string {
	switch {
	case subject == reason.TheObject:
		return title("%s can't be created.", w)
	case subject == reason.JobOfCronJob:
		return title("%s can't create its Job.", w)
	case j.trial.Verb == whatif.Fire:
		return title("%s can't create all of its pods on its next run.", w)
	}
	return title("%s can't create all of its pods.", w)
}

// scheduleTitles has the templates for one schedule and for several, by the code of the warning.
var scheduleTitles = map[string]struct{ one, many string }{
	problem.NeverFires.String():         {"%s never runs.", "%s schedules never run."},
	problem.ClockChangeLost.String():    {"%s misses a run because of a DST change.", "%s schedules miss a run because of a DST change."},
	problem.ClockChangeDoubled.String(): {"%s has an extra run because of a DST change.", "%s schedules have an extra run because of a DST change."},
	problem.LongerThanInterval.String(): {"%s runs for longer than its interval.", "%s schedules run for longer than their interval."},
	problem.UnevenStep.String():         {"%s runs at uneven intervals.", "%s schedules run at uneven intervals."},
	problem.WindowOverlap.String():      {"%s lasts longer than its interval.", "%s maintenance windows last longer than their interval."},
	problem.WindowPast.String():         {"%s has no upcoming runs.", "%s schedules have no upcoming runs."},
	problem.BothDayFields.String():      {"%s sets both day of month and day of week.", "%s schedules set both day of month and day of week."},
}

func scheduleTitle(code, name string) string {
	if titles, known := scheduleTitles[code]; known {
		return fmt.Sprintf(titles.one, words.Code(name))
	}
	return fmt.Sprintf("%s has a schedule warning (%s).", words.Code(name), words.Code(code))
}

// groupTitles has the templates for several workloads that don't give a duration, by code.
var groupTitles = map[string]string{
	Pending:      "%s workloads have Pending pods.",
	Refused:      "%s workloads have pods or Jobs that are rejected.",
	RolloutStuck: "%s workloads can't finish a rollout.",
	DrainBlocked: "%s workloads block a node drain.",
	Unknown:      "%s workloads can't be fully reviewed.",
	Degraded:     "%s workloads stay degraded after a failure or a drain.",
}

// Sentence is the group's title.
func (g Group) Sentence() string {
	worst, count := g[0], words.Number(len(g))
	if len(g) == 1 {
		return worst.Title
	}
	if titles, known := groupOutages[worst.Code]; known {
		return titles.forOutage(count, worst.Down)
	}
	if template, known := groupTitles[worst.Code]; known {
		return fmt.Sprintf(template, count)
	}
	if titles, known := scheduleTitles[worst.Code]; known {
		return fmt.Sprintf(titles.many, count)
	}
	if worst.Code == PileUp {
		return fmt.Sprintf("%s CronJobs are Pending for up to %s because their runs overlap.", count, words.Duration(worst.Down))
	}
	return fmt.Sprintf("%s schedules have the same warning (%s).", count, words.Code(worst.Code))
}
