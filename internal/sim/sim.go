// Package sim builds a cluster from the input, attaches its controllers, and steps it on a virtual clock
// that jumps from one event to the next. The controllers implement the behavior of Kubernetes.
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

// Options are the settings that a simulation needs besides its input.
type Options struct {
	Now time.Time // the start time, unless the Scenario sets one
	// AtOldDump is set if nobody chose Now, which is just the current time. A dump that is clearly old then starts at the time when it was taken.
	AtOldDump bool
	// Profile, if set, replaces the input's latency profile, its overrides and the control plane's flags.
	Profile *latency.Profile
	// Ties, if set, replaces the Scenario's seed and pack settings.
	Ties *Ties
	// Placement, if set, replaces the Scenario's placement. The zero value leaves the pods to the scheduler.
	Placement *scenario.Placement
	// Snapshot, if set, lets simulations of the same objects skip loading them again. It never changes a result.
	Snapshot *Snapshot
}

// Simulation is a simulation in progress.
type Simulation struct {
	cluster   *cluster.Cluster
	snapshot  *Snapshot
	isolator  *Isolator        // set if the cluster already has the objects that all workloads share
	settled   *cluster.Cluster // a copy from when the initial state had settled
	versioned *manifest.Item   // the Node that gives the version, if any
	flags     map[string]givenFlag
	guard     *runawayGuard // nil in a what-if, whose end is not known ahead
	atDump    bool          // The simulation starts when the dump was taken, rather than at the current time.
	openEnded bool          // The simulation lasts until nothing more happens.
}

// New prepares a simulation. Nothing happens until Step is called.
func New(input *manifest.Input, options Options) *Simulation {
	var spec scenario.Spec
	if input.Scenario != nil {
		spec = input.Scenario.Object.(*manifest.Scenario).Spec
	}
	if _, stated := spec.FeatureGates[scenario.Gate]; !stated && input.Find(manifest.GatesID) != nil {
		spec.FeatureGates = map[string]bool{scenario.Gate: input.Find(manifest.GatesID).Object.(*manifest.Gates).Comparisons}
	}
	spec.NodePools = spec.WithPools(input.Pools)
	start, atDump := startOf(input, &spec, options)
	if options.Ties != nil {
		spec.Seed, spec.Pack = &options.Ties.Seed, options.Ties.Pack
	}
	spec.Placement = cmp.Or(options.Placement, spec.Placement)
	if spec.Placed() == (scenario.Placement{}) {
		spec.Placement = nil
	}
	if spec.Placed().Only != "" { // A constructed placement stands for the workload's rules, so its results must not depend on chance.
		spec.Seed = nil
	}
	var versioned *manifest.Item
	if spec.KubernetesVersion.Minor == 0 {
		spec.KubernetesVersion, versioned = newestKubelet(input)
	}
	c := cluster.New(input, spec, start, controllers()...)
	if !scenario.ValidStart(start) {
		c.Start = time.Unix(0, 0).UTC()
		c.Note(nil, problem.Error, problem.Invalid, "",
			"The simulation's start time must be between the years 1970 and 2199. Choose a time in that range, or set `spec.start` in a Scenario.")
	}
	var flags map[string]givenFlag
	if options.Profile == nil {
		flags = findFlags(input)
	}
	c.Flags, c.DumpSeen = valuesOf(flags), seenAt(c)
	installProfile(c, options.Profile)
	s := &Simulation{cluster: c, flags: flags, versioned: versioned, atDump: atDump, guard: newRunawayGuard(input, start)}
	if len(c.History.Diagnostics) == 0 { // Restoring a snapshot would lose the diagnostics added above.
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
			"OpenShift doesn't support custom timings, only its three worker latency profiles. "+
				"On other clusters, you set these timings with flags on the kubelet, the controller manager and the API server.")
	}
	machineconfig.Install(c, profile)
}

// Finish runs the simulation to its end. It returns the final cluster, and the cluster as it was when its initial state had settled.
// Neither changes afterward. The result package reads them.
func (s *Simulation) Finish() (end, settled *cluster.Cluster) {
	for s.Step() {
	}
	return s.cluster, cmp.Or(s.settled, s.cluster)
}

// Settle runs the simulation until the initial state has settled, and returns the cluster as it was then.
func (s *Simulation) Settle() *cluster.Cluster {
	for !s.HasSettled() {
		s.Step()
	}
	return cmp.Or(s.settled, s.cluster)
}

// HasSettled reports whether the initial state has settled, or the simulation stopped before that.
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
	script := s.cluster.Input.Script
	if s.cluster.Spec.Placed().Only != "" {
		script = s.takeInOneWorkload()
	} else if restored := s.snapshot.restore(s.cluster); restored != nil {
		s.cluster = restored
	} else {
		takeInObjects(s.cluster, s.snapshot)
		s.snapshot.keep(s.cluster)
	}
	c, events := s.cluster, player{cluster: s.cluster}
	c.End = events.plannedEnd()
	if s.versioned != nil && c.Spec.Minor() != scenario.LatestMinor {
		c.Assume(s.versioned, "status.nodeInfo.kubeletVersion",
			"The control plane is assumed to run Kubernetes 1.%d, like the newest kubelet. The version determines the node failure timings. "+
				"To override it, set `kubernetesVersion` in a Scenario.", c.Spec.Minor())
	}
	noteStart(c, s.atDump)
	noteFlags(c, s.flags)
	c.RunScript(cluster.Script{Lines: script})
	if c.Spec.Placed().Only == "" {
		findInertRules(c)
	}
	for _, schedule := range c.Schedules {
		if schedule.Workload != cluster.None { // A pasted kubectl patch may have changed the CronJob.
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

// extend moves the end to the time of the last pending consequence, and reports whether the end moved.
func (s *Simulation) extend() bool {
	end := s.cluster.End
	unschedulable := cluster.Find[*scheduler.Controller](s.cluster).CountWaiting()
	s.cluster.End = max(end, control.LastConsequence(s.cluster, unschedulable))
	return s.cluster.End > end
}

// Progress returns the fraction of the simulation that is done.
func (s *Simulation) Progress() float64 {
	return max(float64(s.cluster.Now)/float64(max(s.cluster.End, 1)), nearestLimit(s.cluster).fraction)
}
