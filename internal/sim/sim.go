// Package sim builds a cluster from a text, gives it its controllers, and steps it on a virtual clock
// that jumps from one event to the next. The rules of Kubernetes are the controllers'.
package sim

import (
	"cmp"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/control/machineconfig"
	"github.com/kubewhen/kubewhen/internal/sim/control/scheduler"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Options are what a run needs besides its input.
type Options struct {
	Now time.Time // the start, unless the Scenario has one
	// Profile, if set, replaces the text's profile and its latency overrides.
	Profile *latency.Profile
	// Ties, if set, replaces the text's.
	Ties *Ties
	// Snapshot, if set, spares runs of the same objects from each taking them in. It changes no result.
	Snapshot *Snapshot
}

// Simulation is a run under way.
type Simulation struct {
	cluster   *cluster.Cluster
	snapshot  *Snapshot
	settled   *cluster.Cluster // a copy, as it stood once the start had settled
	versioned *manifest.Item   // the Node that gives the version, if any
	guard     *runawayGuard    // nil in a what-if, whose end is not known ahead
	openEnded bool             // it lasts for as long as there are consequences
}

// New prepares a run. Nothing happens until Step is called.
func New(input *manifest.Input, options Options) *Simulation {
	var spec scenario.Spec
	if input.Scenario != nil {
		spec = input.Scenario.Object.(*manifest.Scenario).Spec
	}
	start := options.Now.UTC().Truncate(time.Second)
	if !spec.Start.IsZero() {
		start = spec.Start.Time
	}
	if options.Ties != nil {
		spec.Seed, spec.Pack = &options.Ties.Seed, options.Ties.Pack
	}
	var versioned *manifest.Item
	if spec.KubernetesVersion.Minor == 0 {
		spec.KubernetesVersion, versioned = newestKubelet(input)
	}
	c := cluster.New(input, spec, start, controllers()...)
	if !scenario.ValidStart(start) {
		c.Start = time.Unix(0, 0).UTC()
		c.Note(nil, problem.Error, problem.Invalid, "", "The start must lie in the years 1970 to 2199. Give one, or set spec.start in a Scenario.")
	}
	installProfile(c, options.Profile)
	s := &Simulation{cluster: c, versioned: versioned, guard: newRunawayGuard(input, start)}
	if len(c.History.Diagnostics) == 0 { // a snapshot holds only the objects' own
		s.snapshot = options.Snapshot
	}
	return s
}

func newestKubelet(input *manifest.Input) (newest scenario.Version, from *manifest.Item) {
	for _, item := range input.Items {
		node, isNode := item.Object.(*kube.Node)
		if !isNode || node.Status.NodeInfo.KubeletVersion == "" {
			continue
		}
		var version scenario.Version
		if version.Decode(tree.Str(node.Status.NodeInfo.KubeletVersion)) == nil && version.Minor > newest.Minor {
			newest, from = version, item
		}
	}
	return newest, from
}

func installProfile(c *cluster.Cluster, override *latency.Profile) {
	var profile latency.Profile
	if item := c.Input.Find(manifest.NodeConfigKey); item != nil {
		profile = latency.Profile(item.Object.(*kube.NodeConfig).Spec.WorkerLatencyProfile)
	}
	if override != nil {
		profile, c.Spec.Latency = *override, latency.Overrides{}
	}
	if c.Spec.Latency != (latency.Overrides{}) {
		c.Note(c.Input.Scenario, problem.Note, problem.Unsupported, "spec.latency",
			"Custom timings are unsupported on OpenShift, which offers only its three profiles. "+
				"On other clusters they are flags of the kubelet, the controller manager and the API server.")
	}
	machineconfig.Install(c, profile)
}

// Finish steps to the end. It returns the cluster as it is then, and as it stood once the start had settled.
// Nothing changes either again, and the result package reads them.
func (s *Simulation) Finish() (end, settled *cluster.Cluster) {
	for s.Step() {
	}
	return s.cluster, cmp.Or(s.settled, s.cluster)
}

// Settle steps until the start has settled, and returns the cluster as it stood then.
func (s *Simulation) Settle() *cluster.Cluster {
	for !s.HasSettled() {
		s.Step()
	}
	return cmp.Or(s.settled, s.cluster)
}

// HasSettled reports whether the start has settled, or the run has been stopped before that.
func (s *Simulation) HasSettled() bool {
	return s.settled != nil || s.cluster.Stage == cluster.Finished
}

// Step does one small piece of work, and reports whether there is more.
func (s *Simulation) Step() bool {
	c := s.cluster
	c.Steps++
	switch {
	case c.Stage == cluster.Finished:
	case c.Stage == cluster.Building:
		s.build()
	case s.stopIfOverLimit():
	case c.Stage > cluster.Placing && c.FireTimer():
	case c.Work():
	default:
		s.advance()
	}
	return s.cluster.Stage != cluster.Finished
}

func (s *Simulation) build() {
	if restored := s.snapshot.restore(s.cluster); restored != nil {
		s.cluster = restored
	} else {
		takeInObjects(s.cluster, s.snapshot)
		s.snapshot.keep(s.cluster)
	}
	c, text := s.cluster, player{cluster: s.cluster}
	c.End = text.plannedEnd()
	if s.versioned != nil && c.Spec.Minor() != scenario.LatestMinor {
		c.Assume(s.versioned, "status.nodeInfo.kubeletVersion", "The control plane is taken to be Kubernetes 1.%d, like the newest kubelet. "+
			"That selects the node-failure timings. A Scenario's kubernetesVersion says otherwise.", c.Spec.Minor())
	}
	c.RunScript(cluster.Script{Lines: c.Input.Script})
	for _, schedule := range c.Schedules {
		if schedule.Workload != cluster.None { // a pasted patch may have changed it
			version := c.Workloads[schedule.Workload].Cron.Current()
			schedule.Follow(version.Schedule, version.Anchor)
		}
	}
	c.Place()
}

// advance moves on once nothing more can happen at this instant.
func (s *Simulation) advance() {
	c := s.cluster
	switch next := c.NextTimer(); {
	case c.Stage == cluster.Placing:
		c.Command()
	case c.Stage == cluster.Commanding:
		c.Stage = cluster.Running
		s.settled = c.Fork()
		c.Begin()
	case next <= c.End:
		c.Now = next
	case s.openEnded && s.extend():
	default:
		c.Now = c.End
		c.Conclude()
	}
}

// extend moves the end to the last consequence, and reports whether that is later.
func (s *Simulation) extend() bool {
	end := s.cluster.End
	unschedulable := cluster.Find[*scheduler.Controller](s.cluster).CountWaiting()
	s.cluster.End = max(end, control.LastConsequence(s.cluster, unschedulable))
	return s.cluster.End > end
}

// Progress is the part of the run that is done.
func (s *Simulation) Progress() float64 {
	return max(float64(s.cluster.Now)/float64(max(s.cluster.End, 1)), nearestLimit(s.cluster).fraction)
}
