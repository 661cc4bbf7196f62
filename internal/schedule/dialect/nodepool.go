package dialect

import (
	"cmp"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// NodePool is Karpenter's. Only its disruption budgets are read.
type NodePool struct {
	kube.Header
	Spec struct {
		Disruption struct {
			Budgets []DisruptionBudget

			_ struct{} `unread:"*"`
		}

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"status"`
}

// DisruptionBudget bounds how many nodes Karpenter takes away at once.
type DisruptionBudget struct {
	Nodes    string   `help:"A count or a percentage, in quotes. Of the active budgets, the smallest holds."`
	Schedule string   `help:"Five fields or a macro, always in UTC. Without it, the budget is always active."`
	Duration string   `help:"In hours and minutes."`
	Reasons  []string `enum:"Empty Drifted Underutilized"`
}

var sampleNodePool = kube.Sample{Title: "Karpenter NodePool", Name: "general", Help: "When Karpenter may take nodes away.",
	Body: "spec:\n  disruption:\n    budgets:\n    - {nodes: \"0\", schedule: 0 9 * * mon-fri, duration: 8h}\n"}

// Read implements Scheduled.
func (p *NodePool) Read(r *Reading) {
	for i, budget := range p.Spec.Disruption.Budgets {
		if budget.Schedule+budget.Duration != "" {
			budget.read(r, i)
		}
	}
	if r.Timetables == nil && r.Problems == nil {
		r.note(problem.PassedOver, "kind", "The NodePool %s has no disruption budget with a schedule, which is all that is read of it.", p.Metadata.Name)
	}
}

func (b DisruptionBudget) read(r *Reading, index int) {
	path := tree.Index("spec.disruption.budgets", index)
	if strings.Contains(b.Schedule, "TZ=") || strings.HasPrefix(b.Schedule, "@every") {
		r.Problems.Invalid(path+".schedule", b.Schedule, "Karpenter takes five fields or a macro such as @daily, always in UTC")
		return
	}
	cron, length := r.cron(path+".schedule", b.Schedule, schedule.ParseCron, time.UTC), r.length(path+".duration", b.Duration)
	if length%time.Minute != 0 {
		r.Problems.Invalid(path+".duration", b.Duration, "Karpenter takes only hours and minutes")
	}
	if cron == nil || length == 0 {
		return
	}
	effect := ": no node may be disrupted"
	if nodes := cmp.Or(b.Nodes, "10%"); strings.TrimSuffix(nodes, "%") != "0" {
		effect = ": " + nodes + " of the nodes may be disrupted at a time"
	}
	if len(b.Reasons) > 0 {
		effect += " as " + words.Or(b.Reasons)
	}
	r.Timetables = append(r.Timetables, Timetable{Path: path + ".schedule", Index: index, Schedule: &schedule.Periods{
		Opens: cron, Closes: func(open time.Time) time.Time { return open.Add(length) },
		In: time.UTC, Description: cron.Describe() + schedule.Lasting(length) + effect, Explained: cron.Fields(), Cron: cron,
	}})
}
