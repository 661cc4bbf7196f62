package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// The codes of findings. A schedule's are those of its warnings.
const (
	Pending        = "pending"
	Refused        = "refused"
	RolloutStuck   = "rollout-stuck"
	DrainBlocked   = "drain-blocked"
	DownOnNodeLoss = "down-on-node-loss"
	DownOnZoneLoss = "down-on-zone-loss"
	DownOnDrain    = "down-on-drain"
	DownOnRestart  = "down-on-restart"
	Unknown        = "unknown"
	Degraded       = "degraded"
	PileUp         = "pile-up"
)

var codesInOrder = []string{Pending, Refused, DrainBlocked, RolloutStuck, DownOnNodeLoss, DownOnDrain, DownOnZoneLoss, DownOnRestart, Unknown}

// Tie is the code that a finding rests on if only some choices among tied nodes bring it.
const Tie = "tie"

// Severity ranks findings.
type Severity int

// The severities. The zero one is that of no finding.
const (
	Low Severity = iota + 1
	Medium
	High
)

// Severities names them, by value.
var Severities = []string{"", "low", "medium", "high"}

func (s Severity) String() string { return Severities[s] }

// Finding is the worst that was seen of one kind of trouble, for one workload or schedule. It keeps no run alive.
type Finding struct {
	Code, Object string
	Name         string // with its namespace, unless that is the default one
	Severity     Severity
	// Harm and Cause follow the name, as in "is down for 2 min" and "if a node fails". A schedule's finding has only its Detail.
	Harm, Cause, Detail string
	Down                result.Time
	Path                string // of the field to point at
	Targets, RestsOn    []string

	Trial whatif.Trial // that showed it. It has no Verb for a schedule's finding
	Pod   string       // that is hit worst, or ""

	worstIn, rounds int // it was this bad in that many of those placements
	lastRound       int
}

// ID is the same however the rest of the text changes.
func (f *Finding) ID() string { return f.Code + ":" + f.Object }

// Sentence is the finding in brief.
func (f *Finding) Sentence() string {
	if f.Harm == "" {
		return f.Name + ": " + f.Detail
	}
	return strings.TrimSpace(f.Name+" "+f.Harm+" "+f.Cause) + "."
}

// Numbers is what follows the Sentence. It may be "".
func (f *Finding) Numbers() string {
	switch {
	case f.Harm == "":
		return ""
	case slices.Contains(f.RestsOn, Tie):
		return f.Detail + " That depends on which tied node the scheduler picks: it came in " + words.Number(f.worstIn) +
			" of " + words.Count(f.rounds, "placement") + "."
	}
	return f.Detail
}

// Message is the Sentence with the Numbers.
func (f *Finding) Message() string { return strings.TrimSpace(f.Sentence() + " " + f.Numbers()) }

// asUnknown keeps what was seen, and takes back the verdict.
func asUnknown(f Finding) Finding {
	f.Code, f.Severity, f.Harm, f.Down = Unknown, Medium, "cannot be judged", 0
	return f
}

// merge takes in another sight of the same finding. One that is down for a time and one that is so for ever are not alike.
func (f *Finding) merge(other *Finding, round int) {
	targets, worstIn, lastRound := f.Targets, f.worstIn, f.lastRound
	if other.Severity > f.Severity {
		targets, worstIn = nil, 0
	}
	if other.Severity >= f.Severity && (worstIn == 0 || lastRound != round) {
		worstIn, lastRound = worstIn+1, round
	}
	for _, target := range other.Targets {
		if other.Severity >= f.Severity && !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	if other.Severity > f.Severity || other.Severity == f.Severity && other.Down > f.Down {
		*f = *other
	}
	f.Targets, f.worstIn, f.lastRound = targets, worstIn, lastRound
}

func (f *Finding) rank() int {
	if at := slices.Index(codesInOrder, f.Code); at >= 0 {
		return at
	}
	return len(codesInOrder)
}

func worstFirst(all []*Finding) {
	slices.SortFunc(all, func(a, b *Finding) int {
		return cmp.Or(int(b.Severity-a.Severity), a.rank()-b.rank(), cmp.Compare(a.Code, b.Code), cmp.Compare(b.Down, a.Down), cmp.Compare(a.Object, b.Object))
	})
}

// Group is findings that are alike, worst first.
type Group []*Finding

// Groups takes findings that are in order.
func Groups(all []*Finding) (groups []Group) {
	for i, f := range all {
		if i == 0 || f.Code != all[i-1].Code || f.Severity != all[i-1].Severity {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], f)
	}
	return groups
}

// Sentence sums it up.
func (g Group) Sentence() string {
	first, count := g[0], words.Number(len(g))+" workloads"
	if len(g) == 1 {
		return first.Sentence()
	}
	harm := " are down for up to " + words.Duration(first.Down)
	if first.Down == result.Never {
		harm = " are down for ever"
	}
	if first.Down == 0 {
		harm = " are interrupted"
	}
	if said, known := map[string]string{
		Pending: " have a Pending pod", Refused: " are refused", RolloutStuck: " cannot finish a rollout", DrainBlocked: " block a drain",
		PileUp:  " are Pending for up to " + words.Duration(first.Down) + " in a pile-up of CronJobs",
		Unknown: " cannot be judged", Degraded: " stay short of replicas after a failure or a drain",
		DownOnNodeLoss: harm + ifNodeFails, DownOnZoneLoss: harm + ifZoneFails, DownOnDrain: harm + " if nodes are drained", DownOnRestart: harm + inRestart,
	}[first.Code]; known {
		return count + said + "."
	}
	return words.Number(len(g)) + " schedules " + cmp.Or(map[string]string{
		problem.NeverFires.String():         "never fire",
		problem.ClockChangeLost.String():    "lose a run to a clock change",
		problem.ClockChangeDoubled.String(): "run twice at a clock change",
		problem.LongerThanInterval.String(): "have Jobs that outlast their interval",
		problem.UnevenStep.String():         "fire at uneven gaps",
		problem.WindowPast.String():         "lie in the past",
		problem.BothDayFields.String():      "fire when either day field matches",
	}[first.Code], "have the warning “"+first.Code+"”") + "."
}

// The causes that a group has in common.
const (
	ifNodeFails = " if a node fails"
	ifZoneFails = " if a zone fails"
	inRestart   = " when restarted"
)
