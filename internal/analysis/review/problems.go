package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Problem has the findings with the same cause and severity.
type Problem struct {
	Cause    assess.Cause
	Severity assess.Severity
	// Members has the findings of each object. Both the objects and their findings are listed worst first, and accepted ones last.
	Members [][]*Finding
}

// ID identifies the problem on the page.
func (p *Problem) ID() string { return string(p.Cause) + "-" + p.Severity.String() }

// IsAccepted reports whether the Scenario accepts all of the problem's findings.
func (p *Problem) IsAccepted() bool { return p.Members[0][0].Accepted != "" }

// group sorts findings into problems, worst first.
func group(findings []*Finding) (problems []*Problem) {
	slices.SortFunc(findings, func(a, b *Finding) int {
		return cmp.Or(int(b.Severity-a.Severity), slices.Index(assess.Causes, a.Cause)-slices.Index(assess.Causes, b.Cause),
			cmp.Compare(min(len(a.Accepted), 1), min(len(b.Accepted), 1)), cmp.Compare(b.Certainty, a.Certainty), b.Missing-a.Missing,
			cmp.Compare(b.weight(), a.weight()), int(a.Test)-int(b.Test), cmp.Compare(a.Object, b.Object), cmp.Compare(a.Code, b.Code))
	})
	var p *Problem
	var members map[string]int
	for _, f := range findings {
		if p == nil || p.Cause != f.Cause || p.Severity != f.Severity {
			p, members = &Problem{Cause: f.Cause, Severity: f.Severity}, map[string]int{}
			problems = append(problems, p)
		}
		if _, known := members[f.Object]; !known {
			members[f.Object], p.Members = len(p.Members), append(p.Members, nil)
		}
		p.Members[members[f.Object]] = append(p.Members[members[f.Object]], f)
	}
	slices.SortStableFunc(problems, func(a, b *Problem) int { return cmp.Or(int(b.Severity-a.Severity), b.urgency()-a.urgency()) })
	return problems
}

// urgency is 1 if pods are missing although nothing has failed, and 0 otherwise.
func (p *Problem) urgency() int {
	if slices.ContainsFunc(slices.Concat(p.Members...), func(f *Finding) bool { return f.Test == assess.Start && f.Missing > 0 }) {
		return 1
	}
	return 0
}

// weight is the length of the outage. A zone fails so seldom that its outages come after the others.
func (f *Finding) weight() result.Time {
	if f.Test == assess.ZoneLoss {
		return -1
	}
	return f.Down
}

// Title describes the problem in one sentence.
func (p *Problem) Title() string {
	first, text := p.Members[0][0], wordings[p.Cause]
	one, many := text.one, text.many
	if p.Cause == assess.Colocated {
		one, many = p.sharing()
	}
	if len(p.Members) == 1 && one == "" {
		return first.Title
	}
	if len(p.Members) == 1 {
		return fmt.Sprintf(one, words.Code(first.Name))
	}
	count := len(p.Members)
	for _, member := range p.Members {
		count += max(0, member[0].Objects-1)
	}
	return fmt.Sprintf(many, words.Number(count))
}

// sharing returns the templates of the title for replicas that share a place.
func (p *Problem) sharing() (one, many string) {
	place := "a zone"
	if slices.ContainsFunc(slices.Concat(p.Members...), func(f *Finding) bool { return f.Test != assess.ZoneLoss }) {
		place = "a node or a zone"
	}
	one, many = "%s has replicas that can share "+place+".", "%s workloads have replicas that can share "+place+"."
	switch p.Severity {
	case assess.High:
		return "", "%s workloads have replicas that share " + place + "."
	case assess.Medium:
		return one + " It would not recover by itself from losing them.", many + " They would not recover by themselves from losing them."
	case assess.Low:
	}
	return one, many
}

// Remedy says what removes a cause, whether or not an edit to the input can.
func Remedy(cause assess.Cause, severity assess.Severity) string {
	if cause == assess.Colocated && severity > assess.Low {
		return wordings[cause].remedy + " If they need a majority, spread them over at least three zones. " +
			"If they already have volumes, those stay in their zones, so the data has to be moved."
	}
	return wordings[cause].remedy
}

// wording has a cause's titles for one object and for several. Without the first, the object's own finding gives the title.
type wording struct{ one, many, remedy string }

