package kubelet

import (
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// startupOf is how long a pod, or one like it, takes to start.
func (c *Controller) startupOf(p *cluster.Pod) reason.Startup {
	if stated, found := p.Meta.Annotations.Duration(kube.AnnotationStartup); found {
		return reason.Startup{Ready: stated, Basis: reason.ByAnnotation}
	}
	spec := p.Shape.Spec.Startup()
	if listed := c.cluster.Root(p).Listed; listed != nil && listed.Timed > 0 && listed.Probes == spec.Ready {
		return reason.Startup{Running: min(spec.Running, listed.Took), Ready: listed.Took, Basis: reason.ByDump}
	}
	pull := kube.Or(c.cluster.Spec.Startup, kube.Duration{}).Duration
	s := reason.Startup{Running: cluster.Add(pull, spec.Running), Ready: cluster.Add(pull, spec.Ready), Basis: reason.ByDefault,
		Gates: len(p.Shape.Spec.ReadinessGates) > 0, UntimedInit: spec.UntimedInit}
	if spec.Probed || spec.Ready > 0 {
		s.Basis = reason.ByProbes
	}
	return s
}

func (c *Controller) noteStartup(p *cluster.Pod, s reason.Startup) {
	in, root := c.cluster, c.cluster.Root(p)
	if root.Cron != nil && s.Ready == 0 {
		return
	}
	item, path := in.Written(p)
	const otherwise = " To say otherwise, annotate the pod template with " + kube.AnnotationStartup + ": 45s."
	switch {
	case s.Basis == reason.ByAnnotation:
	case s.Ready == cluster.Never:
		in.Note(item, problem.Note, problem.StartupProbes, path+".initContainers", "A pod of %s is never ready: an init container sleeps for ever.", root.Name)
	case s.Basis == reason.ByDump:
		in.Note(item, problem.Note, problem.StartupDump, path,
			"A new pod of %s is taken to be ready %s after it has a node, the median of its %s in the dump."+otherwise,
			root.Name, words.Duration(s.Ready), words.Count(root.Listed.Timed, "pod"))
	case s.Basis == reason.ByProbes:
		in.Explain(item, problem.Note, problem.StartupProbes, path+".containers", reason.ProbedStartup{Workload: root.Name, Startup: s})
	case s.Ready == 0:
		in.Note(nil, problem.Note, problem.StartupAssumed, "", "A new pod with no probes is taken to be ready as soon as it has a node. "+
			"Real pods need time to pull and boot: set startup in the Scenario, or %s on a pod template.", kube.AnnotationStartup)
	default:
		in.Note(nil, problem.Note, problem.StartupAssumed, "", "A new pod with no probes is taken to be ready after the Scenario's startup, %s.",
			words.Duration(s.Ready))
	}
	if s.Gates {
		in.Note(item, problem.Note, problem.ReadinessGates, path+".readinessGates",
			"The readiness gates of %s are assumed to be set at once. If their controller is slow or missing, its pods are ready later or never.", root.Name)
	}
	if s.UntimedInit {
		in.Note(item, problem.Note, problem.InitContainers, path+".initContainers",
			"The init containers of %s are assumed to take no time, unless they only sleep."+otherwise, root.Name)
	}
}
