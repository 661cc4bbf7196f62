package cluster

import "time"

// Evict deletes a pod against its will, and records why.
func (x PodClient) Evict(e Eviction, grace time.Duration) {
	c, p := x.c, x.p
	if p.Created == c.Now && p.Replaces != None && e.Cause != ByDrain {
		c.Workloads[p.Owner].pausedUntil = c.After(time.Second)
		c.Assume(nil, "", "A replacement that is evicted the moment it is made is made again a second later; a real cluster goes round as fast as it can.")
	}
	e.Pod, e.At = p.ID, c.Now
	p.eviction = len(c.Evictions)
	c.Evictions = append(c.Evictions, e)
	x.Disrupt(grace)
}

// Disrupt deletes a pod that its controller still wants, so the next one that it makes is this one's replacement.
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

// Delete asks for the pod to go. On a silent node it stays Terminating, unless the grace period is zero.
func (x PodClient) Delete(grace time.Duration) {
	c, p := x.c, x.p
	if grace == OwnGrace {
		grace = p.Grace()
	}
	if p.Deleted == Never {
		p.Deleted = c.Now
		c.Workloads[p.Owner].Active--
		x.refresh()
		x.changed()
	}
	if p.Node == None || grace == 0 {
		x.Remove()
		return
	}
	p.StopAt = min(p.StopAt, c.After(grace))
	e := c.EvictionOf(p)
	c.On.PodTerminating.tell(Termination{Pod: p, Preempted: e != nil && e.Cause == ByPreemption})
}

// Finish records that its containers have ended by themselves.
func (x PodClient) Finish(failed bool) {
	x.p.Finished, x.p.Failed = x.c.Now, failed
	x.Remove()
}

// Remove takes a pod that has finished, or whose object is gone, out of the cluster.
func (x PodClient) Remove() {
	c, p := x.c, x.p
	owner := c.Workloads[p.Owner]
	if p.Active() {
		owner.Active--
	}
	p.Gone = c.Now
	c.PodCount--
	owner.Pods = Without(owner.Pods, p.ID)
	x.refresh()
	x.changed()
	if p.Node != None {
		c.Nodes[p.Node].Pods = Without(c.Nodes[p.Node].Pods, p.ID)
	}
	c.On.PodGone.tell(p)
	x.Nominate(None)
}
