package scheduler

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Caveats lists the features that are not modeled but could change where a pod is scheduled. Paths are relative to the item that defines the pod's spec.
func Caveats(c *cluster.Cluster, p *cluster.Pod) (caveats []reason.Caveat) {
	spec := p.Shape.Spec
	item, path := c.Written(p)
	add := func(kind reason.CaveatKind, field, name string) {
		caveats = append(caveats, reason.Caveat{Kind: kind, Path: path + field, Name: name})
	}
	if HidesRules(c.Root(p).Item) {
		add(reason.HiddenRules, "", "")
	}
	if originOf(c, p) == kube.FromTable && item.Kind == "Pod" {
		add(reason.TableRow, "", "")
	}
	if caveat, found := volumeCaveat(c, p); found {
		caveat.Path = path + ".volumes"
		caveats = append(caveats, caveat)
	}
	if len(spec.ResourceClaims) > 0 {
		add(reason.ResourceClaims, ".resourceClaims", "")
	}
	if spec.RuntimeClassName != "" && !c.Input.Mentions("RuntimeClass") && c.Root(p).Object != nil && (p.Item == nil || !p.Meta.Live()) {
		add(reason.UnknownRuntimeClass, ".runtimeClassName", spec.RuntimeClassName)
	}
	if restartsAll(spec.InitContainers) || restartsAll(spec.Containers) {
		add(reason.RestartAllContainers, ".containers", "")
	}
	if spec.SchedulingGroup != nil {
		add(reason.GangScheduling, ".schedulingGroup", "")
	}
	if !config(c).Handles(spec.SchedulerName) && spec.SchedulerName != platform.FargateScheduler {
		add(reason.OtherScheduler, ".schedulerName", spec.SchedulerName)
	}
	return caveats
}

// HidesRules reports whether a workload comes from a description that shows neither its tolerations nor its node selector, and has not been given any.
func HidesRules(workload *manifest.Item) bool {
	if workload == nil || workload.Object == nil || workload.Object.Head().Metadata.Annotations[kube.AnnotationRulesHidden] == "" {
		return false
	}
	spec, _ := kube.SpecOf(workload.Object)
	return spec != nil && spec.Tolerations == nil
}

func restartsAll(containers []kube.Container) bool {
	return slices.ContainsFunc(containers, func(c kube.Container) bool {
		return slices.Contains(c.RestartPolicyRules, kube.RestartRule{Action: "RestartAllContainers"})
	})
}

func volumeCaveat(c *cluster.Cluster, p *cluster.Pod) (caveat reason.Caveat, found bool) {
	set, isSet := c.Workloads[p.Owner].Object.(*kube.StatefulSet)
	if isSet && slices.ContainsFunc(set.Spec.VolumeClaimTemplates, func(t kube.ClaimTemplate) bool { return t.Blank() }) {
		return reason.Caveat{Kind: reason.NamelessClaims}, true
	}
	for i := range p.Shape.Spec.Volumes {
		switch v := &p.Shape.Spec.Volumes[i]; {
		case (v.PersistentVolumeClaim != nil || v.Ephemeral != nil) && v.ClaimName(p.ShortName()) == "":
			return reason.Caveat{Kind: reason.NamelessClaims}, true
		case v.Disks != kube.Disks{}:
			return reason.Caveat{Kind: reason.InlineDisk, Name: v.Name}, true
		}
	}
	for name, claim := range c.ClaimsOf(p, min(p.Bound, c.Now)) {
		if claim == nil || claim.Volume == cluster.None {
			continue
		}
		v := c.Volumes[claim.Volume]
		driver, _ := v.Driver()
		provisioner, known := kube.FindProvisioner(driver, nil)
		if v.Item != nil && !v.Metadata.Live() && known && provisioner.Reach != kube.Anywhere && v.Where() == "" {
			return reason.Caveat{Kind: reason.UnplacedVolume, Name: v.Metadata.Name, Driver: driver}, true
		}
		if item := c.FindObject("CSIDriver", driver); item != nil && item.Object.(*kube.CSIDriver).Spec.StorageCapacity &&
			v.Item == nil && claim.BoundAt == p.Bound {
			return reason.Caveat{Kind: reason.StorageCapacity, Name: name}, true
		}
	}
	return caveat, false
}

func (c *Controller) noteCaveats(p *cluster.Pod) {
	noted := c.caveatsNoted.Of(p.Owner)
	if *noted == p.Shape {
		return
	}
	*noted = p.Shape
	item, _ := c.cluster.Written(p)
	if !c.samplingNoted {
		c.samplingNoted = true
		c.cluster.Assume(nil, "", "Scheduling simulates kube-scheduler 1.37 with all nodes scored. "+
			"In a cluster with more than 100 nodes, the real scheduler scores only a sample.")
	}
	for _, caveat := range Caveats(c.cluster, p) {
		c.cluster.Explain(item, problem.Warning, problem.NotModeled, caveat.Path, reason.DoubtfulNode{Workload: c.cluster.Root(p).Name, Caveat: caveat})
	}
}

func originOf(c *cluster.Cluster, p *cluster.Pod) kube.Origin {
	if item, _ := c.Written(p); item != nil && item.Object != nil {
		return item.Object.Head().Metadata.Origin
	}
	return kube.FromManifest
}

// IsPartial reports whether the pod's spec or its node is known only from kubectl describe output or a kubectl get table.
func IsPartial(c *cluster.Cluster, p *cluster.Pod) bool {
	if p.Node != cluster.None {
		if item := c.Nodes[p.Node].Item; item != nil && item.Object.Head().Metadata.Origin == kube.FromTable {
			return true
		}
	}
	return originOf(c, p) == kube.FromDescription || originOf(c, p) == kube.FromTable
}

// GapOf guesses why the simulation could schedule a pod that is Unschedulable in the dump.
func GapOf(c *cluster.Cluster, p *cluster.Pod) reason.Gap {
	switch {
	case c.Nodes[p.Node].Item == nil:
		return reason.SampleNodes
	case IsPartial(c, p):
		return reason.PartialInput
	case len(Caveats(c, p)) > 0:
		return reason.NotModeled
	}
	return reason.MissingObjects
}

// NowFits reports whether a pod that is Unschedulable in the dump is scheduled on one of the input's nodes, because the input changes the cluster.
func NowFits(c *cluster.Cluster, p *cluster.Pod) bool {
	return !p.Unschedulable && p.Bound == 0 && p.Item != nil && p.Attempt != cluster.None && c.Nodes[p.Node].Item != nil &&
		p.Item.Object.(*kube.Pod).Unschedulable()
}

// noteDisagreement reports a pod that has just been scheduled although it is Unschedulable in the dump.
func (c *Controller) noteDisagreement(p *cluster.Pod) {
	in := c.cluster
	if !p.Unschedulable || in.Stage != cluster.Placing {
		return
	}
	node := in.Nodes[p.Node]
	// If the input changes the dumped cluster, a different result is expected. But no edit shows that the pod fits on nodes that the input doesn't have.
	if in.Input.Amended() || p.Meta.Edited() && node.Item != nil {
		p.Unschedulable = false
		if NowFits(in, p) {
			in.Explain(p.Item, problem.Note, problem.NowFits, "metadata.name", reason.NowFits{Pod: p.Mention(), Node: node.Name})
		}
		return
	}
	disagreement := reason.Disagreement{Pod: p.Mention(), Node: node.Name, Gap: GapOf(in, p)}
	if warning := in.Explain(p.Item, problem.Warning, problem.PendingInDump, "metadata.name", disagreement); warning != nil {
		warning.Quoted = p.SchedulerSaid()
	}
}
