package sim

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/control/scheduler"
)

// builder turns the input's objects into the cluster's initial state.
type builder struct {
	cluster   *cluster.Cluster
	snapshot  *Snapshot
	nodes     map[string]*cluster.Node
	workloads map[string]*cluster.Workload
	inferred  []string
	former    map[string]*cluster.Workload // the owners of finished and abandoned pods, if they aren't in the input
	adopters  []*cluster.Workload          // the workloads that adopt matching pods that have no owner

	triedNodes, knowsNodes bool // The input's nodes have been added, and there were some.

	deployments []*manifest.Item
	dumped      map[dumpedKind]bool // It is filled on first use.
}

// dumpedKind is a kind of which a file has objects from a live cluster.
type dumpedKind struct {
	file *manifest.File
	kind string
}

// takeInObjects loads the input's objects into the cluster. A Snapshot caches the result,
// so this function may depend only on what Snapshot.restore compares.
func takeInObjects(c *cluster.Cluster, snapshot *Snapshot) {
	b, items := newBuilder(c), c.Input.Items
	if c.Spec.Placement != nil {
		items = largestFirst(items)
	}
	b.snapshot = snapshot
	b.takeIn(items)
	c.Load()
}

func newBuilder(c *cluster.Cluster) *builder {
	return &builder{cluster: c, nodes: map[string]*cluster.Node{}, workloads: map[string]*cluster.Workload{}, former: map[string]*cluster.Workload{}}
}

// takeIn adds objects to the cluster. The first call must have all the Nodes.
func (b *builder) takeIn(items []*manifest.Item) {
	var nodes, claims, workloads, schedules, opaque, idle, others []*manifest.Item
	c := b.cluster
	pods, needsNodes := make([]*manifest.Item, 0, len(items)), len(c.Spec.Events) > 0 && c.Spec.Placed().Only == ""
	for _, item := range items {
		if !admission.For(c).PassesGate(item) {
			continue
		}
		switch object := item.Object.(type) {
		case *kube.Node:
			nodes = append(nodes, item)
		case *kube.Pod:
			pods = append(pods, item)
		case *kube.Claim:
			claims = append(claims, item)
		case *kube.PersistentVolume:
			c.AddVolume(object, item)
		case *kube.Opaque:
			opaque = append(opaque, item)
		case *kube.Deployment, *kube.ArgoRollout:
			workloads, b.deployments = append(workloads, item), append(b.deployments, item)
		case *kube.CronJob:
			workloads, schedules = append(workloads, item), append(schedules, item)
		case *kube.DaemonSet: // It may be kured, which has a reboot window.
			workloads, schedules = append(workloads, item), append(schedules, item)
		case kube.Workload:
			workloads = append(workloads, item)
		case dialect.Scheduled:
			schedules = append(schedules, item)
		case *manifest.Command, *kube.NodeConfig:
			needsNodes = c.Spec.Placed().Only == ""
		case *manifest.Gates:
			admission.For(c).NoteGates(item)
		case *manifest.Scenario:
		case kube.Autoscaling:
			if c.Spec.Placed().AtMinimum {
				idle = append(idle, item)
			} else {
				others = append(others, item)
			}
		default:
			others = append(others, item)
		}
	}
	b.addOthers(others)
	b.addClaims(claims)
	refused := func(item *manifest.Item) bool { return !admission.For(c).PassesPriority(item) }
	workloads, pods = slices.DeleteFunc(workloads, refused), slices.DeleteFunc(pods, refused)
	if !b.triedNodes {
		b.triedNodes, b.knowsNodes = true, b.addNodes(nodes)
	}
	if !b.knowsNodes && (needsNodes || len(pods)+len(workloads)+len(opaque) > 0) {
		b.addSampleNodes(slices.Concat(workloads, pods))
	}
	for _, item := range workloads {
		b.workload(item)
	}
	b.scaleToMinimum(idle)
	room := len(pods) + len(pods)/8 // Leave room for the pods that the simulation will add.
	c.Pods = make([]*cluster.Pod, 0, room)
	cluster.Find[*scheduler.Controller](c).Expect(room)
	var finished, abandoned []*manifest.Item
	for _, item := range pods {
		switch {
		case item.Object.(*kube.Pod).Status.Terminal():
			finished = append(finished, item)
		case b.isAbandoned(item):
			abandoned = append(abandoned, item)
		default:
			b.pod(item, b.ownerOf(item))
		}
	}
	for _, item := range abandoned {
		b.pod(item, b.ownerOrFormer(item))
	}
	b.completeWorkloads()
	b.addOpaque(opaque)
	for _, item := range finished {
		b.finishedPod(item)
	}
	for _, item := range schedules {
		if _, isCronJob := item.Object.(*kube.CronJob); !isCronJob {
			control.AddSchedules(c, item)
		} else if w := b.workloads[item.ID]; w != nil {
			control.AddCronSchedule(c, w)
		}
	}
}

// addOthers loads the remaining objects. It adds default PriorityClasses one at a time, because admission accepts only the first.
func (b *builder) addOthers(items []*manifest.Item) {
	isDefault := func(item *manifest.Item) bool {
		class, isClass := item.Object.(*kube.PriorityClass)
		return isClass && class.GlobalDefault
	}
	b.cluster.AddObjects(slices.DeleteFunc(slices.Clone(items), isDefault)...)
	for _, item := range items {
		if isDefault(item) && admission.For(b.cluster).PassesPriority(item) {
			b.cluster.AddObjects(item)
		}
	}
}

// addClaims loads the PVCs from a live cluster first, because they already count toward a quota.
func (b *builder) addClaims(items []*manifest.Item) {
	for _, live := range []bool{true, false} {
		for _, item := range items {
			if claim := item.Object.(*kube.Claim); claim.Metadata.Live() == live && admission.For(b.cluster).PassesClaim(nil, claim, item) {
				b.cluster.AddClaim(claim, item)
			}
		}
	}
}