var wordings = map[assess.Cause]wording{
	assess.Rejected: {"", "%s workloads have pods or Jobs that are rejected.",
		"Correct the manifest, or change the quota or the policy that rejects it."},
	assess.Unschedulable: {"", "%s workloads have pods that no node can run.",
		"Add a node that the pod's rules allow, or correct those rules."},
	assess.NeverReady: {"", "%s workloads have replicas that never become Ready.",
		"Read the pod's events and logs, and correct what keeps it from starting."},
	assess.SharedVolume: {"%s needs one `ReadWriteOnce` volume on two nodes at once.", "%s workloads need one `ReadWriteOnce` volume on two nodes at once.",
		"Run one replica with the `Recreate` strategy, give each pod its own volume, or use `ReadWriteMany` storage. " +
			"If several workloads need the volume, keep them on one node with a required pod affinity."},
	assess.PDBAllowsNone: {"%s has a PDB that allows no disruption.", "%s workloads have a PDB that allows no disruption.",
		"Run more replicas than the PDB requires, or let it allow one disruption with `maxUnavailable: 1`."},
	assess.EvictionBlocked: {"", "%s workloads have pods that a drain can't evict.",
		"Select each pod with one PDB at most, and select no Job's pods with it. Remove any finalizer or annotation that is not meant to block a drain."},
	assess.Webhook: {"", "%s workloads serve a fail-closed webhook for pods, and can lose all of their replicas to one node failure.",
		"Run at least two replicas that must be on different nodes. If pods may be created without the webhook, set `failurePolicy: Ignore`."},
	assess.Colocated: {remedy: "Spread the replicas with `topologySpreadConstraints`."},
	assess.ZonalVolume: {"%s has a volume that can't leave its zone.", "%s workloads have a volume that can't leave its zone.",
		"Keep a spare node in the volume's zone. To survive the loss of that zone, use regional storage, or replicate the data to another zone."},
	assess.LocalVolume: {"%s has a volume that can't leave its node.", "%s workloads have a volume that can't leave its node.",
		"Use network storage, or replicate the data to another node."},
	assess.NoHeadroom: {"There is too little room for the pods of %s.", "There is too little room for the pods of %s workloads.",
		"Add nodes or a node autoscaler, or lower requests that are larger than the pods need. If a ResourceQuota is full, raise it."},
	assess.HPAMaximum: {"", "%s workloads can't reach their HPA's maximum.",
		"Add nodes or a node autoscaler, or lower `maxReplicas` to what fits."},
	assess.NoOtherNode: {"%s has no other node to go to.", "%s workloads have no other node to go to.",
		"Add another node that the pod's rules allow."},
	assess.ControlPlane: {"%s stays down if the node that runs the control plane fails.", "%s workloads stay down if the node that runs the control plane fails.",
		"Run three control plane nodes, or keep other workloads off the only one. Nothing is evicted or rescheduled while the control plane is down."},
	assess.StuckOnNode: {"%s waits for a failed node to release its pod or its volume.", "%s workloads wait for a failed node to release a pod or a volume.",
		"Once a failed machine is shut down, taint its Node with `node.kubernetes.io/out-of-service:NoExecute`, or delete the Node. " +
			"Most managed platforms repair a node by themselves. If yours does, set `platform` in a Scenario."},
	assess.NotReplaced: {"%s has a pod that is not replaced if it is lost.", "%s workloads have pods that are not replaced if they are lost.",
		"Run a long-lived pod from a Deployment or a StatefulSet. Let a Job retry, with `backoffLimit` or a `podFailurePolicy` that ignores disruptions."},
	assess.InertRule: {"", "%s objects have a rule that has no effect.",
		"Correct the selector, the namespace or the topology key, or remove the rule."},
	assess.NoRequests: {"", "%s workloads request no CPU and no memory.",
		"Set `resources.requests` to what each container usually needs, or give the namespace a LimitRange with defaults."},
	assess.NotModeled:  {"", "%s workloads have results that are unknown.", ""},
	assess.NotReviewed: {"", "%s objects create workloads that were not reviewed.", ""},
	assess.SingleZone:  {"", "", "To survive the loss of a zone, add nodes in other zones."},
	assess.NoPDB: {"", "%s workloads can lose too many replicas during a rolling upgrade.",
		"Add a PDB with `maxUnavailable: 1`, so that each drain waits for the last replacement to become Ready."},
	assess.UpdateStrategy: {"", "%s workloads stop all of their replicas when they are restarted.",
		"If old and new pods may run at the same time, use a rolling update with `maxUnavailable: 0`."},
	assess.SpreadRule: {"%s has a pod that waits because of its spread or anti-affinity rule.", "%s workloads have pods that wait because of their spread or anti-affinity rules.",
		"Add a node or a zone beyond the number of replicas. For a spread constraint, `nodeTaintsPolicy: Honor` stops counting nodes that are down or cordoned."},
	assess.SingleReplica: {"%s has one replica, so it is down whenever that pod is replaced.", "%s workloads have one replica, so they are down whenever that pod is replaced.",
		"If the app supports it, run two replicas on different nodes. Otherwise accept the finding in a Scenario."},
	assess.PileUp:   {"", "%s CronJobs are Pending because their runs overlap.", "Stagger the schedules, or add room for the busiest time."},
	assess.Schedule: {"", "%s schedules probably don't run when they are meant to.", ""},
}
