package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// These are the codes of findings. A finding about a schedule uses the code of its warning. Baselines store the codes, so they must not change.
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

// Tie is the assumption code of a finding that appears only when the scheduler breaks ties in certain ways.
const Tie = "tie"

// Severity ranks findings.
type Severity int

// These are the severities. Zero means that there is no finding.
const (
	Low Severity = iota + 1
	Medium
	High
)

// Severities has the name of each severity, indexed by its value.
var Severities = []string{"", "low", "medium", "high"}

func (s Severity) String() string { return Severities[s] }

// Finding is the worst occurrence of one kind of problem for one workload or schedule. It holds no reference to a simulation.
type Finding struct {
	Code, Object string
	Name         string // This includes the namespace, unless that is the default one.
	Severity     Severity
	// Title is one sentence that begins with the name, such as "`web` is down for 2m if a node fails." Detail explains it.
	Title, Detail    string
	Down             result.Time
	Path             string // This is the field that the finding points to.
	Targets, RestsOn []string

	Trial whatif.Trial // This is the trial that showed the problem. It has no Verb for a finding about a schedule.
	Pod   string       // This is the worst affected pod, or "".

	causeUnknown bool // The input doesn't show the cause, so no edit can be tried.

	worstIn, rounds int // The finding had this severity in worstIn of the rounds.
	lastRound       int

	failed, drained []whatif.Target // These say what happens to the nodes and zones in Targets. They are set only if one placement is tested.
}

// ID identifies the finding in a baseline. It doesn't depend on any wording, or on the rest of the input.
func (f *Finding) ID() string { return f.Code + ":" + f.Object }

// Sentence is the finding's title.
func (f *Finding) Sentence() string { return f.Title }

// Numbers is the explanation that follows the title.
func (f *Finding) Numbers() string {
	if !slices.Contains(f.RestsOn, Tie) {
		return f.Detail
	}
	return fmt.Sprintf("%s This depends on how the scheduler breaks ties between nodes, and happened in %s of %s.",
		f.Detail, words.Number(f.worstIn), words.Count(f.rounds, "simulated placement"))
}

// Message is the title followed by the explanation.
func (f *Finding) Message() string { return words.Sentences(f.Title, f.Numbers()) }

// asUnknown turns a finding into one whose outcome is unknown. It keeps the explanation.
func asUnknown(f Finding, title string) Finding {
	f.Code, f.Severity, f.Title, f.Down = Unknown, Medium, title, 0
	return f
}

// merge adds another occurrence of the same finding, and keeps the worse of the two.
// Targets and rounds are counted only for the highest severity, so that a short outage doesn't count toward a permanent one.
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

// Group has the findings with the same code and severity, worst first.
type Group []*Finding

// Groups splits a sorted list of findings into groups.
func Groups(all []*Finding) (groups []Group) {
	for i, f := range all {
		if i == 0 || f.Code != all[i-1].Code || f.Severity != all[i-1].Severity {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], f)
	}
	return groups
}
