package kubelet

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// template identifies one revision of an owner's pod template.
type template struct {
	owner    int
	revision uint64
}

func templateOf(p *cluster.Pod) template { return template{p.Owner, p.Revision} }

func (t template) compare(other template) int {
	return cmp.Or(cmp.Compare(t.owner, other.owner), cmp.Compare(t.revision, other.revision))
}

// startupOf returns how long a pod, or a replacement for it, takes to start.
func (c *Controller) startupOf(p *cluster.Pod) reason.Startup {
	if _, broken := slices.BinarySearchFunc(c.broken, templateOf(p), template.compare); broken {
		return reason.Startup{Ready: cluster.Never, Basis: reason.ByFailures}
	}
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
	const override = " To override this, add an annotation such as `" + kube.AnnotationStartup + ": 45s` to the pod template."
	switch {
	case s.Basis == reason.ByAnnotation:
	case s.Basis == reason.ByFailures:
		in.Note(item, problem.Note, problem.StartupDump, path,
			"New %s pods are assumed never to become Ready, because every pod with the same template is failing in the dump.", words.Code(root.Name))
	case s.Ready == cluster.Never:
		in.Note(item, problem.Note, problem.StartupProbes, path+".initContainers",
			"%s pods never become Ready because an init container sleeps indefinitely.", words.Code(root.Name))
	case s.Basis == reason.ByDump:
		in.Note(item, problem.Note, problem.StartupDump, path,
			"New %s pods are assumed to become Ready %s after scheduling, based on %s in the input."+override,
			words.Code(root.Name), words.Duration(s.Ready),
			words.Pick(root.Listed.Timed, "the startup time of 1 pod", "the median startup time of "+words.Count(root.Listed.Timed, "pod")))
	case s.Basis == reason.ByProbes:
		in.Explain(item, problem.Note, problem.StartupProbes, path+".containers", reason.ProbedStartup{Workload: root.Name, Startup: s})
	case s.Ready == 0:
		in.Note(nil, problem.Note, problem.StartupAssumed, "", "New pods without probes are assumed to become Ready as soon as they are scheduled. "+
			"Real pods need time to pull images and start. To override this, set `startup` in the Scenario, or add the `%s` annotation to a pod template.",
			kube.AnnotationStartup)
	default:
		in.Note(nil, problem.Note, problem.StartupAssumed, "",
			"New pods without probes are assumed to become Ready %s after scheduling, based on the Scenario's `startup` field.",
			words.Duration(s.Ready))
	}
	if s.Gates {
		in.Note(item, problem.Note, problem.ReadinessGates, path+".readinessGates",
			"The readiness gates of %s are assumed to pass immediately. If the controller that sets them is slow or missing, "+
				"the pods become Ready later or not at all.", words.Code(root.Name))
	}
	if s.UntimedInit {
		in.Note(item, problem.Note, problem.InitContainers, path+".initContainers",
			"The init containers of %s are assumed to finish instantly, except for those that only run `sleep`."+override, words.Code(root.Name))
	}
}
