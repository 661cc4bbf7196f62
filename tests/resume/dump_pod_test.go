package resume

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/kubelet"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

func (d *dumper) pod(p *cluster.Pod) {
	owner := d.Workloads[p.Owner]
	typed := &kube.Pod{Header: kube.Header{APIVersion: "v1", Kind: "Pod"}, Spec: *p.Shape.Spec}
	typed.Metadata = kube.Meta{Namespace: p.Shape.Namespace, Name: p.ShortName(), Labels: p.Shape.Labels, Annotations: p.Meta.Annotations}
	o := d.add(typed, p.Created)
	meta, spec := child(o, "metadata"), child(o, "spec")
	ownedBy(o, owner)
	if p.Tracked {
		meta["finalizers"] = []string{"batch.kubernetes.io/job-tracking"}
	}
	if p.Deleted != cluster.Never {
		meta["deletionTimestamp"], meta["deletionGracePeriodSeconds"] = d.stamp(p.GraceEnds), (p.GraceEnds - p.Deleted).Seconds()
	}
	if p.OnlyNode != "" {
		term := object{"matchFields": []object{{"key": "metadata.name", "operator": "In", "values": []string{p.OnlyNode}}}}
		spec["affinity"] = object{"nodeAffinity": object{"requiredDuringSchedulingIgnoredDuringExecution": object{"nodeSelectorTerms": []object{term}}}}
	}
	if owner.Job != nil && owner.Job.Spec.BackoffLimitPerIndex != nil {
		earlier := slices.DeleteFunc(slices.Clone(d.Pods[:p.ID]), func(other *cluster.Pod) bool { return other.Owner != p.Owner || other.Serial != p.Serial })
		child(meta, "annotations")["batch.kubernetes.io/job-index-failure-count"] = strconv.Itoa(len(earlier))
	}
	status := object{"phase": p.Phase()}
	o["status"] = status
	if p.Node == cluster.None {
		unschedulable := d.condition("PodScheduled", false, p.Created)
		unschedulable["reason"], status["conditions"] = "Unschedulable", []object{unschedulable}
		if p.Nominated != cluster.None {
			status["nominatedNodeName"] = d.Nodes[p.Nominated].Name
		}
		return
	}
	spec["nodeName"] = d.Nodes[p.Node].Name
	conditions := append(d.kubeletStatus(p, status), d.condition("PodScheduled", true, p.Bound))
	if e := d.EvictionOf(p); e != nil || p.Disrupted {
		disruption := d.condition("DisruptionTarget", true, min(p.Deleted, p.Stopped))
		if e != nil && e.Cause == history.ByPreemption {
			disruption["reason"] = "PreemptionByScheduler"
		}
		conditions = append(conditions, disruption)
	}
	status["conditions"] = conditions
}

// kubeletStatus adds what the pod's kubelet has reported, and returns its conditions.
func (d *dumper) kubeletStatus(p *cluster.Pod, status object) []object {
	plan := peek(cluster.Find[*kubelet.Controller](d.Cluster), "plans", p.ID)
	planned := func(field string) cluster.Time { return cluster.Time(plan.FieldByName(field).Int()) }
	if !plan.FieldByName("begun").Bool() {
		return nil
	}
	began, startedAt := min(p.Started, planned("startAt")), max(p.Started, planned("startAt"))
	runtime, _ := d.Workloads[p.Owner].Template.Runtime()
	if planned("exitAt") != cluster.Never {
		startedAt = planned("exitAt") - runtime
	}
	passing, changed := peek(p, "passing").Bool() && p.Stopped == cluster.Never, p.Transition
	container := object{"name": "app", "restartCount": p.Restarts, "state": object{"running": object{"startedAt": d.stamp(startedAt)}}}
	exited := func(code int16, at cluster.Time) object {
		return object{"terminated": object{"exitCode": code, "startedAt": d.stamp(at - runtime), "finishedAt": d.stamp(at)}}
	}
	switch {
	case p.Stopped != cluster.Never && p.ExitCode != cluster.None:
		container["state"] = exited(p.ExitCode, p.Stopped)
	case p.Stopped != cluster.Never:
		container["state"] = object{}
	case !plan.FieldByName("running").Bool():
		container["state"], container["lastState"] = object{"waiting": object{"reason": "CrashLoopBackOff"}}, exited(1, p.Transition)
	case p.Restarts > 0:
		container["lastState"] = exited(1, startedAt)
	}
	if p.Started == cluster.Never {
		container["state"], changed = object{"waiting": object{"reason": "ContainerCreating"}}, began
	}
	status["startTime"], status["containerStatuses"] = d.stamp(began), []object{container}
	containers := d.condition("ContainersReady", false, began)
	if passing {
		containers = d.condition("ContainersReady", true, planned("readyDue"))
	}
	ready := passing && !p.Marked()
	if ready && p.Deleted != cluster.Never { // The simulation counts a pod as not Ready once it is deleted, but its condition stays.
		changed = p.ReadyAt
	}
	return []object{containers, d.condition("Ready", ready, changed), d.condition("PodReadyToStartContainers", true, began)}
}
