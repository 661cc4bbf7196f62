package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Repair says what is done about a failed node, and whose default that is. It is "" for nil.
func Repair(r *reason.Repair) string {
	if r == nil {
		return ""
	}
	if r.MayBeKubelet {
		return repair(r) + " This assumes that the machine has failed, because a node stays if only its kubelet has."
	}
	return repair(r)
}

func repair(r *reason.Repair) string {
	node, after, boot := words.Code(r.Node), words.Duration(r.After), words.Duration(r.BootTime)
	who := "By default, " + r.Platform.Title
	switch {
	case r.Pool != "":
		who = "Node pool " + words.Code(r.Pool)
	case r.HealthCheck != "":
		who = "MachineHealthCheck " + words.Code(r.HealthCheck)
	case r.OptedIn:
		who = r.Platform.Title + " node repair"
	}
	when := fmt.Sprintf("%s after %s", after, [...]string{platform.Frozen: "it fails", platform.KubeletHung: "its kubelet fails", platform.Terminated: "it is terminated"}[r.Failure])
	if r.After == 0 {
		when = "immediately"
	}
	switch r.Action {
	case platform.Replace:
		return fmt.Sprintf("%s replaces %s %s. The new node is Ready %s later.", who, node, when, boot)
	case platform.Remove:
		return fmt.Sprintf("%s deletes %s %s.", who, node, when)
	case platform.Restart:
		return fmt.Sprintf("%s starts to repair %s %s. The node is Ready again %s later.", who, node, when, boot)
	case platform.Remediate:
		return fmt.Sprintf("%s drains and replaces %s %s. The new node is Ready %s later.", who, node, when, boot)
	case platform.Leave:
		return whyLeft(r, who)
	}
	return unworded(r.Action)
}

func whyLeft(r *reason.Repair, who string) string {
	switch node := words.Code(r.Node); r.Excuse {
	case reason.ZoneIsDown:
		return fmt.Sprintf("Nothing replaces %s while its zone is down.", node)
	case reason.Overdue:
		return fmt.Sprintf("%s has been down for longer than a repair by %s takes, so it is assumed to stay down.", node, r.Platform.Title)
	case reason.Undated:
		return fmt.Sprintf("%s may repair %s, but the input doesn't show how long the node has been down. It is assumed to stay down.", r.Platform.Title, node)
	case reason.TooManyUnhealthy:
		return fmt.Sprintf("%s doesn't replace %s, because more machines are unhealthy than its `maxUnhealthy` allows.", who, node)
	case reason.NoExcuse:
	}
	switch {
	case r.Pool != "":
		return who + " never replaces a failed node (`replaceAfter: never`)."
	case r.Platform == platform.OpenShift:
		return "OpenShift replaces a failed node only if a MachineHealthCheck covers it."
	case r.Failure == platform.KubeletHung:
		return who + " doesn't replace a node whose kubelet fails while its machine is healthy."
	case r.Failure == platform.Terminated:
		return who + " doesn't replace a machine that is gone."
	}
	return who + " doesn't replace a failed node."
}

func platformDefaults(d reason.PlatformDefaults) string {
	var titles, sentences []string
	for _, r := range d.Repairs {
		titles = append(titles, r.Platform.Title)
		switch after := words.Duration(r.After); {
		case r.HealthCheck != "":
			sentences = append(sentences, "The MachineHealthChecks decide whether a failed node is replaced.")
		case r.Platform == platform.Fargate:
			sentences = append(sentences, fmt.Sprintf("Fargate gives each pod a node of its own, which is Ready after about %s.", words.Duration(r.BootTime)))
		case r.Action == platform.Leave:
			sentences = append(sentences, whyLeft(&r, r.Platform.Title))
		case r.Action == platform.Restart:
			sentences = append(sentences, fmt.Sprintf("%s starts to repair a failed node after about %s.", r.Platform.Title, after))
		case r.Action == platform.Replace:
			sentences = append(sentences, fmt.Sprintf("%s replaces a failed machine after about %s.", r.Platform.Title, after))
		default:
			sentences = append(sentences, fmt.Sprintf("%s removes a failed machine after about %s.", r.Platform.Title, after))
		}
	}
	source := "The nodes are managed by %s, whose defaults for repairs and upgrades are assumed."
	if d.Chosen {
		source = "The defaults of %s are assumed for repairs and upgrades."
	}
	return words.Sentences(fmt.Sprintf(source, words.And(titles)), words.Sentences(sentences...),
		"To override this, set `platform: none` or a pool's `replaceAfter` in a Scenario.")
}

