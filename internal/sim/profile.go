package sim

import (
	"errors"
	"fmt"
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/words"
)

// How long the parts of a profile change take. OpenShift promises nothing, so these are stated as assumptions.
const (
	controlPlaneRollout = 10 * time.Minute
	rebootTime          = 3 * time.Minute
)

// Phase is the state of the latency profile from one moment on.
type Phase struct {
	From            Time
	Wanted, Running latency.Profile // in the Node config; on the control plane
	Timings         latency.Timings
	// The conditions WorkerLatencyProfileProgressing, Complete and Degraded, and their reason.
	Progressing, Complete, Degraded bool
	Reason                          string
}

// rollout is the work of OpenShift's operators.
type rollout struct {
	landing  latency.Profile // the revision that the control plane is rolling out
	rolling  bool
	kubelet  time.Duration // the status update frequency that the workers are given
	workers  []int         // still to be rebooted
	updating bool
	stuckOn  string // a drained worker that is down, and so cannot take its new configuration
	from     origin
}

// PhaseAt returns the profile's state at a moment.
func (r *Run) PhaseAt(t Time) Phase {
	return r.Phases[max(0, sort.Search(len(r.Phases), func(i int) bool { return r.Phases[i].From > t })-1)]
}

// Timings are those in force now.
func (r *Run) Timings() latency.Timings { return r.Phases[len(r.Phases)-1].Timings }

func (r *Run) installProfile(override *latency.Profile) {
	var profile latency.Profile
	if item := r.Input.Find(manifest.NodeConfigKey); item != nil {
		profile = latency.Profile(item.Object.(*kube.NodeConfig).Spec.WorkerLatencyProfile)
	}
	if override != nil {
		profile, r.Spec.Latency = *override, latency.Overrides{}
	}
	if r.Spec.Latency != (latency.Overrides{}) {
		r.note(r.Input.Scenario, problem.Note, "unsupported", "spec.latency",
			"Custom timings are unsupported on OpenShift, which offers only its three profiles. On other clusters they are flags of the kubelet, the controller manager and the API server.")
	}
	r.rollout.kubelet = profile.Timings(r.Spec.Minor()).StatusUpdate
	r.enterPhase(profile, profile)
}

func (r *Run) enterPhase(wanted, running latency.Profile) {
	phase := Phase{From: r.Now, Wanted: wanted, Running: running, Timings: running.Timings(r.Spec.Minor()).With(r.Spec.Latency)}
	switch {
	case wanted == latency.Unset:
		phase.Complete, phase.Reason = true, "ProfileEmpty"
	case latency.Extreme(running, wanted):
		phase.Degraded, phase.Reason = true, "ProfileUpdateProhibited"
	case wanted != running || r.rollout.rolling:
		phase.Progressing, phase.Reason = true, "ProfileUpdateTriggered"
	default:
		phase.Complete, phase.Reason = true, "ProfileUpdated"
	}
	if r.Phases = append(r.Phases, phase); len(r.Phases) > 1 {
		r.Events = append(r.Events, Event{r.Now, "KubeControllerManager/cluster", phase.Reason, phase.Conditions(), phase.Degraded})
	}
}

// Conditions spells them as oc prints them.
func (p Phase) Conditions() string {
	status := func(holds bool) string { return words.Capital(fmt.Sprint(holds)) }
	return "WorkerLatencyProfileProgressing=" + status(p.Progressing) + ", WorkerLatencyProfileComplete=" + status(p.Complete) +
		", WorkerLatencyProfileDegraded=" + status(p.Degraded)
}

func (r *Run) changeProfile(wanted latency.Profile, from origin) error {
	now := r.PhaseAt(r.Now)
	if latency.Extreme(now.Wanted, wanted) {
		return errors.New(latency.Refusal(now.Wanted, wanted) + ". Change to it first, let that finish, then change again")
	}
	if wanted == now.Wanted {
		return nil
	}
	r.assume(from.Item, from.Path, "A profile change is assumed to reach the API server and the controller manager after %s, and each worker to take %s to reboot once drained. Pods that exist keep their old toleration seconds.",
		words.Duration(controlPlaneRollout), words.Duration(rebootTime))
	r.rollout.from = from
	r.rollControlPlane(wanted)
	r.enterPhase(wanted, now.Running)
	if frequency := wanted.Timings(r.Spec.Minor()).StatusUpdate; frequency != r.rollout.kubelet {
		r.rollout.kubelet, r.rollout.workers = frequency, nil
		for _, n := range r.Nodes {
			if isWorker(n.Labels) {
				r.rollout.workers = append(r.rollout.workers, n.ID)
			}
		}
		r.updateNextWorker()
	}
	return nil
}

// rollControlPlane starts a revision, unless one is under way: a new value waits for that.
func (r *Run) rollControlPlane(wanted latency.Profile) {
	if !r.rollout.rolling {
		r.rollout.rolling, r.rollout.landing = true, wanted
		r.setTimer(r.after(controlPlaneRollout), profileLands, None)
	}
}

func (r *Run) landProfile() {
	wanted, landed := r.PhaseAt(r.Now).Wanted, r.rollout.landing
	if r.rollout.rolling = false; wanted != landed {
		r.rollControlPlane(wanted)
	}
	r.enterPhase(wanted, landed)
	r.admission++
	if !r.controllersDown() {
		r.restartControllers()
	}
}

func isWorker(labels kube.Labels) bool {
	_, master := labels["node-role.kubernetes.io/master"]
	_, controlPlane := labels["node-role.kubernetes.io/control-plane"]
	return !master && !controlPlane
}

func (r *Run) updateNextWorker() {
	for !r.rollout.updating && len(r.rollout.workers) > 0 {
		n := r.Nodes[r.rollout.workers[0]]
		if r.rollout.workers = r.rollout.workers[1:]; !n.Deleted {
			r.rollout.updating = true
			r.drain([]*Node{n}, &Drain{origin: origin{Item: r.rollout.from.Item, Path: r.rollout.from.Path, Cutoff: Never, WindowEnd: Never}, Removal: thorough, forRollout: true})
		}
	}
}

func (r *Run) reboot(n *Node) {
	if !n.Deleted && (n.Dead || n.reports != Ready) {
		r.rollout.stuckOn = n.Name
		r.note(r.rollout.from.Item, problem.Warning, "rollout-stalled", r.rollout.from.Path, "%s is down when its turn comes, so the profile's rollout waits for it to recover.", n.Name)
		return
	}
	r.log(n.object(), "Reboot", "Node will reboot into the new kubelet configuration")
	r.Fail(n)
	n.rebooting = true
	r.setTimer(r.after(rebootTime), nodeRebooted, n.ID)
}

// resumeRollout follows the recovery or deletion of a node.
func (r *Run) resumeRollout(n *Node) {
	if r.rollout.stuckOn == n.Name {
		r.rollout.stuckOn = ""
		r.setTimer(r.Now, nodeRebooted, n.ID)
	}
}

func (r *Run) finishReboot(n *Node) {
	if !n.Deleted && !n.rebooting { // it was down for another reason, so the reboot is still to do
		r.reboot(n)
		return
	}
	if n.rebooting = false; !n.Deleted {
		r.recover(n)
		r.cordon(n, false)
	}
	r.rollout.updating = false
	r.updateNextWorker()
}
