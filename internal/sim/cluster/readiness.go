package cluster

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Start records when the pod's containers started.
func (x PodClient) Start(at Time) {
	x.p.Started, x.p.Transition = at, at
	if job := x.c.Workloads[x.p.Owner].Job; job != nil && !x.p.Stuck {
		job.FirstRan = min(job.FirstRan, at)
	}
}

// Post records whether the kubelet considers the pod Ready.
func (x PodClient) Post(ready bool) {
	x.p.passing = ready
	x.refresh()
}

// Settle marks the pod as Ready since a time before the simulation started. Its minReadySeconds counts from then if that time is exact.
// Otherwise it is assumed to be available.
func (x PodClient) Settle(since Time, exact bool) {
	x.Post(true)
	if x.p.Ready {
		x.p.Transition, x.p.settled = since, !exact
	}
}

// Mark records that the node controller marked the pod as not Ready, or that the kubelet has cleared that mark.
func (x PodClient) Mark(notReady bool) {
	x.p.marked = notReady
	x.refresh()
}

// Crash records that a container has failed, and waits to be restarted in place.
func (x PodClient) Crash() {
	x.p.Transition = x.c.Now
	x.Post(false)
}

// Marked reports whether the node controller has marked the pod as not Ready, overriding its kubelet.
func (p *Pod) Marked() bool { return p.marked }

// Restart counts a restart of the container that crashed.
func (x PodClient) Restart() {
	x.p.Restarts++
	x.changed()
}

// AvailableAt returns when a pod will have been Ready for its controller's minReadySeconds. It returns Never if the pod isn't Ready.
func (c *Cluster) AvailableAt(p *Pod) Time {
	switch {
	case !p.Ready:
		return Never
	case p.settled:
		return 0
	}
	return max(0, p.Transition+c.Workloads[p.Owner].MinReady)
}

// refresh updates the pod's readiness and its workload's counts after a change to the pod or its node.
func (x PodClient) refresh() {
	c, p := x.c, x.p
	if ready := p.Active() && p.passing && !p.marked; ready != p.Ready {
		p.Ready, p.Transition, p.settled = ready, c.Now, false
		p.ReadyAt = min(p.ReadyAt, c.Now)
		x.countReady(c.Workloads[p.Owner], ready)
		x.changed()
	}
	x.countLive(p.Ready && c.Nodes[p.Node].Up())
}

func (x PodClient) countLive(live bool) {
	c, p := x.c, x.p
	if live == p.live {
		return
	}
	root := c.Root(p)
	p.live = live
	if live {
		root.live++
	} else {
		root.live--
	}
	change := history.ReplicaChange{At: c.Now, Workload: root.ID, Live: root.live, Fell: !live}
	if last := len(c.History.Replicas) - 1; last >= 0 && c.History.Replicas[last].At == c.Now && c.History.Replicas[last].Workload == root.ID && c.History.Replicas[last].Fell == change.Fell {
		c.History.Replicas[last] = change
	} else {
		c.History.Replicas = append(c.History.Replicas, change)
	}
}

// warming lists the pods that may have been Ready for less than minReady. It is replaced, never modified, because forks share it.
type warming struct {
	pods     []int
	minReady Time
}

func (x PodClient) countReady(w *Workload, ready bool) {
	if !ready {
		w.Ready--
		return
	}
	w.Ready++
	if w.warming != nil && !slices.Contains(w.warming.pods, x.p.ID) {
		w.warming = &warming{append(slices.Clip(w.warming.pods), x.p.ID), w.warming.minReady}
	}
}

// Available counts the workload's own pods that have been Ready for minReadySeconds. It requests a sync for when the next pod becomes available.
func (x WorkloadClient) Available() int {
	c, w := x.c, x.w
	if w.MinReady == 0 {
		return int(w.Ready)
	}
	suspects, still := w.Pods, &warming{minReady: w.MinReady}
	if w.warming != nil && w.warming.minReady == w.MinReady {
		suspects = w.warming.pods
	}
	for _, id := range suspects {
		if p := c.Pods[id]; p.Ready && p.Owner == w.ID && c.AvailableAt(p) > c.Now {
			still.pods = append(still.pods, id)
			c.Workload(c.Workloads[w.Root]).EnqueueAt(c.AvailableAt(p))
		}
	}
	w.warming = still
	if len(still.pods) > 64 { // Recounting is cheaper than maintaining a long list.
		w.warming = nil
	}
	return int(w.Ready) - len(still.pods)
}
