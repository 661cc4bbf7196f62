package cluster

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// NewPod adds a pod that hasn't been submitted yet. The name includes the namespace.
func (x WorkloadClient) NewPod(name string, serial int, shape *placement.Shape) *Pod {
	c, w := x.c, x.w
	p := &Pod{
		Pod:  &placement.Pod{ID: len(c.Pods), Name: name, Shape: shape, Tie: Mix(w.seed, uint64(serial), uint64(c.Spec.SeedOrDefault()))},
		Meta: &w.Template.Metadata, Owner: w.ID, Serial: serial, Revision: w.Template.Fingerprint, Tracked: w.Job != nil && w.Modeled(),
		Node: None, Nominated: None, Replaces: None, ReplacedBy: None, Attempt: None, eviction: None, ExitCode: None,
		Created: c.Now, Bound: Never, Mounted: Never, Started: Never, ReadyAt: Never, Transition: Never,
		Deleted: Never, GraceEnds: Never, Stopped: Never, Gone: Never,
	}
	if root := c.Root(p); hasSuffixAfter(p.ShortName(), root.Name) && !root.KeepsName(p) {
		p.Workload = root.Name
	}
	c.Pods, c.listedPods, w.Pods = append(c.Pods, p), append(c.listedPods, p.ID), append(w.Pods, p.ID)
	c.PodCount++
	w.Active++
	c.Pod(p).nameClaims()
	return p
}

// hasSuffixAfter reports whether the name is the prefix, a dash and something more.
func hasSuffixAfter(name, prefix string) bool {
	rest, hasPrefix := strings.CutPrefix(name, prefix)
	return hasPrefix && strings.HasPrefix(rest, "-")
}

// PodsMade counts the workload's pods that were created with a generated name or are listed in the input.
func (w *Workload) PodsMade() int { return w.made }

// NextPodName generates the name of the workload's next pod. The infix follows the workload's name.
func (w *Workload) NextPodName(infix string) string {
	// The stride shares no factor with the number of suffixes, so names do not repeat.
	const longestPrefix, stride = 58, 5_466_851
	prefix := w.Name + infix
	if len(prefix) > longestPrefix {
		infix = strings.TrimPrefix(infix, "-")
		prefix = prefix[:longestPrefix-len(infix)] + infix
	}
	return prefix + kube.Suffix(w.seed%(1<<32)+uint64(w.made)*stride, 5)
}

// NewGeneratedPod is like NewPod, for a name that NextPodName returned.
func (x WorkloadClient) NewGeneratedPod(name string, serial int, shape *placement.Shape) *Pod {
	w := x.w
	p := x.NewPod(w.Namespace+"/"+name, serial, shape)
	w.made++
	if x.c.Input.TellsJobsApart { // The pod's owner may change, so the event's message can't be built later.
		x.c.Log(w.Key(), podCreated.Reason, "Created pod: "+p.ShortName())
	} else {
		podCreated.Log(x.c, p.ID)
	}
	return p
}

var podCreated = &Wording{"SuccessfulCreate", func(c *Cluster, id int) (string, string) {
	return c.Workloads[c.Pods[id].Owner].Key(), "Created pod: " + c.Pods[id].ShortName()
}}
