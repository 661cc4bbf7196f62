package cluster

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Evict evicts a pod and records why.
func (x PodClient) Evict(e history.Eviction, grace time.Duration) {
	c, p := x.c, x.p
	if p.Created == c.Now && p.Replaces != None && e.Cause != history.ByDrain {
		x.pauseOwner()
		c.Assume(nil, "", "When a replacement pod is evicted as soon as it is created, the simulation waits 1s before creating the next one. "+
			"A real cluster repeats this loop as fast as it can.")
	}
	e.Pod, e.At = p.ID, c.Now
	p.eviction = len(c.History.Evictions)
	c.History.Evictions = append(c.History.Evictions, e)
	x.Disrupt(grace)
}

func (x PodClient) pauseOwner() { x.c.Workloads[x.p.Owner].PausedUntil = x.c.After(time.Second) }

// Disrupt deletes a pod that its controller still wants. The controller's next pod counts as this pod's replacement.
func (x PodClient) Disrupt(grace time.Duration) {
	if owner := x.c.Workloads[x.p.Owner]; x.p.Active() {
		owner.Lost = append(owner.Lost, x.p.ID)
	}
	x.Delete(grace)
}

// Retire deletes a pod that its controller no longer wants.
func (x PodClient) Retire() {
	owner, message := x.c.Workloads[x.p.Owner], "Deleted pod: "+x.p.ShortName()
	if owner.Kind == "StatefulSet" {
		message = "Delete Pod " + x.p.ShortName() + " in StatefulSet " + owner.Name + " successful"
	}
	x.c.Log(owner.Key(), "SuccessfulDelete", message)
	x.Delete(OwnGrace)
}

// Delete requests the pod's deletion. On an unreachable node the pod stays Terminating, unless the grace period is zero.
func (x PodClient) Delete(grace time.Duration) {
	c, p := x.c, x.p
	if grace == OwnGrace {
		grace = p.Shape.Spec.Grace()
	}
	if p.Active() {
		c.Workloads[p.Owner].Active--
	}
	if p.Deleted == Never {
		p.Deleted = c.Now
		x.refresh()
		x.changed()
	}
	p.GraceEnds, p.graceless = min(p.GraceEnds, c.After(grace)), p.graceless || grace == 0
	if p.Node == None || p.Stopped != Never {
		x.Remove()
		return
	}
	x.collect()
	if p.Gone == Never {
		e := c.EvictionOf(p)
		c.On.PodTerminating.tell(Termination{Pod: p, Grace: grace, Preempted: e != nil && e.Cause == history.ByPreemption})
	}
}

// Finish records that the pod's containers have exited. The Pod object remains unless it is being deleted.
func (x PodClient) Finish(exitCode int, failed bool) {
	x.p.Finished, x.p.Failed, x.p.ExitCode = true, failed, int16(exitCode)
	if x.p.Deleted == Never {
		x.stop()
	} else {
		x.Remove()
	}
}

// Reject records that the kubelet rejected the pod.
func (x PodClient) Reject(why *placement.Rejection) {
	x.p.Rejection = why
	x.pauseOwner()
	x.Finish(None, true)
}

// Remove completes the deletion of a pod that has stopped or is force-deleted. The Pod object is removed unless it has a finalizer.
func (x PodClient) Remove() {
	x.p.graceless = true
	x.stop()
	x.collect()
}

// Untrack removes the Job tracking finalizer from the pod.
func (x PodClient) Untrack() {
	x.p.Tracked = false
	x.collect()
}

// Shelve takes a stopped pod off its owner's list, so that later syncs don't have to skip it.
func (x PodClient) Shelve() {
	if owner := x.c.Workloads[x.p.Owner]; x.p.Gone == Never && slices.Contains(owner.Pods, x.p.ID) {
		owner.Pods, owner.shelved = Without(owner.Pods, x.p.ID), append(owner.shelved, x.p.ID)
	}
}

func (x PodClient) stop() {
	c, p := x.c, x.p
	if p.Stopped != Never {
		return
	}
	if p.Active() {
		c.Workloads[p.Owner].Active--
	}
	p.Stopped = c.Now
	c.PodCount--
	x.refresh()
	if p.Node != None {
		n := c.Nodes[p.Node]
		n.Pods = Without(n.Pods, p.ID)
		x.endOn(n)
	}
	x.changed()
	c.On.PodStopped.tell(p)
	x.Nominate(None)
}

func (x PodClient) endOn(n *Node) {
	if len(n.ended) == cap(n.ended) {
		x.c.Node(n).Ended()
	}
	n.ended = append(n.ended, x.p.ID)
}

// collect removes the Pod object once its grace period is over and it has no finalizers.
func (x PodClient) collect() {
	c, p := x.c, x.p
	if !p.graceless || p.Tracked || p.Gone != Never || len(p.Finalizers()) > 0 {
		return
	}
	p.Gone = c.Now
	c.Workloads[p.Owner].Pods = Without(c.Workloads[p.Owner].Pods, p.ID)
	if p.Stopped == Never {
		x.stop()
	} else {
		x.changed()
	}
}
