package sim

import (
	"cmp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/problem"
)

// What a dump says of a pod outranks what the run makes of it, so where the two differ both are told.

// Disputed reports whether the run places at its start a pod that is Unschedulable in the dump.
func (p *Pod) Disputed() bool { return p.unschedulable && p.Bound == 0 }

// Ailment is why the dump shows a bound pod not ready, such as CrashLoopBackOff; or "".
func (p *Pod) Ailment() string {
	if !p.unwell {
		return ""
	}
	return cmp.Or(p.Item.Object.(*kube.Pod).Status.Obstacle(), "NotReady")
}

// SchedulerSaid is the dump's message about a pod that is Unschedulable in it, or "".
// It is read from the text when it is wanted, so that a stripped dump need not keep any condition's message.
func (p *Pod) SchedulerSaid() string {
	if !p.unschedulable {
		return ""
	}
	for _, condition := range p.Item.Tree().Find("status.conditions").Items() {
		if condition.Value("type") == "PodScheduled" {
			return strings.TrimSpace(condition.Value("message"))
		}
	}
	return ""
}

// WhyItFitsHere guesses why an Unschedulable pod has found a node in the run.
func (r *Run) WhyItFitsHere(p *Pod) string {
	const causes = "Unless you have changed the text to make room, it lacks something that the cluster's scheduler saw"
	switch {
	case r.Nodes[p.Node].Item == nil:
		return "The text has no Nodes, so these are sample ones. Paste the Nodes, and the pods of all namespaces."
	case len(r.Caveats(p)) > 0:
		return causes + ", or the cause is one that is not modelled."
	}
	return causes + ", such as the pods of other namespaces."
}

// noteDisagreement is for a pod that has just been placed.
func (r *Run) noteDisagreement(p *Pod) {
	if !p.unschedulable || r.stage != placing {
		return
	}
	warning := r.note(p.Item, problem.Warning, "pending-in-dump", "metadata.name", "%s is Pending in the dump, but here it fits on %s. %s", p.ShortName(), r.Nodes[p.Node].Name, r.WhyItFitsHere(p))
	if warning == nil {
		return
	}
	if said := p.SchedulerSaid(); said != "" {
		warning.Message += " The cluster said: " + said
	}
}
