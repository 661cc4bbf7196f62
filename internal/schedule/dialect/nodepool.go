package dialect

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// NodePool is a Karpenter NodePool. This package reads the schedules of its disruption budgets.
type NodePool struct {
	kube.Header
	Spec struct {
		Template *NodeTemplate
		Replicas *int64            `help:"Makes the NodePool static, which is not modeled."`
		Limits   kube.ResourceList `help:"Karpenter launches no node that would take the pool's total capacity over these limits." from:"resource"`
		Weight   int64             `help:"Karpenter tries the NodePool with the highest weight first."`

		Disruption struct {
			Budgets []DisruptionBudget

			_ struct{} `unread:"*"`
		}

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"status"`
}

// NodeTemplate describes the nodes of a NodePool.
type NodeTemplate struct {
	Metadata struct {
		Labels kube.Labels

		_ struct{} `unread:"*"`
	}
	Spec struct {
		Requirements []struct {
			kube.Requirement

			_ struct{} `unread:"minValues"`
		} `help:"Karpenter launches only nodes whose labels meet these requirements."`
		Taints       []kube.Taint
		NodeClassRef struct {
			Kind, Name string

			_ struct{} `unread:"*"`
		}
		TerminationGracePeriod *kube.Duration `help:"A drain lasts at most this long. If it is set, PDBs and <do-not-disrupt> pods don't keep a drifted node from being replaced."`

		_ struct{} `unread:"*"`
	}
}

// DisruptionBudget limits how many nodes Karpenter can disrupt at the same time.
type DisruptionBudget struct {
	Nodes    string   `help:"How many nodes can be disrupted at a time, as a quoted number or percentage. The most restrictive active budget applies."`
	Schedule string   `help:"When the budget becomes active, as five cron fields or a macro, always in UTC. A budget with no schedule is always active."`
	Duration string   `help:"How long the budget stays active, in hours and minutes, such as 1h30m."`
	Reasons  []string `enum:"Empty Drifted Underutilized"`
}

var sampleNodePool = kube.Sample{Title: "Karpenter NodePool", Name: "general", Help: "Limits on when Karpenter can disrupt nodes.",
	Body: "spec:\n  disruption:\n    budgets:\n    - {nodes: \"0\", schedule: 0 9 * * mon-fri, duration: 8h}\n"}

// Read implements Scheduled.
func (p *NodePool) Read(r *Reading) {
	for i, budget := range p.Spec.Disruption.Budgets {
		if budget.Schedule+budget.Duration != "" {
			budget.read(r, i)
		}
	}
	if r.Timetables == nil && r.Problems == nil && p.Spec.Template == nil {
		r.note(problem.PassedOver, "kind", "NodePool %s adds no nodes or schedules, because it has neither a `template` nor a disruption budget with a `schedule`.",
			words.Code(p.Metadata.Name))
	}
}

func (b DisruptionBudget) read(r *Reading, index int) {
	path := tree.Index("spec.disruption.budgets", index)
	if strings.Contains(b.Schedule, "TZ=") || strings.HasPrefix(b.Schedule, "@every") {
		r.Problems.Invalid(path+".schedule", b.Schedule, "must be five fields or a macro such as `@daily`. Karpenter always uses UTC.")
		return
	}
	cron, length := r.cron(path+".schedule", b.Schedule, schedule.ParseCron, time.UTC), r.length(path+".duration", b.Duration)
	if length%time.Minute != 0 {
		r.Problems.Invalid(path+".duration", b.Duration, "must use only hours and minutes")
	}
	if cron == nil || length == 0 {
		return
	}
	subject, effect := "Node disruption", "blocked"
	if len(b.Reasons) > 0 {
		subject = "Disruption of " + words.Or(b.Reasons) + " nodes"
	}
	if nodes := cmp.Or(b.Nodes, "10%"); strings.TrimSuffix(nodes, "%") != "0" {
		effect = "limited to " + nodes + " of the pool's nodes at a time"
	}
	description := fmt.Sprintf("%s is %s %s, starting %s", subject, effect, schedule.Lasting(length), cron.Phrase().Clause())
	r.Timetables = append(r.Timetables, Timetable{Path: path + ".schedule", Index: index, Schedule: &schedule.Periods{
		Opens: cron, Closes: func(open time.Time) time.Time { return open.Add(length) },
		In: time.UTC, Description: description, Explained: cron.Fields(), Cron: cron,
	}})
}

// Allows returns how many of a pool's nodes the budget lets Karpenter disrupt. Karpenter allows none if it can't parse the budget.
func (b DisruptionBudget) Allows(nodes int) int {
	digits, percent := strings.CutSuffix(cmp.Or(b.Nodes, "10%"), "%")
	count, _ := strconv.ParseUint(digits, 10, 31)
	return kube.Portion{Value: int64(count), Percent: percent}.Of(nodes, true)
}
