package cluster

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Start records that its containers began to run at a moment.
func (x PodClient) Start(at Time) {
	x.p.Started, x.p.Transition = at, at
	if job := x.c.Workloads[x.p.Owner].Job; job != nil && !x.p.Stuck {
		job.FirstRan = min(job.FirstRan, at)
	}
}

// Post is its kubelet's word on whether it is ready.
func (x PodClient) Post(ready bool) {
	x.p.passing = ready
	x.refresh()
}

// Settle makes it ready, as it has been since a moment before the start.
func (x PodClient) Settle(since Time) {
	x.Post(true)
	if x.p.Ready {
		x.p.Transition, x.p.settled = since, true
	}
}

// Mark sets it not ready on the node controller's word, or takes that back on its kubelet's.
func (x PodClient) Mark(notReady bool) {
	x.p.marked = notReady
	x.refresh()
}

// Crash records that a container has failed, and waits to be restarted in place.
func (x PodClient) Crash() {
	x.p.Transition = x.c.Now
	x.Post(false)
}

// Marked reports whether the node controller has set it not ready, whatever its kubelet says.
func (p *Pod) Marked() bool { return p.marked }

// Restart counts that container's next run.
func (x PodClient) Restart() {
	x.p.Restarts++
	x.changed()
}

// AvailableAt is when a ready pod has been so for its controller's minReadySeconds. It is Never for any other.
func (c *Cluster) AvailableAt(p *Pod) Time {
	switch {
	case !p.Ready:
		return Never
	case p.settled:
		return 0
	}
	return p.Transition + c.Workloads[p.Owner].MinReady
}

// refresh follows a change to the pod or its node through to its workload's counts.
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

// warming lists the pods that may have been ready for less than a time. It is replaced, never changed, since forks share it.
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

// Available counts its own pods that have been ready for long enough, and asks for a sync when another will have been.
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
	if len(still.pods) > 64 { // a crowd is cheaper to count again than to keep
		w.warming = nil
	}
	return int(w.Ready) - len(still.pods)
}