func spotDefaults(d reason.SpotDefaults) string {
	pods := d.Platform + " doesn't drain a spot node."
	if d.Drains {
		pods = d.Platform + " is assumed to drain a spot node when it gets the notice."
	} else if d.Shutdown > 0 {
		pods += fmt.Sprintf(" The kubelet stops the pods within %s of the notice, regardless of any PDB.", words.Duration(d.Shutdown))
	}
	return words.Sentences(pods, [...]string{
		platform.NoRefill:  "A new node comes only if an autoscaler adds one for Pending pods.",
		platform.AtNotice:  "A replacement is launched at the notice, assuming that spot capacity is available.",
		platform.AtReclaim: "A replacement is launched when the machine is gone, assuming that spot capacity is available.",
	}[d.Refill], "To override this, set `platform` or the pool's `replaceAfter` in the Scenario.")
}

func returningPod(workload string) string {
	return fmt.Sprintf("The upgrade may fail with `PodEvictionFailure`. The pods of %s tolerate a cordon, so they can be scheduled on a node that EKS is draining. "+
		"Tolerate only the taints that they need.", words.Code(workload))
}

// Protection says why an upgrade leaves a node alone.
func Protection(p *reason.Protection) string {
	const annotation = "the annotation `" + kube.AnnotationDoNotDisrupt + "`"
	const forced = "Karpenter overrides that only if the NodePool sets `terminationGracePeriod`."
	switch node := words.Code(p.Node); p.Kind {
	case reason.NodeAnnotated:
		return fmt.Sprintf("Karpenter leaves %s alone, because the node has %s.", node, annotation)
	case reason.PodAnnotated:
		return fmt.Sprintf("Karpenter leaves %s alone, because %s has %s. %s", node, p.Mention.A(), annotation, forced)
	case reason.PodHeld:
		return fmt.Sprintf("Karpenter leaves %s alone, because it checks PDBs before it starts on a node. %s %s", node, plainHold(p.Hold, p.Hold.Mention.A()), forced)
	case reason.NoneAllowed:
		if p.Unready > 0 {
			return fmt.Sprintf("The disruption budget of NodePool %s is used up by %s that %s not Ready.",
				words.Code(p.Pool), words.Count(p.Unready, "node"), words.Pick(p.Unready, "is", "are"))
		}
		return fmt.Sprintf("The disruption budgets of NodePool %s allow no drifted node to be replaced.", words.Code(p.Pool))
	case reason.ConfigPoolPaused:
		return fmt.Sprintf("MachineConfigPool %s is paused, so its nodes are not updated.", words.Code(p.Pool))
	}
	return unworded(p.Kind)
}

// ScaleUp says what the node autoscalers do about a Pending pod. It is "" if the cluster has none.
func ScaleUp(s reason.ScaleUp) string {
	if s.Pool != "" {
		return fmt.Sprintf("Node pool %s adds a node for the pod at +%s.", words.Code(s.Pool), words.Duration(s.ReadyAt))
	}
	var sentences []string
	add := func(holds bool, format string, args ...any) {
		if holds {
			sentences = append(sentences, words.Sentence(fmt.Sprintf(format, args...)))
		}
	}
	add(s.TooLargeForFargate, "Fargate runs no pod that requests more than 16 CPUs or 120Gi of memory.")
	add(s.Limited != "", "Another node would take NodePool %s over its limits (%s).", words.Code(s.Limited), words.Code(s.Limits))
	add(s.Karpenter != "", "Karpenter reports: %s", s.Karpenter)
	add(s.Declined, "The autoscaler reports: pod didn't trigger scale-up: %s", s.Message)
	h := s.Unhealthy
	add(h.Unready > 0, "The Cluster Autoscaler has halted, because %d of %d nodes are not Ready. It adds no nodes while more than %d nodes and more than %d%% are unready.",
		h.Unready, h.Nodes, h.MostUnready, h.MostPercent)
	add(s.OtherPools, "The input has no Nodes, so the cluster may have other nodes or NodePools that suit the pod.")
	add(s.Unmodeled != reason.NoScaler && !s.OtherPools, "%s may add a type of node that is not in the input.", words.Capital(string(s.Unmodeled)))
	return words.Sentences(sentences...)
}
