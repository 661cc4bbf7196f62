package assess

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Test is a column of the table. It stands for all the trials of one kind, such as the failure of each node.
type Test uint8

// These are the tests.
const (
	Start Test = iota // Nothing fails. For a CronJob, this is its next run.
	NodeLoss
	ZoneLoss
	Drain
	Upgrade
	Restart
	HPAMax
	TestCount
)

// TestOf returns the test that a trial belongs to.
func TestOf(trial whatif.Trial) Test {
	if trial.Verb == whatif.Fail && trial.Target.Kind == "zone" {
		return ZoneLoss
	}
	return verbTests[trial.Verb]
}

var verbTests = map[whatif.Verb]Test{whatif.Fail: NodeLoss, whatif.Drain: Drain, whatif.Upgrade: Upgrade, whatif.Restart: Restart, whatif.Scale: HPAMax}

// String is the test's label.
func (t Test) String() string {
	return [...]string{Start: "at rest", NodeLoss: "node failure", ZoneLoss: "zone failure", Drain: "drain", Upgrade: "upgrade", Restart: "restart",
		HPAMax: "HPA maximum"}[t]
}

// Code says what happens in a row. Baselines store the codes, so they must not change.
type Code string

// These are the codes of rows. A row in which nothing worth a finding happens has none.
const (
	Pending        Code = "pending"
	Refused        Code = "refused"
	NotReady       Code = "never-ready"
	RolloutStuck   Code = "rollout-stuck"
	DrainBlocked   Code = "drain-blocked"
	MajorityLost   Code = "majority-lost"
	DownOnNodeLoss Code = "down-on-node-loss"
	DownOnZoneLoss Code = "down-on-zone-loss"
	DownOnDrain    Code = "down-on-drain"
	DownOnRestart  Code = "down-on-restart"
	MaxDoesNotFit  Code = "hpa-max"
	StaysDegraded  Code = "degraded"
	IsUnknown      Code = "unknown"
)

var downCodes = [TestCount]Code{NodeLoss: DownOnNodeLoss, ZoneLoss: DownOnZoneLoss, Drain: DownOnDrain, Upgrade: DownOnDrain, Restart: DownOnRestart}

// IsDown reports whether the code says that a disruption leaves no replica Ready.
func (c Code) IsDown() bool { return c != "" && slices.Contains(downCodes[:], c) }

// Certainty says whether a result depends on where the scheduler puts the pods.
type Certainty string

// These are the certainties.
const (
	// Will means that it happens with the placement in the dump, or with every placement that the workload's hard rules allow.
	Will Certainty = "will"
	// Can means that the hard rules allow a placement in which it happens.
	Can Certainty = "can"
)

// Row is what one test does to one workload. It holds no reference to a simulation.
type Row struct {
	Object, Name string // The Name includes the namespace, unless that is the default one.
	Test         Test
	Code         Code
	Cause        Cause
	Certainty    Certainty
	Severity     Severity

	Replicas, Ready int         // These are the desired replicas, and the fewest that are Ready.
	Missing         int         // This counts the desired replicas that can't run, where that is what the row is about.
	Down, Degraded  result.Time // These are the time with no Ready replica, and the time until all are Ready again.
	Recovers        bool        // What the code describes ends without anyone's help.

	Title, Why string         // The Title is one sentence that begins with the name. It is "" if there is no Code.
	RestsOn    []problem.Code // The assumption that matters most comes first.
	Grace      result.Time    // This is the part of the outage in which an old pod is assumed to use its grace period.

	Trial   whatif.Trial // This shows the result.
	Pod     string       // This is the worst affected pod in that trial, or "".
	Targets []string     // These are the nodes and zones whose trials have a result of the same kind.

	Guessed bool // The input doesn't show the cause, so no edit can be tried.
	// Invented is set if the result comes from the number or the size of the sample nodes.
	Invented bool
	// Unlikely is set if the result needs replicas to share a node or a zone, and a soft rule keeps them apart.
	Unlikely bool

	running int  // This is how many replicas are Ready if nothing fails.
	isJob   bool // A Job's pods are not replicas.
	isEcho  bool // Only one replica runs, and the row for the workload at rest already reports the others.
	meant   bool // The workload asks for what happens.
	taken   int  // This is how many of the workload's pods are on the trial's node or in its zone.
}

// NameOf is a workload's name, with its namespace unless that is the default one.
func NameOf(w result.Workload) string { return say.Qualified(w.Namespace(), w.Name()) }

// Label is a few words for the result, such as "down for 5m50s".
func (r *Row) Label() string {
	share := words.Number(r.Ready) + " of " + words.Number(r.Replicas) + " Ready"
	switch r.Code {
	case Pending:
		return words.Number(r.Missing) + " Pending"
	case Refused:
		return "rejected"
	case RolloutStuck:
		return "rollout stuck"
	case DrainBlocked:
		return "blocks the drain"
	case IsUnknown:
		return "unknown"
	case NotReady, MaxDoesNotFit:
		return share
	case DownOnNodeLoss, DownOnZoneLoss, DownOnDrain, DownOnRestart:
		return lasting("down", r.Down)
	case MajorityLost, StaysDegraded:
	}
	switch {
	case r.Degraded == result.Never:
		return share + ", never recovers"
	case r.Degraded > 0:
		return share + " for " + words.Duration(r.Degraded)
	case r.Ready < r.running:
		return share + " briefly"
	case r.Replicas == 0:
		return "runs"
	}
	return share
}

// Fails reports whether the workload has no Ready replica at some point, or blocks a drain.
func (r *Row) Fails() bool { return r.Code.IsDown() || r.Code == DrainBlocked }

// level ranks what happens, whatever its length and its certainty.
func (c Code) level() int {
	switch {
	case c == "":
		return 0
	case c == StaysDegraded:
		return 1
	case c == IsUnknown:
		return 2
	case c == MajorityLost:
		return 3
	case c.IsDown():
		return 4
	}
	return 5
}

// compareResults is positive if the first row's result is worse. It ignores the certainties.
func compareResults(a, b *Row) int {
	return cmp.Or(a.Code.level()-b.Code.level(), a.Missing-b.Missing, rank(b.Recovers)-rank(a.Recovers), b.Ready-a.Ready,
		cmp.Compare(a.Down, b.Down), cmp.Compare(a.Degraded, b.Degraded))
}

func rank(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
